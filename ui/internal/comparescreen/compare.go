// Package comparescreen shows how two cards differ, on the Compare screen and as text.
package comparescreen

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

var (
	marks = [...]string{compare.Compatible: "+", compare.Risky: "!", compare.Breaking: "✗"}
	tones = [...]theme.Tone{compare.Compatible: theme.Good, compare.Risky: theme.Warn, compare.Breaking: theme.Bad}
)

func row(d compare.Difference) text.Line {
	return text.Join(text.In(tones[d.Impact], marks[d.Impact]+" "+d.Impact.String()).Pad(14), text.Plain(d.Message))
}

func values(d compare.Difference, most int) (lines []text.Line) {
	// The spaces give a long value places to wrap at.
	spaced := func(v *model.Value) string {
		value := jsontext.Value(v.JSON())
		_ = value.Format(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)) // with a duplicate key it stays compact
		return phrase.Shorten(string(value), most)
	}
	if d.Old != nil {
		lines = append(lines, text.Bad("- "+spaced(d.Old)))
	}
	if d.New != nil {
		lines = append(lines, text.Good("+ "+spaced(d.New)))
	}
	return lines
}

// Clients counts the clients that get through with the old card and with the new, if any current one fares differently.
// Two cards can mean the same and still be read differently.
func Clients(older, newer *model.Card) []text.Line {
	before, after := compare.Clients(older, newer)
	if !slices.ContainsFunc(sdk.Changes(before, after), func(c sdk.Change) bool { return c.After.Client.Current }) {
		return nil
	}
	return []text.Line{text.Join(text.Muted("clients       "), clients.Shift(before, after))}
}

func tally(differences []compare.Difference) text.Line {
	if len(differences) == 0 {
		return text.Good("no differences in meaning")
	}
	var count [len(marks)]int
	for _, d := range differences {
		count[d.Impact]++
	}
	return text.In(tones[differences[0].Impact], fmt.Sprintf("%d breaking, %d risky, %d compatible", count[compare.Breaking], count[compare.Risky], count[compare.Compatible]))
}

// Text tells the differences, and ends with their count.
func Text(differences []compare.Difference) (lines []text.Line) {
	for _, d := range differences {
		lines = append(lines, text.Join(row(d), text.Muted("  "+phrase.Shorten(d.Path, 200))))
		for _, line := range values(d, 200) {
			lines = append(lines, text.Join(text.Space(14), line))
		}
	}
	return append(lines, tally(differences))
}
