package tour

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

func words(s string) func(facts) string { return func(facts) string { return s } }

func byName(example, path string) Scene { return Scene{Example: example, Path: path} }

func byNumber(example, path string) Scene { return Scene{Example: example, Path: path, Protobuf: true} }

// pastTheURL is the 0.3 card without the field that stops the parser, to see what comes after it.
func pastTheURL(tab screen.Tab, path string) Scene {
	return Scene{Example: "tide", Without: "url", Tab: tab, Path: path, Protobuf: true}
}

func converting(step string, target model.Layout) Scene {
	return Scene{Example: "tide", Tab: screen.Convert, Step: step, Target: target}
}

var lessons = []lesson{
	{"Names against numbers", []beat{
		{scene: byName("tide", "/name"), say: words("An Agent Card tells clients where an agent is and how to call it. Below, one 0.3 card is read twice: " +
			"by protocol v0.3.0 on the left, and by v1.0.1 on the right. The screen is live, so j and k move. Press space to go on.")},
		{scene: byName("tide", "/url"), say: words("Most cards travel as JSON, where fields go by name. This card has \"url\", and 1.0 looks for \"supportedInterfaces\". " +
			"It skips what it does not know, so it finds no endpoint. In JSON, names and shapes matter, and numbers never do.")},
		{scene: Scene{Example: "tide", Protobuf: true, Filtered: true, Veiled: [2]bool{newer: true}}, say: words("Now the same card as protobuf, which gRPC uses. Its bytes hold no names, only the numbers in the middle. " +
			"Three, marked ≠, have a new meaning in 1.0: 3, 13 and 14. The right side is hidden, for you to guess.")},
	}},
	{"Field 3, once the URL", []beat{
		{
			scene:    byNumber("tide", "/url"),
			question: fateOf("Field 3 was a string, and is now a list of messages. On the wire both are a length and some bytes. What does v1.0.1 do with the URL?", newer, 3),
			say: func(f facts) string {
				return fmt.Sprintf("It parses the letters as if they were a message, and gives up at byte %d. The whole card is lost, not just this field; "+
					"values in ( ) are never reached.", f.wire[newer].Failure().Offset)
			},
		},
		{scene: Scene{Example: "tide", Tab: screen.Bytes}, say: func(f facts) string {
			at, data := f.wire[newer].Failure().Offset, f.wire[newer].Wire.Bytes
			return fmt.Sprintf("Here are the bytes. %q (0x%02x) happens to be the tag of field %d, and %q is taken for its value. "+
				"The next %q, the URL's third byte, closes a group that nothing opened. Every http or https URL fails right here.",
				data[at-2], data[at-2], data[at-2]>>3, data[at-1], data[at])
		}},
	}},
	{"Field 14, once the transport", []beat{
		{
			scene:    pastTheURL(screen.Fields, "/preferredTransport"),
			question: fateOf("Take the URL out, so that the parser gets further. Field 14 was preferred_transport and is now icon_url. Both are strings. What does v1.0.1 do with it?", newer, 14),
			say: func(f facts) string {
				return fmt.Sprintf("A string is a string, so there is no error, and the agent's icon is now %q. "+
					"This is worse than a failure: a decode that succeeds proves nothing about who wrote the bytes.", f.field(newer, 14).Text)
			},
		},
	}},
	{"Field 13, once a flag", []beat{
		{
			scene:    pastTheURL(screen.Fields, "/supportsAuthenticatedExtendedCard"),
			question: fateOf("Field 13 was a flag: \"there is an extended card for those who log in\". Now it is the list of signatures. What does v1.0.1 do with the flag?", newer, 13),
			say:      words("A flag is a small number on the wire, and a message cannot be one. Protobuf treats such a mismatch as an unknown field, and says nothing."),
		},
		{scene: byName("tide-1.0", "/capabilities/extendedAgentCard"), say: func(f facts) string {
			to := f.Pair.Change("AgentCard", 13).MovedTo
			return fmt.Sprintf("This is the same agent's 1.0 card. The flag went into capabilities, as %s, number %d. "+
				"The specification's appendix says 5, which was true of a draft; the proto wins. Press x on any row for its history.", to.Name, to.Number)
		}},
	}},
	{"The other direction", []beat{
		{
			scene:    byNumber("tide-1.0", "/supportedInterfaces"),
			question: fateOf("Now the other way: a 1.0 card's bytes reach an old client. Field 3 holds two interfaces, and v0.3.0 expects a URL there. What does it do?", older, 3),
			say: func(f facts) string {
				return fmt.Sprintf("Its url is now the %d raw bytes of the last interface, control characters and all. "+
					"There is no error until something tries to dial that.", len(f.wire[older].Root.Child("url").Text))
			},
		},
		{scene: Scene{Example: "tide-1.0", Tab: screen.Bytes, Path: "/supportedInterfaces"}, say: words("The right side opens each interface; the left swallows it as one string. " +
			"A live gRPC call never gets this far, because the service was renamed too. The harm comes where bytes are stored, queued or proxied.")},
	}},
	{"Security changes shape", []beat{
		{scene: byName("tide", "/securitySchemes/bearer"), say: words("Back to JSON, where security changed shape. 0.3 names a scheme's kind in \"type\", while 1.0 wraps the scheme in a key for its kind. " +
			"So v1.0.1 sees that there is a scheme called bearer, and nothing inside it.")},
		{
			scene:    byName("looks-open", "/security"),
			question: seesRequirement("This card is half migrated: 1.0 interfaces and schemes, but its requirement still stands under the old name, \"security\". What does a client that reads it as v1.0.1 do?", newer),
			say: words("It ignores the old name, finds no requirement, and takes the agent to be open. " +
				"Its first call is refused, and nothing says why."),
		},
		{scene: Scene{Example: "looks-open", Tab: screen.Clients}, say: func(f facts) string {
			tally := f.Report().Clients[newer].Tally
			return fmt.Sprintf("Real clients differ: of the %d for 1.0, all but %d lose the requirement, and are marked !. "+
				"Findings has the fix, and in CI, cardscope check stops such a card before it ships.", tally.Total, tally.Through)
		}},
	}},
	{"optional, and signing", []beat{
		{scene: byName("signed", "/capabilities/pushNotifications"), say: words("Numbers marked ? became optional. Before, protobuf could not tell false from not set. " +
			"Now they are two different cards, and a signature covers the one and not the other. Tidy away a false, and the signature breaks.")},
		{scene: Scene{Example: "signed", Tab: screen.Signatures}, say: func(f facts) string {
			return fmt.Sprintf("Worse, each SDK has its own idea of what to leave out before it signs. From this one card Go makes %d bytes, JS %d and the specification %d, "+
				"so they reject each other's signatures. cardscope sign adds one for each.",
				len(f.payloads.Get(signature.Raw).Bytes), len(f.payloads.Get(signature.Pruned).Bytes), len(f.payloads.Get(signature.Spec).Bytes))
		}},
	}},
	{"A card is not a server", []beat{
		{scene: converting("gather-interfaces", model.Layout10), say: words("Converting is a handful of small edits, and → and ← walk through them. " +
			"This one gathers the URL, the transport and the other addresses into one list. Each step says what it loses, and counts the clients.")},
		{scene: converting("declare-versions", model.Layout10), say: words("This step is a claim, not an edit of form. 1.0 clients use only an interface that says 1.0, " +
			"but writing that does not upgrade the server. Upgrade it first; then p says what it speaks, and cardscope probe checks.")},
		{scene: byName("tide-dual", "/supportedInterfaces"), say: words("While clients of both kinds exist, serve a dual card: cardscope convert --to dual. It says everything twice. " +
			"Each side finds its own field 3, and what it drops is only the other's half.")},
		{scene: Scene{Example: "tide-dual", Tab: screen.Clients}, say: func(f facts) string {
			clients := f.Report().Clients
			return fmt.Sprintf("Clients shows what each real SDK does. With this one card, 0.3 %s and 1.0 %s. "+
				"When the last old client has gone, convert it to 1.0 and turn 0.3 off. "+
				"That is the whole migration.", clients[older].Verdict, clients[newer].Verdict)
		}},
	}},
}
