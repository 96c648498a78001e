package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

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

// notACard finds JSON that is no Agent Card, and says what it is instead.
func notACard(c *inspection) []Finding {
	const publishAlone = "publish one card on its own"
	if wrapped := c.card.Wraps; len(wrapped) > 0 {
		holder := phrase.Quote(strings.TrimPrefix(wrapped[0], "/"))
		return c.noCardAtAll("this is not a card, but "+holder+" holds one; clients do not look there", publishAlone)
	}
	if model.ResemblesCard(c.doc) || c.card.Wire != nil {
		return nil
	}
	for _, m := range slices.Backward(c.doc.Members) {
		if model.ResemblesCard(m.Value) || slices.ContainsFunc(m.Value.Items(), model.ResemblesCard) {
			holder := phrase.Quote(m.Key)
			message := "this is not a card, but " + holder + " holds one or more; clients do not look there"
			return c.noCardAtAll(message, publishAlone)
		}
	}
	return c.noCardAtAll(describeOtherJSON(c.doc), "publish an Agent Card; cardscope example:tide-dual shows one")
}

// describeOtherJSON says what a document is that neither is nor holds a card.
func describeOtherJSON(doc *model.Value) string {
	if doc.Empty() {
		return "this is an empty object, not an Agent Card"
	}
	for _, manifest := range manifests {
		if doc.Get(manifest.key) != nil {
			return "this looks like " + manifest.kind + ", not an Agent Card"
		}
	}
	return "this is some other JSON: it lacks the fields that clients look for in an Agent Card"
}

// noCardAtAll returns a fault that explains the whole document, so that no other rule reports anything.
func (c *inspection) noCardAtAll(message, fix string) []Finding {
	f := Finding{at: c.doc, Message: message, briefly: "it is not a card", Fix: fix}
	return []Finding{f.explaining()}
}
