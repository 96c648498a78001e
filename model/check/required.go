package check

import (
	"cmp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// lacking returns the fault of a required field without a value. how is the verb, such as "has no".
func lacking(n *model.Node, how, fix string) Finding {
	return Finding{
		at:       cmp.Or(n.Value, n.Parent.Value),
		Path:     n.Path(),
		Message:  nounOf(n.Field.Parent.Role) + " " + how + " " + phrase.Quote(n.Key) + ", which is required",
		Fix:      fix,
		Repair:   filling(n),
		Question: askForField(n),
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
		plainText := model.NewArray(model.NewString("text/plain"))
		return likely("it assumes that the agent works with plain text", set(plainText))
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

// requiredField finds each required field that is missing, null or blank.
func requiredField(c *inspection) (faults []Finding) {
	for _, p := range c.problems(model.Required) {
		n := p.Node
		isAddress := n.Parent.Parent == nil && (n.Field.Name == "url" || n.Field.Name == "supported_interfaces")
		switch {
		case isAddress || n.Field.Name == "protocol_version": // These fields have rules of their own.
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

// emptyList finds a required list without entries. 0.3 allows those, so there only the list of skills is reported.
func emptyList(c *inspection) (faults []Finding) {
	c.eachRequired(func(n *model.Node, g schema.Generation) {
		switch {
		case n.Form != model.List || len(n.Children) > 0:
		case n.Key == "skills":
			faults = append(faults, Finding{
				at: n.Value,
				Message: "there are no skills, so nothing tells clients what to ask " +
					"(section 5.7 of the 1.0 specification forbids an empty list, though 8.4.1 shows one)",
				Fix: "describe at least one skill",
			}.explaining())
		case g == schema.Gen10:
			faults = append(faults, Finding{
				at: n.Value,
				Message: phrase.Quote(n.Key) + " is empty, so clients have nothing to match on; " +
					"1.0 asks for at least one entry",
				Fix: "add an entry",

				Question: askForField(n),
			}.explaining())
		}
	})
	return faults
}
