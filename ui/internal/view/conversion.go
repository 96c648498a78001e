package view

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/bundle"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// noteKinds lists the kinds of a conversion's notes, the gravest first, with the tone of each.
var noteKinds = []struct {
	kind convert.NoteKind
	tone theme.Tone
}{
	{convert.Lost, theme.Bad},
	{convert.Warning, theme.Warn},
	{convert.Server, theme.Warn},
	{convert.Defaulted, theme.Accent},
	{convert.Mended, theme.Accent},
	{convert.Moved, theme.Accent},
}

// placed puts a path, if there is one, before some words.
func placed(path, words string) text.Line {
	if path == "" {
		return text.Plain(words)
	}
	return text.Join(text.Strong(phrase.Shorten(path, 2*longestPath)+": "), text.Plain(words))
}

// Notes tells each note in a line that starts with its kind, the gravest first.
func Notes(notes []convert.Note) (lines []text.Line) {
	for _, style := range noteKinds {
		for _, note := range notes {
			if note.Kind == style.kind {
				lines = append(
					lines,
					text.Join(text.In(style.tone, string(note.Kind)+": "), placed(note.Path, note.Text)),
				)
			}
		}
	}
	return lines
}

// ToSupply lists errors that only a person can mend, once for each thing that is wrong.
func ToSupply(label string, errors []check.Finding) (lines []text.Line) {
	for _, group := range Groups(errors) {
		message := group[0].Message
		if len(group) > 1 {
			message += " (and in " + phrase.Count(len(group)-1, "more place") + ")"
		}
		lines = append(lines, text.Join(text.Bad(label+": "), placed(group[0].Path, message)))
	}
	return lines
}

// Account tells what a conversion lost, what it warns of, and what the user still has to supply.
func Account(m *analysis.Migration, lost []convert.Note) []text.Line {
	notes := slices.Concat(lost, m.Notes(convert.Warning), m.Notes(convert.Server))
	return append(Notes(notes), ToSupply("still to supply", m.ToSupply())...)
}

// Outcome is [Account] after what the conversion does for the clients, and any good news.
func Outcome(m *analysis.Migration, lost []convert.Note) []text.Line {
	lines := EffectOf("The conversion", m.ClientsAfter(0), m.ClientsAfter(len(m.Edits)))
	switch {
	case len(m.Edits) == 0:
		lines = append(lines, text.Good("There is nothing to change."))
	case len(lost) == 0:
		lines = append(lines, text.Good("No value is lost."))
	}
	return append(lines, Account(m, lost)...)
}

// BundleAccount is [Account] for the files of a recipe.
func BundleAccount(files *bundle.Bundle) []text.Line {
	public, extended := files.ToSupply()
	return slices.Concat(
		Notes(slices.Concat(files.Lost(), files.Warnings())),
		ToSupply("still to supply", public),
		ToSupply("still to supply in the extended card", extended),
	)
}

// Converted is the sentence on a conversion's result. It promises a generation's clients nothing
// before the server is known to speak to them.
func Converted(m *analysis.Migration) Summary {
	result, err := m.Result()
	if err != nil {
		return Summary{Marked(Fails, "cardscope "+model.MessageOf(err)+".")}
	}
	var assumed []schema.Generation
	for _, g := range schema.Generations() {
		if m.Assumed && !m.From.Card.Layout.Addresses(g) {
			assumed = append(assumed, g)
		}
	}
	return verdictOn(result.Report(), "can use the result", assumed, nil)
}

// Why explains a step, with the numbers that it touches.
func Why(step *convert.Step) text.Line {
	if step.Fields == "" {
		return text.Plain(step.Why)
	}
	return text.Join(text.Plain(step.Why), text.Muted(" ("+step.Fields+")"))
}

// Walk tells a whole conversion as Markdown. Whatever comes from the card stays inside code fences.
func Walk(m *analysis.Migration, lost []convert.Note) []text.Line {
	lines := []text.Line{text.Strong("## Agent Card: " + m.Route() + " in " + phrase.Count(len(m.Edits), "step"))}
	fence := func(language string, body []text.Line) {
		if len(body) > 0 {
			lines = slices.Concat(lines, []text.Line{nil, text.Muted("````" + language)}, body)
			lines = append(lines, text.Muted("````"))
		}
	}
	for i, edit := range m.Edits {
		lines = append(lines, nil, text.Strong(fmt.Sprintf("### %d. %s", i+1, edit.Step.Title)), nil, Why(edit.Step))
		var changes []text.Line
		for _, member := range diff.Members(edit.Before, edit.After) {
			changes = append(changes, member.Lines.Draw()...)
		}
		fence("diff", changes)
		fence("text", append(Notes(edit.Notes), EffectOf("This step", m.ClientsAfter(i), m.ClientsAfter(i+1))...))
	}
	lines = append(lines, nil, text.Strong("### Result"))
	fence("text", append([]text.Line{Converted(m).Line()}, Outcome(m, lost)...))
	return lines
}
