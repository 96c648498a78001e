package tour

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

var numbers = Track{
	Name:  "numbers",
	Title: "Field numbers",
	About: "See what protobuf does with the three numbers that changed meaning in 1.0. " +
		"Take it if you use gRPC, store cards as bytes, or sign them.",
	lessons: []*lesson{&namesAgainstNumbers, &field3, &field14, &field13, &otherDirection, &optionalAndSigning},
}

var namesAgainstNumbers = lesson{
	title: "Names against numbers",
	slides: []slide{
		{
			scene: byName("tide", "/name"),
			say: words("An Agent Card tells clients where an agent is and how to call it. " +
				"Below, one 0.3 card is read twice: by protocol v0.3.0 on the left, and by v1.0.1 on the right. " +
				"The screen is live, so ↑ and ↓ move. Press space to go on."),
		},
		{
			scene: byName("tide", "/url"),
			say: words("Most cards travel as JSON, where fields go by name. " +
				`This card has "url", and 1.0 looks for "supportedInterfaces". ` +
				"It skips what it does not know, so it finds no endpoint. " +
				"In JSON, names and shapes matter, and numbers never do."),
		},
		{
			scene: Scene{
				Example:  "tide",
				Settings: screens.Settings{OtherEncoding: true, OnlyDifferences: true, Veiled: [2]bool{newer: true}},
			},
			say: words("Here is the same card as protobuf, which gRPC uses. " +
				"Its bytes hold no names, only the numbers in the middle. " +
				"Three, marked ≠, have a new meaning in 1.0: 3, 13 and 14. " +
				"The right side is hidden, for you to guess."),
		},
	},
}

var field3 = lesson{
	title: "Field 3, once the URL",
	slides: []slide{
		{
			scene: byNumber("tide", "/url"),
			question: fateOf(newer, 3, "Field 3 was a string, and is now a list of messages. "+
				"On the wire both are a length and some bytes. What does v1.0.1 do with the URL?"),
			say: func(f facts) string {
				const format = "It parses the letters as if they were a message, and gives up at byte %d. " +
					"The whole card is lost, not just this field. The fields after it are never reached."
				return fmt.Sprintf(format, f.wire[newer].Failure().Offset)
			},
		},
		{
			scene: Scene{Example: "tide", Tab: screens.Bytes},
			say: func(f facts) string {
				const format = "Here are the bytes. %[1]q (0x%02[1]x) happens to be the tag of field %[2]d, " +
					"and %[3]q is taken for its value. " +
					"The next %[4]q, the URL's third byte, closes a group that nothing opened. " +
					"Every http or https URL fails right here."
				const wireTypeBits = 3
				data := f.wire[newer].Wire.Bytes
				failure := f.wire[newer].Failure().Offset
				tag := data[failure-2]
				return fmt.Sprintf(format, tag, tag>>wireTypeBits, data[failure-1], data[failure])
			},
		},
	},
}

var field14 = lesson{
	title: "Field 14, once the transport",
	slides: []slide{
		{
			scene: pastTheURL("/preferredTransport"),
			question: fateOf(newer, 14, "The URL is now taken out, so that the parser gets further. "+
				"Field 14 was preferred_transport and is now icon_url. Both are strings. "+
				"What does v1.0.1 do with it?"),
			say: func(f facts) string {
				const format = "A string is a string, so there is no error, and the agent's icon is now %q. " +
					"This is worse than a failure: a decode that succeeds proves nothing about who wrote the bytes."
				return fmt.Sprintf(format, f.field(newer, 14).Text)
			},
		},
	},
}

var field13 = lesson{
	title: "Field 13, once a flag",
	slides: []slide{
		{
			scene: pastTheURL("/supportsAuthenticatedExtendedCard"),
			question: fateOf(newer, 13, `Field 13 was a flag: "there is an extended card for those who log in". `+
				"Now it is the list of signatures. What does v1.0.1 do with the flag?"),
			say: words("A flag is a small number on the wire, and a message cannot be one. " +
				"Protobuf treats such a mismatch as an unknown field, and says nothing."),
		},
		{
			scene: byName("tide-1.0", "/capabilities/extendedAgentCard"),
			say: func(f facts) string {
				const format = "This is the same agent's 1.0 card. " +
					"The flag went into capabilities, as %s, number %d. " +
					"The specification's appendix says 5, which was true of a draft; the proto wins. " +
					"Press x on any row for its history."
				movedTo := f.Pair.Change("AgentCard", 13).MovedTo
				return fmt.Sprintf(format, movedTo.Name, movedTo.Number)
			},
		},
	},
}

var otherDirection = lesson{
	title: "The other direction",
	slides: []slide{
		{
			scene: byNumber("tide-1.0", "/supportedInterfaces"),
			question: fateOf(older, 3, "Now the bytes of a 1.0 card reach an old client. "+
				"Field 3 holds two interfaces, and v0.3.0 expects a URL there. What does it do with the field?"),
			say: func(f facts) string {
				const format = "Its url is now the %d raw bytes of the last interface, control characters and all. " +
					"There is no error until something tries to dial that."
				return fmt.Sprintf(format, len(f.wire[older].Root.Child("url").Text))
			},
		},
		{
			scene: Scene{Example: "tide-1.0", Tab: screens.Bytes, Path: "/supportedInterfaces"},
			say: words("The right side opens each interface, and the left swallows it as one string. " +
				"A live gRPC call never gets this far, because the service was renamed too. " +
				"The harm comes where bytes are stored, queued or proxied."),
		},
	},
}

var optionalAndSigning = lesson{
	title: "optional, and signing",
	slides: []slide{
		{
			scene: byName("signed", "/capabilities/pushNotifications"),
			say: words("This field became optional in 1.0. Before, protobuf could not tell false from not set. " +
				"Now they are two different cards, and a signature covers the one and not the other. " +
				"Tidy away a false, and the signature breaks."),
		},
		{
			scene: Scene{Example: "signed", Tab: screens.Signatures},
			say: func(f facts) string {
				const format = "Worse, each SDK has its own idea of what to leave out before it signs. " +
					"From this one card Go makes %d bytes, JS %d and the specification %d, " +
					"so they reject each other's signatures. cardscope sign adds one for each."
				size := func(form signature.Form) int { return len(f.payloads.Get(form).Bytes) }
				return fmt.Sprintf(format, size(signature.Raw), size(signature.Pruned), size(signature.Spec))
			},
		},
	},
}

// pastTheURL shows the 0.3 card without the field that stops the parser, to see what comes after it.
func pastTheURL(path string) Scene {
	return Scene{Example: "tide", Without: "url", Path: path, Settings: asProtobuf}
}

// fateOf asks what becomes of one field number on one side.
func fateOf(side int, number int32, ask string) *question {
	q := &question{
		ask: ask,
		options: []option{
			{label: "it reads it", value: "read"},
			{label: "it drops it", value: "dropped"},
			{label: "it misreads it", value: "misread"},
			{label: "it fails", value: "fails"},
		},
		outcome: func(f facts) string {
			switch f.field(side, number).Worst {
			case model.Dropped:
				return "dropped"
			case model.Misread:
				return "misread"
			case model.Fails:
				return "fails"
			default:
				return "read"
			}
		},
	}
	q.veiled[side] = true
	return q
}
