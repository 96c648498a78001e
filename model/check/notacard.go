package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

var manifests = []struct{ key, kind string }{
	{"openapi", "an OpenAPI document"}, {"swagger", "an OpenAPI document"}, {"mcpServers", "an MCP configuration"},
	{"name_for_model", "an AI plugin manifest"}, {"keys", "a key set"}, {"dependencies", "a package manifest"},
	{"properties", "a JSON Schema"}, {"issuer", "an OpenID configuration"}, {"tools", "a manifest of tools"}, {"error", "an error message"},
}

func notACard(c *inspection) []fault {
	if wrapped := c.card.Wraps; len(wrapped) > 0 {
		holder := phrase.Quote(strings.TrimPrefix(wrapped[0], "/"))
		f := c.noCardAtAll("this is not a card, but " + holder + " holds one; clients do not look there")
		f.fix = "publish one card on its own"
		return []fault{f}
	}
	if model.ResemblesCard(c.doc) || c.card.Wire != nil {
		return nil
	}
	f := c.noCardAtAll("this is some other JSON: it lacks the fields that clients look for in an Agent Card")
	f.fix = "publish an Agent Card; cardscope example:tide-dual shows one"
	for _, manifest := range slices.Backward(manifests) {
		if c.doc.Get(manifest.key) != nil {
			f.message = "this looks like " + manifest.kind + ", not an Agent Card"
		}
	}
	for _, m := range c.doc.Members {
		if model.ResemblesCard(m.Value) || slices.ContainsFunc(m.Value.Items(), model.ResemblesCard) {
			f.message = "this is not a card, but " + phrase.Quote(m.Key) + " holds one or more; clients do not look there"
			f.fix = "publish one card on its own"
		}
	}
	if c.doc.Empty() {
		f.message = "this is an empty object, not an Agent Card"
	}
	return []fault{f}
}

func (c *inspection) noCardAtAll(message string) fault {
	return fault{at: c.doc, message: message, briefly: "it is not a card"}.explaining()
}

// fatalDamage returns the problem at which even the best definition gives up on a card's bytes, or nil.
func fatalDamage(card *model.Card) *model.Problem {
	if card.Wire == nil {
		return nil
	}
	for _, p := range card.Wire.Lost {
		if p.Kind == model.Fails {
			return p
		}
	}
	return nil
}

func damagedBytes(c *inspection) []fault {
	if damage := fatalDamage(c.card); damage != nil {
		f := c.noCardAtAll("no definition can read the protobuf bytes; under the closest one, " + damage.Message)
		f.fix = "get the card again"
		return []fault{f}
	}
	if c.card.Wire == nil || len(c.card.Wire.Lost) == 0 {
		return nil
	}
	lost := c.card.Wire.Lost
	return []fault{{
		at:       c.doc,
		severity: Note,
		message:  "clients skip " + phrase.Count(len(lost), "field") + " in the bytes: " + lost[0].Message,
		fix:      "if the writer has a definition of its own, give it with --left or --right",
	}}
}

func byteOrderMark(c *inspection) []fault {
	if c.card.ByteOrderMark == "" {
		return nil
	}
	return []fault{{
		at:         c.doc,
		message:    "the card starts with a " + c.card.ByteOrderMark + " byte order mark, which JSON on a network must not have",
		fix:        "save it as UTF-8 without a byte order mark",
		repair:     &Repair{Reencodes: true},
		inEncoding: true,
	}}
}
