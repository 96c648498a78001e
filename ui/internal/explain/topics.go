package explain

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// This file holds what no descriptor can say.

const appendix = "Appendix A.2.2 of the v1.0.1 specification calls the old flag supports_extended_agent_card and puts the new one at " +
	"AgentCapabilities 5. The protos have supports_authenticated_extended_card and 4. The appendix describes the drafts, as v1.0.0-rc shows, " +
	"and the proto wins: section 1.4 makes it the normative definition, and the SDKs are generated from it."

var remarks = map[string]string{
	"AgentCard.3": `A URL that starts with "http" fails at its third byte: h is a tag for field 13, t is that field's value, ` +
		"and the second t closes a group that nothing opened.",
	"AgentCard.9": "A 1.0 client that finds no securityRequirements takes the agent to be open. " +
		"The sample card in the v1.0.1 specification still has the old name.",
	"AgentCard.13":        appendix,
	"AgentCapabilities.4": "a2a-go 0.3.15 writes state_transition_history here, which v1.0.1 reads as a promise of an extended card. " + appendix,
	"AgentCapabilities.5": appendix,
	"AgentCard.19":        "The release candidate's use of 19 is why v1.0.1 gives 20 as its next free number.",
}

func remark(topic string) []text.Line {
	if remarks[topic] == "" {
		return nil
	}
	return []text.Line{nil, text.Plain(remarks[topic])}
}

type essay struct {
	names      []string // its own, then others
	paragraphs []string
}

var essays = []essay{
	{[]string{"appendix", "A.2.2"}, []string{appendix}},
	{[]string{"reused"}, []string{
		"A number is reused when it stays and its meaning goes. Protobuf carries numbers and no names, so a reader cannot tell: it fails, drops the value, or takes it for something else.",
		"The release candidate reserved most of the old numbers, and the final release renumbered without them. The gRPC package was renamed too, so a live call across " +
			"generations gets UNIMPLEMENTED before anything is decoded. The harm comes where bytes are stored, queued or proxied, or where code is regenerated in place.",
	}},
	{[]string{"optional"}, []string{
		`Without the optional keyword, protobuf cannot tell false or "" from a field that was never set. With it, they are different cards.`,
		"That matters twice: the protocol may give an unset field another default than protobuf's, and a signature covers a set default and not an unset one. " +
			`So cardscope shows "not set", false and null as three things.`,
	}},
	{[]string{"dual", "layout", "layouts"}, []string{
		"A card's layout follows from its fields, never from its label: supportedInterfaces alone is 1.0, url alone is 0.3, both is dual, and a url card from 0.1 or 0.2 is legacy.",
		"A dual card says everything twice, so that each generation reads its own half and skips the other. Strict ProtoJSON parsers reject it, and it has no protobuf form.",
	}},
	{[]string{"converting", "convert"}, []string{
		"Nothing vanishes unreported: each value is kept, moved, or listed as lost with its path.",
		"Nothing is invented: only defaults that the protocol defines are filled in.",
		"Authentication never gets weaker: if an agent would come out looking open, the conversion is refused.",
		"A card does not upgrade its server: a version that nobody has stated is declared only with a warning. Say what the server speaks with --speaks, or p on Convert.",
		"No client is lost silently: a warning names each client of the target that fares worse with the result.",
	}},
	{[]string{"verdicts", "works", "degraded", "fails"}, []string{
		"A verdict is about a generation's official clients, with the card's bindings enabled and no fallback to the other generation.",
		"works: they find an endpoint and lose nothing that matters.",
		"degraded: some reject the card, or they connect but lose or misread something that matters.",
		"fails: none gets a usable endpoint. A pure 1.0 card fails for 0.3 and is still correct; check --for 0.3 makes that an error.",
	}},
	{[]string{"impacts", "breaking", "risky", "compatible"}, []string{
		"breaking: something that clients of the old card rely on is gone, or something more is demanded of them.",
		"A change of form is breaking too, if it stops a current client or takes its authentication away.",
		"risky: the preferred interface or a scheme changed, authentication got weaker, or an extension or signature is gone.",
		"compatible: additions and wording.",
	}},
	{[]string{"probing", "probe"}, []string{
		"A probe asks each interface for a task with a random id, once as 0.3 and once as 1.0. It never sends a message.",
		`"Task not found" proves that the server understood. "No such method", a refused version, a router's 404 or a web page proves that it did not. Anything else is unknown.`,
	}},
	{[]string{"A2A-Version"}, versionHeaderParagraphs},
	{[]string{"signing", "forms", "verify", "sign"}, signingParagraphs()},
}

func signingParagraphs() []string {
	paragraphs := []string{"A signature is over the card without its signatures, in canonical JSON. Each SDK also leaves out something else, and so they reject each other's."}
	for _, form := range signature.Forms() {
		paragraphs = append(paragraphs, string(form)+" is the form of "+form.About()+".")
	}
	return append(paragraphs, "Valid does not mean covered: what a form leaves out can be changed afterwards.")
}

func (explainer) essay(name string) []text.Line {
	i := slices.IndexFunc(essays, func(e essay) bool {
		return slices.ContainsFunc(e.names, func(other string) bool { return phrase.Fold(other) == phrase.Fold(name) })
	})
	if i < 0 {
		return nil
	}
	lines := []text.Line{text.Strong(essays[i].names[0])}
	for _, paragraph := range essays[i].paragraphs {
		lines = append(lines, nil, text.Plain(paragraph))
	}
	return lines
}
