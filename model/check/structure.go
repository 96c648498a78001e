package check

import (
	"cmp"
	"mime"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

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
		a.message += "clients go without it, and validators reject the card"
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
		c.lacks(n, how, cmp.Or(c.slipFor(n.Key, n.Parent.Value), fix), f.generations)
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
				c.explain(n.Value, advice{message: "there are no skills, so nothing tells clients what to ask (section 5.7 of the 1.0 specification forbids an empty list, though 8.4.1 shows one)", fix: "describe at least one skill"})
			} else if reading.Definition.Generation == schema.Gen10 {
				c.explain(n.Value, advice{message: model.Quote(n.Key) + " is empty, so clients have nothing to match on; 1.0 asks for at least one entry", fix: "add an entry"})
			}
		})
	}
}

func wrongType(c *inspection) {
	for _, f := range c.faults(model.WrongType) {
		n := f.Node
		what := strings.Replace(f.Message, f.generations[0].Definition().Name+" needs", "clients need", 1)
		if rest, isItem := strings.CutPrefix(what, "item "+strconv.Itoa(int(n.Index))); isItem {
			what = "an item" + rest // so that reports can group the items of one list
		}
		a := advice{message: what + ": the typed ones reject the whole card", fix: "give it the right type", degrades: f.generations, manual: true}
		switch mended := meaning.Mended(n.Field, n.Value); {
		case n.Parent.Form == model.Record && mended != n.Value:
			a.json, a.manual = member(n.Key, mended), false
		case n.Parent.Form == model.List && !n.Value.Set():
			a.fix = "remove it"
		}
		c.explain(n.Value, a)
	}
}

func duplicateKey(c *inspection) {
	// Conversion leaves vendor data and requirements as they are.
	var throughout func(v *model.Value, manual bool)
	throughout = func(v *model.Value, manual bool) {
		c.repeatedKeys(v, nil, advice{manual: manual})
		for _, m := range v.Members {
			throughout(m.Value, manual)
		}
	}
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		c.repeatedKeys(object, at, advice{degrades: c.audience})
		for _, m := range object.Members {
			switch field := at.Field(m.Key); {
			case field == nil || meaning.IsRequirements(field):
				throughout(m.Value, true)
			case field.Type == schema.Freeform:
				throughout(m.Value, false)
			case field.Shape == schema.Map:
				c.repeatedKeys(m.Value, nil, advice{degrades: c.audience})
			}
		}
	})
}

// repeatedKeys reports the members of one object that a later one replaces.
func (c *inspection) repeatedKeys(object *model.Value, at *meaning.Place, template advice) {
	if len(object.Entries()) < 2 {
		return
	}
	last := make(map[string]*model.Value, 8) // most stay on the stack
	for _, m := range object.Members {
		last[m.Key] = m.Value
	}
	if len(last) == len(object.Members) {
		return
	}
	for _, m := range object.Members {
		if m.Value == last[m.Key] || c.explained(object) {
			continue
		}
		a := template
		a.message, a.fix = model.Quote(m.Key)+" appears twice: most clients keep the last, and strict parsers reject the card", "keep one"
		if m.Value.Equal(last[m.Key]) || at != nil && at.Field(m.Key) == nil {
			a.degrades = nil
		}
		c.explain(m.Value, a)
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
	var degrades []schema.Generation
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		for _, m := range object.Members {
			if field := at.Field(m.Key); field != nil && field.JSONName != m.Key {
				if keys.add(m.Key); first == nil || m.Key == "supported_interfaces" {
					first, proper = m.Value, field.JSONName
				}
				if m.Key != "documentation_url" && m.Key != "icon_url" { // clients can do without those
					degrades = c.audience
				}
			}
		}
	})
	if first != nil {
		c.report(first, advice{
			message: "the Go and JS clients ignore keys in snake_case: " + quoteAll(keys.words), degrades: degrades,
			fix: "use camelCase, as in " + model.Quote(proper) + "; in Python, serialize by alias",
		})
	}
}

func mediaType(c *inspection) {
	var seen distinct
	var modes []string
	var first *model.Value
	for _, object := range append([]*model.Value{c.doc}, c.doc.Get("skills").Items()...) {
		for _, key := range []string{"defaultInputModes", "defaultOutputModes", "inputModes", "outputModes"} {
			for _, mode := range object.Get(key).Items() {
				if mode.Kind != model.String || !seen.add(mode.Text) {
					continue
				}
				if base, _, err := mime.ParseMediaType(mode.Text); err != nil || !strings.Contains(base, "/") {
					first, modes = cmp.Or(first, mode), append(modes, mode.Text)
				}
			}
		}
	}
	if first != nil {
		c.report(first, advice{
			message: "modes are media types, and a client that matches on them does not recognise " + quoteAll(modes),
			fix:     `write type/subtype: "text/plain" for text, "application/json" for JSON`,
		})
	}
}
