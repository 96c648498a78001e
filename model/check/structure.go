package check

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// wrongType finds each value whose JSON type is not the one that its field needs.
func wrongType(c *inspection) (faults []Finding) {
	for _, p := range c.problems(model.WrongType) {
		f := Finding{
			at:      p.Node.Value,
			Message: wrongTypeMessage(p),
			Fix:     "write the value with the right JSON type",
			manual:  true,
		}
		f = f.withTypeRemedy(p.Node)
		faults = append(faults, f.explaining())
	}
	return faults
}

// wrongTypeMessage names neither a definition nor an index, so that all items of one list get the same words.
func wrongTypeMessage(p problem) string {
	if p.Want == "" {
		return p.Message
	}
	subject := phrase.Quote(p.Node.Key)
	if p.Node.Parent.Form == model.List {
		subject = "an item of " + phrase.Quote(p.Node.Parent.Key)
	}
	return subject + " is " + p.Node.Value.Kind.String() + " where clients need " + p.Want
}

// withTypeRemedy adds a repair if the mistyped value has one possible meaning, and otherwise a question if it can.
func (f Finding) withTypeRemedy(n *model.Node) Finding {
	isMember := n.Parent.Form == model.Record
	isItem := n.Parent.Form == model.List
	mended := meaning.Mended(n.Field, n.Value)
	switch {
	case isMember && mended != n.Value:
		f.JSON = member(n.Key, mended)
		f.Repair = certain(edit.Replace(n.Value, mended))
		f.manual = false
		if mended.Kind == model.Array && strings.Contains(n.Value.Str(), ",") {
			f.Repair.Doubt = "the commas in the text may be meant to separate several entries"
		}
	case isItem && !n.Value.Set():
		f.Fix = "remove the item"
		f.Repair = certain(edit.Delete(n.Value))
	case n.Field == nil: // Without a field, nothing says what was meant.
	case isItem && n.Field.Type == schema.String && n.Value.Is(model.Number):
		f.Repair = certain(replaceText(n.Value, n.Value.Text))
	case n.Field.Name == "scopes" && meaning.IsStringList(n.Value):
		f.Repair = certain(edit.Replace(n.Value, withoutDescriptions(n.Value)))
	case isMember:
		f.Question = askForField(n)
	}
	return f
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

// duplicateSkill finds a skill with the id of an earlier one.
func duplicateSkill(c *inspection) (faults []Finding) {
	var seen wordSet
	for _, skill := range c.doc.Get("skills").Items() {
		id := skill.Get("id")
		if id.Str() != "" && !seen.add(id.Text) {
			faults = append(faults, Finding{
				at: id,
				Message: "two skills have the id " + phrase.Quote(id.Text) +
					", so a client that indexes them loses one",
				Fix: "give each skill its own id",

				Question: ask("What is this skill's id?", textFor(id)),
			})
		}
	}
	return faults
}
