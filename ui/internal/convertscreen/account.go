package convertscreen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/bundle"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// noteTones gives the kinds of note that are bad news a tone. The other kinds are plain labels.
var noteTones = map[convert.NoteKind]theme.Tone{
	convert.Lost:    theme.Bad,
	convert.Warning: theme.Warn,
	convert.Server:  theme.Warn,
}

// placed puts a path, if there is one, before some words.
func placed(path, words string) text.Line {
	if path == "" {
		return text.Plain(words)
	}
	return text.Join(text.Strong(phrase.Shorten(path, 400)+": "), text.Plain(words))
}

// Note tells one note in a line that starts with its kind.
func Note(n convert.Note) text.Line {
	tone := cmp.Or(noteTones[n.Kind], theme.Accent)
	return text.Join(text.In(tone, string(n.Kind)+": "), placed(n.Path, n.Text))
}

// stepMark marks a step that loses something or warns.
func stepMark(edit convert.Edit) text.Line {
	mark := text.Space(1)
	for _, n := range edit.Notes {
		switch n.Kind {
		case convert.Lost:
			return text.Bad("✗")
		case convert.Warning:
			mark = text.Warn("!")
		}
	}
	return mark
}

// why explains a step, with the numbers that it touches.
func why(step *convert.Step) text.Line {
	if step.Fields == "" {
		return text.Plain(step.Why)
	}
	return text.Join(text.Plain(step.Why), text.Accent(" ("+step.Fields+")"))
}

// shift counts the clients at two points of a conversion, and names the current ones that fare differently.
func shift(m *analysis.Migration, from, to int) []text.Line {
	before := m.ClientsAfter(from)
	after := m.ClientsAfter(to)
	var better, worse []string
	for _, change := range sdk.Changes(before, after) {
		client := change.After.Client
		switch {
		case !client.Current:
		case change.Worse():
			worse = append(worse, client.Name)
		default:
			better = append(better, client.Name)
		}
	}
	lines := []text.Line{text.Join(text.Muted("Clients: "), clients.Shift(before, after))}
	if len(worse) > 0 {
		lines = append(lines, text.Join(text.Bad("Worse for: "), text.Plain(strings.Join(worse, ", "))))
	}
	if len(better) > 0 {
		lines = append(lines, text.Join(text.Good("Better for: "), text.Plain(strings.Join(better, ", "))))
	}
	return lines
}

// ToSupply lists the errors that remain in the result, once for each thing that is wrong.
func ToSupply(m *analysis.Migration) []text.Line { return listErrors(m.ToSupply()) }

// listErrors gives a line to each group of findings that say the same.
func listErrors(errors []check.Finding) (lines []text.Line) {
	for _, group := range findings.Groups(errors) {
		message := group[0].Message
		if len(group) > 1 {
			message += " (and in " + phrase.Count(len(group)-1, "more place") + ")"
		}
		lines = append(lines, placed(group[0].Path, message))
	}
	return lines
}

// Account tells the losses, the warnings and the remaining errors of a recipe's files, each once.
func Account(files *bundle.Bundle) (lines []text.Line) {
	for _, note := range slices.Concat(files.Lost(), files.Warnings()) {
		lines = append(lines, Note(note))
	}
	public, extended := files.ToSupply()
	for _, line := range listErrors(public) {
		lines = append(lines, text.Join(text.Bad("still to supply: "), line))
	}
	for _, line := range listErrors(extended) {
		lines = append(lines, text.Join(text.Bad("still to supply in the extended card: "), line))
	}
	return lines
}

// summary accounts for the whole conversion, what matters most first.
func summary(m *analysis.Migration, lost []convert.Note) (lines []text.Line) {
	if _, err := m.Result(); err != nil {
		return append([]text.Line{text.Strong("Nothing can be written")}, text.Error(err)...)
	}
	lines = shift(m, 0, len(m.Edits))
	// A section without items shows the words for that case, or is left out if there are none.
	section := func(tone theme.Tone, title, otherwise string, items []text.Line) {
		switch {
		case len(items) > 0:
			lines = append(lines, text.In(tone, fmt.Sprintf("%s (%d)", title, len(items))))
		case otherwise != "":
			lines = append(lines, text.Join(text.Strong(title+": "), text.Good(otherwise)))
		}
		lines = append(lines, text.Indent(2, items...)...)
	}
	list := func(notes []convert.Note) (items []text.Line) {
		for _, n := range notes {
			items = append(items, placed(n.Path, n.Text))
		}
		return items
	}
	section(theme.Bad, "Lost", "nothing", list(lost))
	section(theme.Bad, "Still to supply", "nothing", ToSupply(m))
	section(theme.Warn, "Warnings", "", list(m.Notes(convert.Warning)))
	section(theme.Warn, "On the server", "nothing has to change", list(m.Notes(convert.Server)))
	section(theme.Accent, "Defaulted", "", list(m.Notes(convert.Defaulted)))
	section(theme.Accent, "Mended", "", list(m.Notes(convert.Mended)))
	section(theme.Accent, "Moved", "", list(m.Notes(convert.Moved)))
	const longestList = 2000
	kept := cmp.Or(strings.Join(m.Kept(), ", "), "nothing as it was")
	return append(lines, text.Join(text.Accent("Kept: "), text.Plain(phrase.Shorten(kept, longestList))))
}

// drawUpToLimit draws the diff of one step, and counts the lines that are too many to print.
func drawUpToLimit(changes []diffLine) (lines []text.Line) {
	const mostLines = 150_000
	for _, change := range changes[:min(len(changes), mostLines)] {
		lines = append(lines, change.draw())
	}
	if rest := len(changes) - mostLines; rest > 0 {
		lines = append(lines, text.Muted("  ⋯ and "+phrase.Count(rest, "more line")))
	}
	return lines
}

// Walk tells the whole conversion as Markdown. Whatever comes from the card stays inside code fences.
func Walk(m *analysis.Migration, lost []convert.Note) []text.Line {
	lines := []text.Line{text.Strong("## Agent Card: " + m.Route() + " in " + phrase.Count(len(m.Edits), "step"))}
	fence := func(language string, body []text.Line) {
		if len(body) > 0 {
			lines = append(lines, nil, text.Muted("````"+language))
			lines = append(lines, body...)
			lines = append(lines, text.Muted("````"))
		}
	}
	for i, edit := range m.Edits {
		lines = append(lines, nil, text.Strong(fmt.Sprintf("### %d. %s", i+1, edit.Step.Title)), nil, why(edit.Step))
		var notes []text.Line
		for _, n := range edit.Notes {
			notes = append(notes, Note(n))
		}
		changes := diff(context.Background(), edit.Before, edit.After)
		fence("diff", drawUpToLimit(changes))
		fence("text", append(notes, shift(m, i, i+1)...))
	}
	lines = append(lines, nil, text.Strong("### Result"))
	fence("text", summary(m, lost))
	return lines
}
