package explain

import (
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// This file holds the prose that cannot be computed from the definitions.

const appendix = "Appendix A.2.2 of the v1.0.1 specification calls the old flag supports_extended_agent_card, " +
	"and puts the new flag at AgentCapabilities 5. The protos have supports_authenticated_extended_card and 4. " +
	"The appendix describes the drafts, as v1.0.0-rc shows, and the proto wins: " +
	"section 1.4 makes the proto the normative definition, and the SDKs are generated from it."

// remarks holds a further paragraph for some field numbers.
var remarks = map[string]string{
	"AgentCard.3": `A URL that starts with "http" fails at its third byte: h is a tag for field 13, ` +
		"t is that field's value, and the second t closes a group that nothing opened.",
	"AgentCard.9": "A 1.0 client that finds no securityRequirements takes the agent to be open. " +
		"The sample card in the v1.0.1 specification still has the old name.",
	"AgentCard.13": appendix,
	"AgentCapabilities.4": "a2a-go 0.3.15 writes state_transition_history here, " +
		"which v1.0.1 reads as a promise of an extended card. " + appendix,
	"AgentCapabilities.5": appendix,
	"AgentCard.19":        "The release candidate used 19, which is why v1.0.1 gives 20 as its next free number.",
}

// remark returns the further paragraph for a field number, or nothing if the number has none.
func remark(message string, number int) []text.Line {
	paragraph, found := remarks[message+"."+strconv.Itoa(number)]
	if !found {
		return nil
	}
	return []text.Line{nil, text.Plain(paragraph)}
}

// A concept is a topic that is explained in prose alone.
type concept struct {
	names      []string // The first name is the title, and the others lead to the same page.
	paragraphs []string
}

var concepts = []concept{
	{names: []string{"appendix", "A.2.2"}, paragraphs: []string{appendix}},
	{names: []string{"reused"}, paragraphs: reusedParagraphs},
	{names: []string{"optional"}, paragraphs: optionalParagraphs},
	{names: []string{"dual", "layout", "layouts"}, paragraphs: layoutParagraphs},
	{names: []string{"converting", "convert"}, paragraphs: convertingParagraphs},
	{names: []string{"verdicts", "works", "degraded", "fails"}, paragraphs: verdictParagraphs},
	{names: []string{"impacts", "breaking", "risky", "compatible"}, paragraphs: impactParagraphs},
	{names: []string{"probing", "probe"}, paragraphs: probingParagraphs},
	{names: []string{"newer", "1.1", "userArtifacts"}, paragraphs: newerParagraphs},
	{names: []string{"A2A-Version"}, paragraphs: versionHeaderParagraphs},
	{names: []string{"signing", "forms", "verify", "sign"}, paragraphs: signingParagraphs()},
}

var newerParagraphs = []string{
	"The newest version of A2A that cardscope has a definition of is 1.0. A release candidate of 1.1 is reported " +
		"(October 2026), with capabilities.userArtifacts, whose field number is not known here.",
	"A card that declares a newer version is checked as 1.0. A conversion keeps that version or names it as lost. " +
		"It keeps unknown fields in JSON, and names them as lost in protobuf.",
}

var reusedParagraphs = []string{
	"A field number is reused when a later release gives the number to a different field. " +
		"Protobuf bytes carry numbers and no names, so a reader cannot tell which field was meant. " +
		"The reader fails, drops the value, or takes the value for something else.",
	"The release candidate reserved most of the old numbers, but the final release renumbered its fields and " +
		"reserved none. The gRPC package was renamed too, so a live call across generations gets UNIMPLEMENTED " +
		"before anything is decoded. Reused numbers do harm where bytes are stored, queued or proxied, " +
		"or where code is regenerated in place.",
}

var optionalParagraphs = []string{
	`Without the optional keyword, protobuf cannot tell false or "" from a field that was never set. ` +
		"With the keyword, a card that sets such a default differs from a card that leaves the field out.",
	"The difference matters in two ways. The protocol may give an unset field another default than protobuf does. " +
		"And a signature covers a default that is set, but not a field that is unset. " +
		`So cardscope shows "not set", false and null as three things.`,
}

var layoutParagraphs = []string{
	"A card's layout follows from its fields, and never from the version that it declares. " +
		"A card with supportedInterfaces has the 1.0 layout, a card with url has the 0.3 layout, " +
		"and a card with both is dual. A card with url that was written for 0.1 or 0.2 is legacy.",
	"A dual card says everything twice, so that each generation reads its own half and skips the other half. " +
		"Strict ProtoJSON parsers reject a dual card, and it has no protobuf form.",
}

var convertingParagraphs = []string{
	"Nothing vanishes unreported: each value is kept, moved, or listed as lost with its path.",
	"Nothing is invented: cardscope fills in only the defaults that the protocol defines.",
	"Authentication never gets weaker: if an agent would come out looking open, the conversion is refused.",
	"Converting a card does not change what the server speaks. If the result must declare a version that you have " +
		"not stated, cardscope warns you. Say what the server speaks with --speaks, or with p on the Convert screen.",
	"No client is lost silently: a warning names each client of the target that fares worse with the result.",
}

var verdictParagraphs = []string{
	"A verdict says how the official clients of one generation fare with a card. It assumes that the card's " +
		"bindings are turned on in each client, and that no client falls back to the other generation.",
	"works: the clients find an endpoint, and lose nothing that matters.",
	"degraded: some clients reject the card, or the clients connect but lose or misread something that matters.",
	"fails: no client gets a usable endpoint. A pure 1.0 card fails for 0.3 and is still a correct card. " +
		"To make that failure an error, run cardscope check --for 0.3.",
}

var impactParagraphs = []string{
	"breaking: something that clients of the old card rely on is gone, or the new card demands more of them.",
	"A change of form is breaking too, if it stops a current client or takes that client's authentication away.",
	"risky: the preferred interface or a scheme changed, authentication got weaker, " +
		"or an extension or a signature is gone.",
	"compatible: the new card only adds something, or changes its wording.",
}

var probingParagraphs = []string{
	"A probe asks each interface for a task with a random id, once as 0.3 and once as 1.0. " +
		"It never sends a message.",
	`The reply "Task not found" proves that the server understood the request. ` +
		`"No such method", a refused version, a router's 404 or a web page proves that the server did not. ` +
		"After any other reply, what the interface speaks is unknown.",
}

var versionHeaderParagraphs = []string{
	"A 1.0 client names the protocol's version in this header, as major.minor, with each call. " +
		"A request without the header counts as 0.3 (section 3.6 of the specification).",
	`An interface that does not speak that version answers -32009. Send exactly "1.0": ` +
		`the Go and JS servers refuse "1.0.1". A proxy that drops the header makes every client look like 0.3.`,
	"A JS server also chooses its card by this header, and so must send Vary: A2A-Version. " +
		"JS 1.3.0 and the factory of Python 1.1.0 send the header when they fetch a card; Go and .NET do not.",
	"cardscope fetches a card with 1.0 unless --a2a-version says otherwise, and a probe asks both ways.",
}

func signingParagraphs() []string {
	const opening = "A signature is made over the card without its signatures, written as canonical JSON. " +
		"Each SDK also leaves out something different, so the SDKs can reject each other's signatures."
	const closing = "A valid signature need not cover the whole card: " +
		"whatever its form leaves out can be changed afterwards."
	paragraphs := []string{opening}
	for _, form := range signature.Forms() {
		paragraphs = append(paragraphs, string(form)+" is the form of "+form.About()+".")
	}
	return append(paragraphs, closing)
}

// namedConcept takes any of a concept's names.
func namedConcept(name string) []text.Line {
	isName := func(other string) bool { return phrase.Fold(other) == phrase.Fold(name) }
	for _, c := range concepts {
		if !slices.ContainsFunc(c.names, isName) {
			continue
		}
		lines := []text.Line{text.Strong(c.names[0])}
		for _, paragraph := range c.paragraphs {
			lines = append(lines, nil, text.Plain(paragraph))
		}
		return lines
	}
	return nil
}
