package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

var manifests = []struct{ key, kind string }{
	{"openapi", "an OpenAPI document"}, {"swagger", "an OpenAPI document"}, {"mcpServers", "an MCP configuration"},
	{"name_for_model", "an AI plugin manifest"}, {"keys", "a key set"}, {"dependencies", "a package manifest"},
	{"properties", "a JSON Schema"}, {"issuer", "an OpenID configuration"}, {"tools", "a manifest of tools"}, {"error", "an error message"},
}

func notACard(c *inspection) {
	if model.ResemblesCard(c.doc) || c.card.Wire != nil {
		return
	}
	a := advice{message: "this is some other JSON: it lacks the fields that clients look for in an Agent Card", fix: "publish an Agent Card; cardscope example:tide-dual shows one"}
	if i := slices.IndexFunc(manifests, func(m struct{ key, kind string }) bool { return c.doc.Get(m.key) != nil }); i >= 0 {
		a.message = "this looks like " + manifests[i].kind + ", not an Agent Card"
	}
	for _, m := range c.doc.Members {
		if model.ResemblesCard(m.Value) || slices.ContainsFunc(m.Value.Items(), model.ResemblesCard) {
			a.message, a.fix = "this is not a card, but "+model.Quote(m.Key)+" holds one or more; clients do not look there", "publish one card on its own"
		}
	}
	if c.doc.Empty() {
		a.message = "this is an empty object, not an Agent Card"
	}
	c.explain(c.doc, a)
}

func damagedBytes(c *inspection) {
	if c.card.Wire == nil {
		return
	}
	for _, p := range c.card.Wire.Lost {
		if p.Kind == model.Fails {
			c.explain(c.doc, advice{message: "clients of every definition reject the bytes; at best " + p.Message, fix: "get the card again"})
			return
		}
	}
	if lost := c.card.Wire.Lost; len(lost) > 0 {
		c.report(c.doc, advice{severity: Note, message: "clients skip " + model.Count(len(lost), "field") + " in the bytes: " + lost[0].Message, fix: "if the writer has a definition of its own, give it with --left or --right"})
	}
}
