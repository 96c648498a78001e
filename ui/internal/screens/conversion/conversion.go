// Package conversion is the Convert screen: each step of a conversion, as the card before it and after it.
//
// conversion.go makes the rows, and choices.go has what the user can choose. save.go and recipe.go lead from the
// result to files on disk.
package conversion

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/sides"
)

// ResultPath is the path of the result's row. That of a step's row is the step's name.
const ResultPath = "result"

// A conversion is a subject's migration.
type conversion struct {
	*analysis.Migration
	subject screens.Subject
}

// Screen shows the conversion that the user has chosen, or else the one that makes most sense for the card.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	c := conversion{subject: s, Migration: migrationOf(s)}
	before := text.Join(text.Strong("before: "), text.Plain(view.WrittenFor(s.Card.Card.Layout)))
	after := text.Join(text.Strong("after: "), text.Plain(view.WrittenFor(c.Options.Target)))
	t := table.Table{
		Columns:     sides.Columns(before, after, sides.Neither),
		Rows:        c.settingRows(),
		Next:        "next step",
		DetailLines: 3,
	}
	t.Start = len(t.Rows)
	for i := range c.Edits {
		t.Rows = append(t.Rows, c.stepRows(i)...)
	}
	if c.Refusal != nil {
		t.Start = len(t.Rows)
	}
	t.Rows = append(t.Rows, c.resultRows()...)
	t.Locate = func(path string) []int {
		return []int{max(t.Start, slices.IndexFunc(t.Rows, func(row table.Row) bool { return row.ID() == path }))}
	}
	sheet := screens.Sheet{
		Table:   t,
		Summary: view.Converted(c.Migration),
		Actions: []action.Action{
			action.Save.Does("Save the converted card", c.askWhereToSave()).Hinted("save"),
			action.Named("Choose what to convert to", c.chooseTarget()),
			action.Named("Say what the server speaks", c.chooseSpeaks()),
			action.Named("Keep a binding or the extended card for 1.0 only", c.chooseOnly10()),
			action.Named("Show the recipe for a server", c.chooseRecipe()),
		},
	}
	if c.Refusal == nil {
		next := text.Join(text.Plain("Press "), text.Key(action.Save.Name()), text.Plain(" to save it."))
		sheet.Summary = append(sheet.Summary, next)
	}
	if lost := len(c.Notes(convert.Lost)); lost > 0 {
		sheet.Warning = text.Warn("! It loses " + phrase.Count(lost, "value") + ", which the last rows name.")
	}
	return sheet
}

// migrationOf converts as the user has chosen, or as a probe suggests. Otherwise it returns the conversion that keeps
// today's clients working: to dual, or else to the card's own layout.
func migrationOf(s screens.Subject) *analysis.Migration {
	card := s.Card
	switch {
	case s.Conversion != nil:
		return card.Convert(*s.Conversion)
	case s.Probe != nil && len(s.Probe.Spoken()) > 0:
		return card.Convert(s.Probe.Conversion())
	}
	dual := card.Convert(convert.Options{Target: model.LayoutDual})
	layout := card.Card.Layout
	if dual.KeepsClients() || layout != model.Layout03 && layout != model.Layout10 {
		return dual
	}
	if own := card.Convert(convert.Options{Target: layout}); own.KeepsClients() {
		return own
	}
	return dual
}

// stepRows returns a step's heading, and the members that it touches, each beside its field number.
func (c conversion) stepRows(index int) []table.Row {
	edit := c.Edits[index]
	focus := table.Focus{
		Topic:   edit.Step.Name,
		Detail:  []text.Line{view.Why(edit.Step)},
		Value:   func() string { return string(decode.Print(c.From.Card, edit.After)) },
		Actions: []action.Action{c.openAfter(index + 1)},
		More: func(context.Context) []text.Line {
			effect := view.EffectOf("This step", c.ClientsAfter(index), c.ClientsAfter(index+1))
			return append(effect, view.Notes(edit.Notes)...)
		},
	}
	title := text.Join(text.Muted(fmt.Sprintf("%d of %d  ", index+1, len(c.Edits))), text.Strong(edit.Step.Title))
	var read []string // the keys that the step takes values from
	for _, note := range edit.Notes {
		key, _, _ := strings.Cut(strings.TrimPrefix(note.Path, "/"), "/")
		read = append(read, key)
		if note.Kind == convert.Lost && len(title) == 2 {
			title = text.Join(title, text.Bad("  ✗ loses something"))
		}
	}
	rows := []table.Row{heading(edit.Step.Name, title, focus)}
	byNumber := map[int]diff.Lines{}
	for _, member := range diff.Members(edit.Before, edit.After, read...) {
		number := c.numberOf(member.Key)
		byNumber[number] = append(byNumber[number], member.Lines...)
	}
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		var spine text.Line
		if number != unnumbered {
			spine = view.Number(c.From.Pair.Change("AgentCard", number).Kind, number)
		}
		for i, pair := range byNumber[number].Beside() {
			cells := []table.Cell{side(pair[0]), {Text: spine}, side(pair[1])}
			if i == 0 && pair[0].Sign == diff.Read && pair[1].Sign == "" {
				cells[2].Text = text.Muted("(kept)")
			}
			rows = append(rows, &table.Entry{Columns: cells, Is: table.Traits{Wraps: true}, About: focus})
			spine = nil
		}
	}
	return rows
}

// unnumbered stands for the number of a key that has none, and sorts last.
const unnumbered = math.MaxInt

// numberOf returns the field number that either definition gives to a key of the card.
func (c conversion) numberOf(key string) int {
	for _, definition := range c.From.Pair {
		if field := definition.Card.ByKey(key); field != nil && field.Number != 0 {
			return field.Number
		}
	}
	return unnumbered
}

// side shows a key and its value, behind the sign of any change.
func side(line diff.Line) table.Cell {
	switch line.Sign {
	case "":
		return table.Cell{}
	case diff.Removed, diff.Added:
		return table.Cell{Label: text.Join(line.Mark(), text.Space(1), line.Key()), Text: line.Text()}
	}
	return table.Cell{Label: line.Key(), Text: line.Text()}
}

func heading(name string, title text.Line, focus table.Focus) *table.Entry {
	traits := table.Traits{Heading: true, Notable: true}
	return &table.Entry{Name: name, Columns: table.Texts(title), Is: traits, About: focus}
}

// openAfter returns the action that opens the card as it would be after a number of steps.
func (c conversion) openAfter(done int) action.Action {
	open := action.Slow("converting", func(context.Context) action.Request {
		card, err := c.AnalysisAfter(done)
		if err != nil {
			return action.Fail("The card cannot be opened at this step", err)
		}
		named := *card.Result
		named.Name = fmt.Sprintf("%s after step %d", card.Name, done)
		return screens.Inspect{Card: &named, Over: true}
	})
	return action.Open.Does("Open the card as it is after this step", open).Hinted("open")
}

// resultRows accounts for the whole conversion, and leads on to a server's recipe.
func (c conversion) resultRows() (rows []table.Row) {
	focus := table.Focus{Topic: "converting"}
	title := text.Strong("Result")
	var lines []text.Line
	if _, err := c.Result(); err != nil {
		title = text.Bad("Refused")
		lines = text.Error(err)
	} else {
		lines = view.Outcome(c.Migration, c.Notes(convert.Lost))
		focus.Value = func() string { return string(decode.Print(c.From.Card, c.Doc)) }
		focus.Detail = []text.Line{
			text.Plain("Most servers build their card in code, so each server SDK has a recipe."),
		}
		focus.Actions = []action.Action{action.Open.Does("", c.chooseRecipe()).Hinted("the recipe for your server")}
	}
	rows = append(rows, heading(ResultPath, title, focus))
	for _, line := range lines {
		row := table.Across(nil, line)
		row.About = focus
		rows = append(rows, row)
	}
	return rows
}
