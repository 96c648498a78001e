package check

import (
	"cmp"
	"mime"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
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
	a := advice{message: "this is some other JSON: it lacks the fields of an Agent Card", fix: "publish an Agent Card; cardscope example:tide-dual shows one"}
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
			c.explain(c.doc, advice{message: "every definition rejects the bytes; at best " + p.Message, fix: "get the card again"})
			return
		}
	}
	if lost := c.card.Wire.Lost; len(lost) > 0 {
		c.report(c.doc, advice{severity: Note, message: model.Count(len(lost), "field") + " in the bytes go unread: " + lost[0].Message, fix: "if the writer has a definition of its own, give it with --left or --right"})
	}
}

// A fault is one problem, with every generation whose reading has it.
type fault struct {
	*model.Problem
	generations []schema.Generation
}

// faults returns the problems of one cause that no rule has explained yet.
func (c *inspection) faults(cause model.Cause) (all []fault) {
	index := map[string]int{}
	for _, reading := range c.readings {
		g := reading.Definition.Generation
		for _, p := range reading.Problems {
			if p.Cause != cause || c.explained(cmp.Or(p.Node.Value, p.Node.Parent.Value)) {
				continue
			}
			i, known := index[p.Path]
			if !known {
				i, index[p.Path], all = len(all), len(all), append(all, fault{Problem: p})
			}
			if !slices.Contains(all[i].generations, g) {
				all[i].generations = append(all[i].generations, g)
			}
		}
	}
	return all
}

var nouns = map[string]string{
	"AgentCard": "the card", "AgentSkill": "a skill", "AgentInterface": "an interface", "AgentProvider": "the provider",
	"AgentExtension": "an extension", "AgentCapabilities": "capabilities", "AgentCardSignature": "a signature", "SecurityRequirement": "a requirement",
}

func nounOf(role string) string {
	if strings.Contains(role, "Flow") {
		return "an OAuth flow"
	}
	return cmp.Or(nouns[role], "a scheme")
}

func (c *inspection) lacks(n *model.Node, how, fix string, generations []schema.Generation) {
	role := n.Field.Parent.Role
	a := advice{message: nounOf(role) + " " + how + ", which is required: ", fix: fix, path: n.Path()}
	switch {
	case nouns[role] == "" || role == "AgentInterface" || n.Field.Name == "url" && role == "AgentCard":
		a.message, a.degrades = a.message+"clients cannot use it", generations
	case slices.Contains(generations, schema.Gen03) && (n.Value == nil || !n.Value.Set()):
		a.message, a.degrades = a.message+"the Python 0.3 client and validators reject the card", only03
	default:
		a.message += "clients show nothing for it, and validators reject the card"
	}
	c.report(cmp.Or(n.Value, n.Parent.Value), a)
}

func requiredField(c *inspection) {
	for _, f := range c.faults(model.Required) {
		n := f.Node
		top := n.Parent.Parent == nil
		if n.Field.Name == "protocol_version" || top && (n.Field.Name == "url" || n.Field.Name == "supported_interfaces") {
			continue // these have rules of their own
		}
		how, fix := "has no "+model.Quote(n.Key), "add it"
		if n.Value != nil {
			how, fix = "has null for "+model.Quote(n.Key), "give it a value"
		}
		for _, sibling := range n.Parent.Value.Members {
			if n.Field.Parent.ByKey(sibling.Key) == nil && len(model.Similar(sibling.Key, []string{n.Key})) > 0 {
				fix, c.claimed[sibling.Value] = "rename "+model.Quote(sibling.Key)+" to "+model.Quote(n.Key), true
			}
		}
		c.lacks(n, how, fix, f.generations)
	}
	for _, reading := range c.readings {
		eachRequired(reading.Root, func(n *model.Node) {
			if n.Kind == model.String && strings.TrimSpace(n.Text) == "" && n.Field.Name != "protocol_version" && !c.explained(n.Value) {
				c.lacks(n, "has a blank "+model.Quote(n.Key), "give it a value", []schema.Generation{reading.Definition.Generation})
				c.claimed[n.Value] = true
			}
		})
	}
}

// eachRequired visits the required fields that were read.
func eachRequired(parent *model.Node, visit func(*model.Node)) {
	for _, n := range parent.Children {
		if n.Field == nil || !n.Read() {
			continue
		}
		if parent.Form == model.Record && n.Field.RequiredInJSON {
			visit(n)
		}
		eachRequired(n, visit)
	}
}

func emptyList(c *inspection) {
	for _, reading := range c.readings {
		eachRequired(reading.Root, func(n *model.Node) {
			if n.Form != model.List || len(n.Children) > 0 || c.explained(n.Value) {
				return
			}
			if n.Key == "skills" {
				c.explain(n.Value, advice{message: "there are no skills, so nothing tells clients what to ask; 1.0 forbids an empty list in 5.7, and shows one in 8.4.1", fix: "describe at least one skill"})
			} else if reading.Definition.Generation == schema.Gen10 {
				c.explain(n.Value, advice{message: model.Quote(n.Key) + " is empty, and 1.0 asks for at least one entry in a required list", fix: "add an entry"})
			}
		})
	}
}

func wrongType(c *inspection) {
	for _, f := range c.faults(model.WrongType) {
		n := f.Node
		what := strings.Replace(f.Message, f.generations[0].Definition().Name+" needs", "clients need", 1)
		if n.Parent.Form == model.List {
			what = "an item" + what[strings.Index(what, " of "):]
		}
		a := advice{message: what + ": the typed ones reject the whole card", fix: "give it the right type", degrades: f.generations}
		if mended := meaning.Mended(n.Field, n.Value); mended != n.Value && n.Parent.Form == model.Record {
			a.json = member(n.Key, mended)
		}
		c.explain(n.Value, a)
	}
}

func duplicateKey(c *inspection) {
	for _, f := range c.faults(model.Repeated) {
		if n := f.Node; n.Parent.Value.Get(n.Key) != n.Value { // not just camelCase beside snake_case
			a := advice{message: model.Quote(n.Key) + " appears twice: most clients keep the last, and strict parsers reject the card", fix: "keep one"}
			if !n.Value.Equal(n.Parent.Value.Get(n.Key)) {
				a.degrades = f.generations
			}
			c.explain(n.Value, a)
		}
	}
}

func duplicateSkill(c *inspection) {
	var seen distinct
	for _, skill := range c.doc.Get("skills").Items() {
		if id := skill.Get("id"); id.Str() != "" && !seen.add(id.Text) {
			c.report(id, advice{message: "two skills have the id " + model.Quote(id.Text) + ", so a client that indexes them loses one", fix: "give each skill its own id"})
		}
	}
}

func snakeCase(c *inspection) {
	var keys distinct
	var first *model.Value
	var proper string
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		for _, m := range object.Members {
			if field := at.Field(m.Key); field != nil && field.JSONName != m.Key {
				if keys.add(m.Key); first == nil || m.Key == "supported_interfaces" {
					first, proper = m.Value, field.JSONName
				}
			}
		}
	})
	if first != nil {
		c.report(first, advice{
			message: "the Go and JS clients ignore snake_case keys, and so miss " + quoteAll(keys.words), degrades: c.audience,
			fix: "use camelCase, as in " + model.Quote(proper) + "; in Python, serialize by alias",
		})
	}
}

func mediaType(c *inspection) {
	var modes distinct
	var first *model.Value
	for _, object := range append([]*model.Value{c.doc}, c.doc.Get("skills").Items()...) {
		for _, key := range []string{"defaultInputModes", "defaultOutputModes", "inputModes", "outputModes"} {
			for _, mode := range object.Get(key).Items() {
				if base, _, err := mime.ParseMediaType(mode.Text); mode.Kind == model.String && (err != nil || !strings.Contains(base, "/")) {
					first = cmp.Or(first, mode)
					modes.add(mode.Text)
				}
			}
		}
	}
	if first != nil {
		c.report(first, advice{
			message: "modes are media types, and a client that matches on them does not recognise " + quoteAll(modes.words),
			fix:     `write them as "text/plain" or "application/json" are written`,
		})
	}
}
