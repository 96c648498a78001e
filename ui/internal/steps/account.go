package steps

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

var tones = map[convert.NoteKind]theme.Tone{convert.Lost: theme.Bad, convert.Warning: theme.Warn, convert.Server: theme.Warn}

func placed(path, words string) text.Line {
	if path == "" {
		return text.Plain(words)
	}
	return text.Join(text.Strong(model.Shorten(path, 400)+": "), text.Plain(words))
}

// Note tells one note in a line that starts with its kind.
func Note(n convert.Note) text.Line {
	return text.Join(text.In(cmp.Or(tones[n.Kind], theme.Accent), string(n.Kind)+": "), placed(n.Path, n.Text))
}

// sign marks a step that loses something or warns.
func sign(edit convert.Edit) text.Line {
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

// standing says what each side makes of the card after a number of steps.
func standing(label string, m *study.Migration, done int) text.Line {
	now := m.Headlines(done)
	return text.Join(text.Muted(label), now[0], text.Muted("; "), now[1])
}

// ToSupply lists the errors that remain in the result, once for each thing that is wrong.
func ToSupply(m *study.Migration) (lines []text.Line) {
	for _, group := range findings.Groups(m.ToSupply()) {
		message := group[0].Message
		if len(group) > 1 {
			message += " (and in " + model.Count(len(group)-1, "more place") + ")"
		}
		lines = append(lines, placed(group[0].Path, message))
	}
	return lines
}

// summary accounts for the whole conversion, what matters most first.
func summary(m *study.Migration, lost []convert.Note) (lines []text.Line) {
	if _, err := m.Result(); err != nil {
		return append([]text.Line{text.Strong("Nothing can be written")}, text.Error(err)...)
	}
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
	return append(lines, text.Join(text.Accent("Kept: "), text.Plain(model.Shorten(cmp.Or(strings.Join(m.Kept(), ", "), "nothing as it was"), 2000))))
}

// drawUpToLimit draws the diff of one step, and counts the lines that are too many to print.
func drawUpToLimit(changes []diffLine) (lines []text.Line) {
	const mostLines = 150_000
	for _, change := range changes[:min(len(changes), mostLines)] {
		lines = append(lines, change.draw())
	}
	if rest := len(changes) - mostLines; rest > 0 {
		lines = append(lines, text.Muted("  ⋯ and "+model.Count(rest, "more line")))
	}
	return lines
}

// Walk tells the whole conversion as Markdown. Whatever comes from the card stays inside code fences.
func Walk(m *study.Migration, lost []convert.Note) []text.Line {
	lines := []text.Line{text.Strong("## Agent Card: " + m.Route() + " in " + model.Count(len(m.Edits), "step"))}
	fence := func(language string, body []text.Line) {
		if len(body) > 0 {
			lines = append(append(append(lines, nil, text.Muted("````"+language)), body...), text.Muted("````"))
		}
	}
	everyStep := m.AffordsAllHeadlines()
	for i, edit := range m.Edits {
		lines = append(lines, nil, text.Strong(fmt.Sprintf("### %d. %s", i+1, edit.Step.Title)), nil, why(edit.Step))
		var notes []text.Line
		for _, n := range edit.Notes {
			notes = append(notes, Note(n))
		}
		fence("diff", drawUpToLimit(diff(context.Background(), edit.Before, edit.After)))
		fence("text", notes)
		if everyStep || i == len(m.Edits)-1 {
			lines = append(lines, nil, standing("Now ", m, i+1))
		}
	}
	lines = append(lines, nil, text.Strong("### Result"))
	fence("text", summary(m, lost))
	return lines
}
