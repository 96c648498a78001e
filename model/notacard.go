package model

import (
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// IsWhole reports whether the input is all of a card, and so can be judged and converted as well as read.
func (c *Card) IsWhole() bool { return c.Root.IsCard() && !c.Cut }

// WhereCut says where a card that is cut ends, as in "at byte 100, after defaultInputModes".
func (c *Card) WhereCut() string {
	var places []string
	if c.Wire != nil {
		places = append(places, "at byte "+strconv.Itoa(c.Wire.End))
	}
	if members := c.Doc.Entries(); len(members) > 0 {
		places = append(places, "after "+phrase.Quote(members[len(members)-1].Key))
	}
	return strings.Join(places, ", ")
}

// Evidence returns the signs that the card is one.
func (c *Card) Evidence() Evidence {
	if !c.Root.IsCard() {
		return Evidence{}
	}
	return Weigh(c.Doc, c.Label)
}

// manifests lists the keys that give other kinds of JSON away. The first key that a document has decides.
var manifests = []struct{ key, kind string }{
	{"openapi", "an OpenAPI document"},
	{"swagger", "an OpenAPI document"},
	{"mcpServers", "an MCP configuration"},
	{"name_for_model", "an AI plugin manifest"},
	{"keys", "a key set"},
	{"dependencies", "a package manifest"},
	{"properties", "a JSON Schema"},
	{"issuer", "an OpenID configuration"},
	{"tools", "a manifest of tools"},
	{"error", "an error message"},
}

// CardHint tells someone who has given other JSON what a card looks like.
const CardHint = `a card has a "name", a "url" or "supportedInterfaces", "capabilities" and "skills"; ` +
	"cardscope example:tide-dual shows one"

// WhyNotACard returns nil for a card. For anything else, the error says what it is instead.
func (c *Card) WhyNotACard() *Error {
	evidence := c.Evidence()
	if c.Cut && evidence.IsCard() {
		return &Error{
			Message: "the capture is cut " + c.WhereCut(),
			Hint:    "capture all of it; cardscope show, or the explorer, shows what is there",
			Blame:   BlameInput,
			Cut:     true,
		}
	}
	if evidence.IsCard() {
		return nil
	}
	failure := &Error{
		Position:  c.Position(int(c.Doc.Origin.Start)),
		Message:   "this is not an Agent Card: it lacks the fields that clients look for",
		Hint:      CardHint,
		Blame:     BlameInput,
		Unrelated: true,
	}
	if signs := evidence.String(); signs != "" {
		failure.Message = "this is not an Agent Card: its only signs of one are " + signs + ", which other data has too"
		failure.Hint += "; to open it all the same, add # to its name"
	}
	if !c.Root.IsCard() {
		failure.Message = "this is " + phrase.WithArticle(c.Root.Name) + ", not an Agent Card"
		failure.Hint = "cardscope show, or the explorer, says what each version reads from it"
		return failure
	}
	if c.Doc.Empty() {
		failure.Message = "this is an empty object, not an Agent Card"
	}
	for _, manifest := range manifests {
		if c.Doc.Get(manifest.key) != nil {
			failure.Message = "this looks like " + manifest.kind + ", not an Agent Card"
			break
		}
	}
	return failure
}
