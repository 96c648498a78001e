package tour

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

var debugging = Track{
	Name:  "debugging",
	Title: "Debugging",
	About: "Read a client's error, guess its cause, and probe a broken agent on this machine to find out. " +
		"Take it if clients cannot reach an agent.",
	lessons: []*lesson{&healthyAgent, &afterTheUpgrade, &methodNotFound, &worksForSome, &everyCallFails, &onYourOwn},
}

// The causes that the learner chooses from. Each value is the rule by which the probe reports that cause.
var (
	oldServer     = option{label: "The server has no code for 1.0", value: "false-version"}
	droppedHeader = option{label: "A proxy drops the A2A-Version header", value: "version-header-dropped"}
	staleCache    = option{label: "A cache still serves an old card", value: "cached-card"}
	wrongPath     = option{label: "The address in the card has a wrong path", value: "wrong-path"}
	expiredToken  = option{label: "The caller's token has expired", value: "credentials-refused"}
	missedCard    = option{label: "This client looks elsewhere for the card", value: "clients-miss-card"}
	oldName       = option{label: "The card has only its old name, agent.json", value: "old-name-only"}
	blockedClient = option{label: "A firewall blocks this client's User-Agent", value: "client-blocked"}
	onlyOldCard   = option{label: "Nobody has converted the server's card", value: "generation-unserved"}
	serverDown    = option{label: "The server behind the gateway is down", value: "endpoint-unreachable"}
)

var healthyAgent = lesson{
	title: "A healthy agent",
	slides: []slide{
		{
			scene: deployment("live"),
			task: probeTask("A correct card does not prove that clients reach an agent. " +
				"This practice agent is a real server, which cardscope has just started on this machine. " +
				"Press p to probe it: that makes the requests that each official client would make."),
			say: func(f facts) string {
				const format = "Each client reads the card, and then calls the address that it chose. " +
					"Of the clients that a probe can follow, %d of %d for 0.3 get through, and %d of %d for 1.0. " +
					"Only a message, which m sends, would show that it works. Press space for a broken agent."
				old := f.tallyNow(older)
				current := f.tallyNow(newer)
				return fmt.Sprintf(format, old.Through, old.Total, current.Through, current.Total)
			},
		},
	},
}

var afterTheUpgrade = incident{
	title:   "The day after the upgrade",
	example: "live-cache",
	story: "The team moved this agent to 1.0 last night, and it passed their tests on the server itself. " +
		"Today a caller outside sends the report below.",
	causes: []option{onlyOldCard, droppedHeader, staleCache, oldServer},
	moral: "The probe asked for the card again with a query that no cache has seen, and got another card. " +
		"The client's error was true, but of a card that the server no longer sends.",
}.lesson()

var methodNotFound = incident{
	title:   "Only the old clients work",
	example: "live-proxy",
	story: "This agent's card offers both 0.3 and 1.0, and a 1.0 client on the server's own machine works. " +
		"From outside, only the 0.3 clients do. One caller sends the report below.",
	causes: []option{droppedHeader, oldServer, wrongPath, expiredToken},
	moral: "Without it, the server takes every call for 0.3. An old server would give the same error, " +
		"so the probe made control requests, and found 1.0 code that never sees the version.",
}.lesson()

var worksForSome = incident{
	title:   "It works for the others",
	example: "live-hidden",
	story:   "Python callers use this agent every day. A new caller is given the same URL, and sends the report below.",
	causes:  []option{blockedClient, oldName, staleCache, missedCard},
	moral: "The SDKs make different addresses of one URL that has a path. " +
		"Press enter on a row to see where its clients look. One client that works proves little about the rest.",
}.lesson()

var everyCallFails = incident{
	title:   "Every call fails",
	example: "live-path",
	story: "This agent moved behind a gateway today. " +
		"Its card still loads, but no call works, and one caller sends the report below.",
	causes: []option{serverDown, wrongPath, expiredToken, droppedHeader},
	moral: "The probe tried likely variants of the address, and names the one at which the agent answers. " +
		"Press enter on a client's row for its requests, as commands that you can repeat.",
}.lesson()

var onYourOwn = lesson{
	title: "On your own",
	slides: []slide{
		{
			scene: deployment("live-old"),
			say: words("For your own agent, run cardscope probe URL, which also suits CI. " +
				"Given only an error, cardscope explain 'THE ERROR' lists its causes. " +
				"Below is one more broken agent for you to probe. The start screen has them all."),
		},
	},
}

// An incident is a caller's complaint about a practice deployment.
type incident struct {
	title   string
	example string // the practice deployment
	story   string
	causes  []option // the probe decides which of them is right
	moral   string
}

// lesson has the learner guess the incident's cause, and then probe for it.
func (i incident) lesson() lesson {
	guess := &question{
		ask:     i.story + " What is the cause? Press a letter to guess.",
		options: i.causes,
		outcome: diagnosis,
		exhibit: complaint,
	}
	only := slide{
		scene:    deployment(i.example),
		question: guess,
		task:     probeTask("So far cardscope has only fetched the card. Press p to probe the agent for the cause."),
		say:      words(i.moral),
	}
	return lesson{title: i.title, slides: []slide{only}}
}

// diagnosis returns the rule with which the learner's probe explains the caller's failure, or "".
func diagnosis(f facts) string {
	report := f.now.Served().Report()
	cause := report.Cause(report.SDKs[rowOf(report.SDKs, caller)])
	if cause == nil {
		return ""
	}
	return cause.Rule
}

// deployment shows a practice deployment before any probe.
func deployment(example string) Scene { return Scene{Example: example, Tab: screens.Clients} }

func probeTask(ask string) *task {
	probed := func(subject screens.Subject) bool { return subject.Served().Probe != nil }
	return &task{ask: ask, done: probed, key: action.Probe}
}
