package steps

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

var tones = map[convert.NoteKind]theme.Tone{convert.Lost: theme.Bad, convert.Warning: theme.Warn, convert.Server: theme.Warn}

// Placed puts a path, if there is one, before some words.
func Placed(path, words string) text.Line {
	if path == "" {
		return text.Plain(words)
	}
	return text.Plain(model.Shorten(path, 400) + ": " + words)
}

// Note tells one note in a line that starts with its kind.
func Note(n convert.Note) text.Line {
	return text.Join(text.In(cmp.Or(tones[n.Kind], theme.Accent), string(n.Kind)+": "), Placed(n.Path, n.Text))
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
func standing(m *study.Migration, done int) text.Line {
	now := m.Headlines(done)
	return text.Join(text.Muted("Now "), now[0], text.Muted("; "), now[1])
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
		for _, item := range items {
			lines = append(lines, text.Join(text.Space(2), item))
		}
	}
	list := func(notes []convert.Note) (items []text.Line) {
		for _, n := range notes {
			items = append(items, Placed(n.Path, n.Text))
		}
		return items
	}
	var toSupply []text.Line
	for _, f := range m.ToSupply() {
		toSupply = append(toSupply, Placed(f.Path, f.Message))
	}
	section(theme.Bad, "Lost", "nothing", list(lost))
	section(theme.Bad, "Still to supply", "nothing", toSupply)
	section(theme.Warn, "Warnings", "", list(m.Notes(convert.Warning)))
	section(theme.Warn, "On the server", "nothing has to change", list(m.Notes(convert.Server)))
	section(theme.Accent, "Defaulted", "", list(m.Notes(convert.Defaulted)))
	section(theme.Accent, "Mended", "", list(m.Notes(convert.Mended)))
	section(theme.Accent, "Moved", "", list(m.Notes(convert.Moved)))
	return append(lines, text.Join(text.Accent("Kept: "), text.Plain(model.Shorten(cmp.Or(strings.Join(m.Kept(), ", "), "nothing as it was"), 2000))))
}

// Walk tells the whole conversion as Markdown. Whatever comes from the card stays inside code fences.
func Walk(m *study.Migration, lost []convert.Note) []text.Line {
	lines := []text.Line{text.Strong("## Agent Card: " + m.Route() + " in " + model.Count(len(m.Edits), "step"))}
	fence := func(language string, body []text.Line) {
		if len(body) > 0 {
			lines = append(append(append(lines, nil, text.Muted("````"+language)), body...), text.Muted("````"))
		}
	}
	for i, edit := range m.Edits {
		lines = append(lines, nil, text.Strong(fmt.Sprintf("### %d. %s", i+1, edit.Step.Title)), nil, why(edit.Step))
		var changes, notes []text.Line
		for _, line := range diff(edit.Before, edit.After) {
			changes = append(changes, line.draw())
		}
		for _, n := range edit.Notes {
			notes = append(notes, Note(n))
		}
		fence("diff", changes)
		fence("text", notes)
		lines = append(lines, nil, standing(m, i+1))
	}
	lines = append(lines, nil, text.Strong("### Result"))
	fence("text", summary(m, lost))
	return lines
}
