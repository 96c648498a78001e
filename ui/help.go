package ui

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/list"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

var keyNames = strings.NewReplacer("pgup", "PgUp", "pgdown", "PgDn", "up", "↑", "down", "↓", "left", "←", "right", "→")

// help is made from the same lists that handle the keys, so it cannot go stale.
func (a *app) help() screen.Request {
	var lines []text.Line
	for _, group := range a.keyGroups() {
		lines = append(lines, text.Strong(group.title))
		for _, action := range group.actions {
			if action.Help != "" {
				keys := text.Accent("  " + keyNames.Replace(strings.Join(action.Keys, " ")))
				lines = append(lines, text.Join(keys.Pad(14), text.Plain(action.Help)))
			}
		}
		lines = append(lines, nil)
	}
	if a.listing() {
		return screen.Read{Title: "Help", Lines: append(lines, list.Help()...)}
	}
	return screen.Read{Title: "Help", Lines: append(lines, markHelp()...)}
}

func markHelp() []text.Line {
	row := func(mark text.Line, meaning string) text.Line {
		return text.Join(text.Space(2), mark.Pad(12), text.Plain(meaning))
	}
	return []text.Line{
		text.Strong("Clients, in the header and on their screen"),
		row(text.Good("✓"), "it gets through"),
		row(text.Warn("!"), "it connects, but loses authentication that the card states"),
		row(text.Bad("✗"), "it stops, or calls the wrong address or in the wrong way"),
		row(text.Accent("*"), "it needs a binding turned on, and is counted as if it were"),
		row(text.Muted("-"), "it ships none of the card's bindings, and is not counted"),
		row(text.Muted("·"), "the card is local, so nothing is fetched"),
		nil,
		text.Strong("Field numbers, which matter to protobuf and not to JSON"),
		row(fields.Mark(schema.Reused, 3), "reused: the number now means something else"),
		row(fields.Mark(schema.Renamed, 9), "renamed: the same bytes under another JSON key"),
		row(fields.Mark(schema.Moved, 16), "moved: the value lives elsewhere"),
		row(fields.Mark(schema.Added, 4), "added; - is removed"),
		row(fields.Mark(schema.Optional, 1), "optional: false now differs from not set"),
		nil,
		text.Strong("At the left edge of Fields"),
		row(text.Join(findings.Mark(check.Error), text.Space(1), findings.Mark(check.Warning), text.Space(1), findings.Mark(check.Note)), "an error, a warning or a note on Findings"),
		row(text.Warn("°"), "clients use it, and the signature does not cover it"),
		row(text.Good("*"), "it changed in the last reload, or by a fix"),
	}
}
