package probe

import (
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A habit is one way in which a client's request can differ from our own.
type habit struct {
	adopt     func(ours *sdk.Manner, theirs sdk.Manner)
	name      func(theirs sdk.Manner) string // follows "a request"
	rule, fix string
	isVersion bool
}

func named(name string) func(sdk.Manner) string { return func(sdk.Manner) string { return name } }

var habits = []habit{
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Version = theirs.Version },
		name: func(theirs sdk.Manner) string {
			if theirs.Version == "" {
				return "without A2A-Version"
			}
			return "with A2A-Version: " + theirs.Version
		},
		rule: "client-blocked", fix: "accept that version too", isVersion: true,
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.OmitsTenant = theirs.OmitsTenant },
		name:  named("without the tenant that the card names"),
		rule:  "tenant-not-sent", fix: "nothing on the server; users of such a client must set the tenant in each call",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) {
			ours.DropsQuery = theirs.DropsQuery
			ours.PathAfterQuery = theirs.PathAfterQuery
		},
		name: named("that drops the address's query or puts the path after it, as clients do,"),
		rule: "wrong-path", fix: "declare an address that needs no query",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Upgrade = theirs.Upgrade },
		name:  named("with Upgrade: h2c"),
		rule:  "client-blocked",
		fix:   "make the server ignore that header (for uvicorn: --http h11), or put TLS or a proxy in front of it",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.UserAgent = theirs.UserAgent },
		name:  named("with some libraries' User-Agent, or with none,"),
		rule:  "client-blocked", fix: "exempt the card and the agent from the filter that blocks bots",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Chunked = theirs.Chunked },
		name:  named("whose body is chunked"),
		rule:  "client-blocked", fix: "accept bodies without Content-Length, or let a proxy buffer them",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Accept = theirs.Accept },
		name:  named("without Accept: application/json"),
		rule:  "client-blocked", fix: "answer with JSON whatever Accept says",
	},
}

// firstFatalHabit adds a client's habits to our own request one at a time, and returns the first that makes it fail.
func firstFatalHabit(ours, theirs sdk.Manner, works func(sdk.Manner) bool) *habit {
	for i, h := range habits {
		tried := ours
		h.adopt(&tried, theirs)
		if tried != ours && !works(tried) {
			return &habits[i]
		}
	}
	return nil
}

func (h *habit) diagnose(what string, theirs sdk.Manner) *check.Diagnosis {
	return &check.Diagnosis{Rule: h.rule, Message: "a request " + h.name(theirs) + " fails for " + what, Fix: h.fix}
}
