package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A problem is one that a definition has with the card, with every generation whose definition has it.
type problem struct {
	*model.Problem
	generations []schema.Generation
}

// problems returns the problems of one cause, each once.
func (c *inspection) problems(cause model.Cause) (all []problem) {
	index := map[string]int{}
	for _, reading := range c.readings {
		g := reading.Definition.Generation
		for _, p := range reading.Problems {
			if p.Cause != cause {
				continue
			}
			if i, known := index[p.Path]; !known {
				index[p.Path] = len(all)
				all = append(all, problem{p, []schema.Generation{g}})
			} else if !slices.Contains(all[i].generations, g) {
				all[i].generations = append(all[i].generations, g)
			}
		}
	}
	return all
}

var nouns = map[string]string{
	"AgentCard":           "the card",
	"AgentSkill":          "a skill",
	"AgentInterface":      "an interface",
	"AgentProvider":       "the provider",
	"AgentExtension":      "an extension",
	"AgentCapabilities":   "capabilities",
	"AgentCardSignature":  "a signature",
	"SecurityRequirement": "a requirement",
}

func nounOf(role string) string {
	if strings.Contains(role, "Flow") {
		return "an OAuth flow"
	}
	return cmp.Or(nouns[role], "a scheme")
}

func lacking(n *model.Node, how, fix string) fault {
	return fault{
		at:       cmp.Or(n.Value, n.Parent.Value),
		path:     n.Path(),
		message:  nounOf(n.Field.Parent.Role) + " " + how + " " + phrase.Quote(n.Key) + ", which is required",
		fix:      fix,
		repair:   filling(n),
		question: askForField(n),
	}
}

func listsModes(field *schema.Field) bool { return strings.HasSuffix(field.JSONName, "Modes") }

// filling returns the repair of a required field that is missing or null, where nothing has to be made up.
func filling(n *model.Node) *Repair {
	set := func(value *model.Value) model.Edit { return edit.Set(n.Parent.Value, n.Key, value) }
	empty := meaning.EmptyFor(n.Field)
	switch {
	case n.Field.Name == "scopes":
		return certain(set(model.NewObject()))
	case empty == nil:
		return nil
	case n.Value == nil && listsModes(n.Field):
		return likely("it assumes that the agent works with plain text", set(model.NewArray(model.NewString("text/plain"))))
	case n.Value == nil && n.Field.Name == "skills":
		return likely("an empty list only hides that the skills are not described", set(empty))
	}
	return certain(set(empty))
}

// askForField asks for the value of a field that holds text, or a list of texts. For others it returns nil.
func askForField(n *model.Node) *Question {
	object := n.Parent.Value
	what := "the " + phrase.Quote(n.Key) + " of " + nounOf(n.Field.Parent.Role)
	switch {
	case n.Field.Type != schema.String || n.Field.Shape == schema.Map:
		return nil
	case listsModes(n.Field):
		return ask("What are "+what+"? Separate them with commas.", listAt(object, n.Key), "text/plain")
	case n.Field.Shape == schema.List:
		return ask("What are "+what+"? Separate them with commas.", listAt(object, n.Key))
	case n.Key == "protocolBinding" || n.Key == "transport":
		return askBinding(textAt(object, n.Key, "url"))
	case n.Field.Name == "location":
		return askLocation(textAt(object, n.Key))
	}
	return ask("What is "+what+"?", textAt(object, n.Key, "name", "id"))
}

func requiredField(c *inspection) (faults []fault) {
	for _, p := range c.problems(model.Required) {
		n := p.Node
		isAddress := n.Parent.Parent == nil && (n.Field.Name == "url" || n.Field.Name == "supported_interfaces")
		switch {
		case isAddress || n.Field.Name == "protocol_version": // these have rules of their own
		case n.Value != nil:
			faults = append(faults, lacking(n, "has null for", "give the field a value"))
		default:
			faults = append(faults, lacking(n, "has no", "add the field").orMisspelling(n.Parent.Value, n.Key))
		}
	}
	c.eachRequired(func(n *model.Node, _ schema.Generation) {
		if n.Kind == model.String && strings.TrimSpace(n.Text) == "" && n.Field.Name != "protocol_version" {
			faults = append(faults, lacking(n, "has a blank", "give the field a value").explaining())
		}
	})
	return faults
}

// eachRequired visits the required fields that each definition has read.
func (c *inspection) eachRequired(visit func(*model.Node, schema.Generation)) {
	var walk func(*model.Node, schema.Generation)
	walk = func(parent *model.Node, g schema.Generation) {
		for _, n := range parent.Children {
			if n.Field == nil || !n.Read() {
				continue
			}
			if parent.Form == model.Record && n.Field.RequiredInJSON {
				visit(n, g)
			}
			walk(n, g)
		}
	}
	for _, reading := range c.readings {
		walk(reading.Root, reading.Definition.Generation)
	}
}

func emptyList(c *inspection) (faults []fault) {
	c.eachRequired(func(n *model.Node, g schema.Generation) {
		switch {
		case n.Form != model.List || len(n.Children) > 0:
		case n.Key == "skills":
			faults = append(faults, fault{
				at: n.Value,
				message: "there are no skills, so nothing tells clients what to ask " +
					"(section 5.7 of the 1.0 specification forbids an empty list, though 8.4.1 shows one)",
				fix: "describe at least one skill",
			}.explaining())
		case g == schema.Gen10:
			faults = append(faults, fault{
				at:      n.Value,
				message: phrase.Quote(n.Key) + " is empty, so clients have nothing to match on; 1.0 asks for at least one entry",
				fix:     "add an entry",

				question: askForField(n),
			}.explaining())
		}
	})
	return faults
}

func wrongType(c *inspection) (faults []fault) {
	for _, p := range c.problems(model.WrongType) {
		n := p.Node
		what := strings.Replace(p.Message, p.generations[0].Latest().Name+" needs", "clients need", 1)
		if rest, isItem := strings.CutPrefix(what, "item "+strconv.Itoa(int(n.Index))); isItem {
			what = "an item" + rest // so that reports can group the items of one list
		}
		f := fault{at: n.Value, message: what, fix: "write the value with the right JSON type", manual: true}
		switch mended := meaning.Mended(n.Field, n.Value); {
		case n.Parent.Form == model.Record && mended != n.Value:
			f.json = member(n.Key, mended)
			f.repair = certain(edit.Replace(n.Value, mended))
			f.manual = false
			if mended.Kind == model.Array && strings.Contains(n.Value.Str(), ",") {
				f.repair.Doubt = "the commas in the text may be meant to separate several entries"
			}
		case n.Parent.Form == model.List && !n.Value.Set():
			f.fix = "remove the item"
			f.repair = certain(edit.Delete(n.Value))
		case n.Field == nil:
		case n.Parent.Form == model.List && n.Field.Type == schema.String && n.Value.Is(model.Number):
			f.repair = certain(replaceText(n.Value, n.Value.Text))
		case n.Field.Name == "scopes" && meaning.IsStringList(n.Value):
			f.repair = certain(edit.Replace(n.Value, withoutDescriptions(n.Value)))
		case n.Parent.Form == model.Record:
			f.question = askForField(n)
		}
		faults = append(faults, f.explaining())
	}
	return faults
}

// withoutDescriptions turns a list of scopes into the map that a flow needs.
func withoutDescriptions(scopes *model.Value) *model.Value {
	described := model.NewObject()
	seen := map[string]bool{}
	for _, scope := range scopes.Items() {
		if !seen[scope.Text] {
			described.Members = append(described.Members, model.Member{Key: scope.Text, Value: model.NewString("")})
		}
		seen[scope.Text] = true
	}
	return described
}

func duplicateKey(c *inspection) (faults []fault) {
	// Conversion leaves vendor data and requirements as they are, so no step mends those.
	var throughout func(v *model.Value, manual bool)
	throughout = func(v *model.Value, manual bool) {
		faults = append(faults, repeatedKeys(v, manual)...)
		for _, m := range v.Members {
			throughout(m.Value, manual)
		}
	}
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		faults = append(faults, repeatedKeys(object, false)...)
		for _, m := range object.Members {
			switch field := at.Field(m.Key); {
			case field == nil || meaning.IsRequirements(field):
				throughout(m.Value, true)
			case field.Type == schema.Freeform:
				throughout(m.Value, false)
			case field.Shape == schema.Map:
				faults = append(faults, repeatedKeys(m.Value, false)...)
			}
		}
	})
	return faults
}

// repeatedKeys finds the members of one object that a later one replaces.
func repeatedKeys(object *model.Value, manual bool) (faults []fault) {
	if len(object.Entries()) < 2 {
		return nil
	}
	last := make(map[string]*model.Value, 8) // most stay on the stack
	for _, m := range object.Members {
		last[m.Key] = m.Value
	}
	if len(last) == len(object.Members) {
		return nil
	}
	for _, m := range object.Members {
		if m.Value != last[m.Key] {
			faults = append(faults, fault{
				at:      m.Value,
				message: phrase.Quote(m.Key) + " appears twice, and most parsers keep only the last",
				fix:     "keep only one of the values",
				repair:  dropping(m.Value, last[m.Key]),
				manual:  manual,
			}.explaining())
		}
	}
	return faults
}

func duplicateSkill(c *inspection) (faults []fault) {
	var seen distinct
	for _, skill := range c.doc.Get("skills").Items() {
		if id := skill.Get("id"); id.Str() != "" && !seen.add(id.Text) {
			faults = append(faults, fault{
				at:      id,
				message: "two skills have the id " + phrase.Quote(id.Text) + ", so a client that indexes them loses one",
				fix:     "give each skill its own id",

				question: ask("What is this skill's id?", textFor(id)),
			})
		}
	}
	return faults
}

func brokenLink(c *inspection) (faults []fault) {
	links := []*model.Value{c.doc.Get("documentationUrl"), c.doc.Get("iconUrl"), c.doc.Get("provider").Get("url")}
	for _, link := range links {
		if address := link.Str(); address != "" && (!strings.Contains(address, ":") || strings.Contains(address, "${")) {
			faults = append(faults, fault{
				at:      link,
				message: phrase.Quote(showAddress(address)) + " is not a whole URL, so clients that show the link cannot follow it",
				fix:     "write the whole URL, with its scheme and host",

				question: askAddress("What is the whole URL?", meaning.REST, textFor(link)),
			})
		}
	}
	return faults
}
