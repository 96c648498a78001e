// Package comparescreen shows how two cards differ, on the Compare screen and as text.
//
// Package compare finds the differences. Read compare.go first: it draws one difference, and both
// the screen in screen.go and the diff command are made of those lines.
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
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// impacts holds the mark and the colour of each impact.
var impacts = [...]struct {
	mark string
	tone theme.Tone
}{
	compare.Compatible: {"+", theme.Good},
	compare.Risky:      {"!", theme.Warn},
	compare.Breaking:   {"✗", theme.Bad},
}

const (
	labelWidth  = 14  // of the column that names the impact
	mostInALine = 200 // bytes of a path, or of a value that is printed
)

// label returns a difference's impact, as wide as its column.
func label(d compare.Difference) text.Line {
	style := impacts[d.Impact]
	return text.In(style.tone, style.mark+" "+d.Impact.String()).Pad(labelWidth)
}

func pathOf(d compare.Difference) text.Line { return text.Muted(phrase.Shorten(d.Path, mostInALine)) }

// values shows the old and the new value of a difference, each cut to a number of bytes.
func values(d compare.Difference, mostBytes int) (lines []text.Line) {
	if d.Old != nil {
		lines = append(lines, text.Bad("- "+spacedJSON(d.Old, mostBytes)))
	}
	if d.New != nil {
		lines = append(lines, text.Good("+ "+spacedJSON(d.New, mostBytes)))
	}
	return lines
}

// spacedJSON returns a value on one line, with spaces at which it can wrap.
func spacedJSON(v *model.Value, mostBytes int) string {
	value := jsontext.Value(v.JSON())
	// Formatting fails only for a duplicate key, and then the value stays compact.
	_ = value.Format(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
	return phrase.Shorten(string(value), mostBytes)
}

// Clients counts the clients that get through with the old card and with the new one, if any
// current client fares differently. Two cards can mean the same and still be read differently.
func Clients(older, newer *model.Card) []text.Line {
	before, after := compare.Clients(older, newer)
	isCurrent := func(change sdk.Change) bool { return change.After.Client.Current }
	if !slices.ContainsFunc(sdk.Changes(before, after), isCurrent) {
		return nil
	}
	return []text.Line{text.Join(text.Muted("clients").Pad(labelWidth), clients.Shift(before, after))}
}

// tally counts the differences by impact. Each count that is not zero has the colour of its impact.
func tally(differences []compare.Difference) text.Line {
	if len(differences) == 0 {
		return text.Good("no differences in meaning")
	}
	var counts [len(impacts)]int
	for _, d := range differences {
		counts[d.Impact]++
	}
	var line text.Line
	for _, impact := range []compare.Impact{compare.Breaking, compare.Risky, compare.Compatible} {
		if line != nil {
			line = text.Join(line, text.Muted(", "))
		}
		tone := impacts[impact].tone
		if counts[impact] == 0 {
			tone = theme.Muted
		}
		line = text.Join(line, text.In(tone, fmt.Sprintf("%d %s", counts[impact], impact)))
	}
	return line
}

// Text tells the differences, and ends with their count.
func Text(differences []compare.Difference) (lines []text.Line) {
	for _, d := range differences {
		lines = append(lines, text.Join(label(d), text.Plain(d.Message), text.Space(2), pathOf(d)))
		lines = append(lines, text.Indent(labelWidth, values(d, mostInALine)...)...)
	}
	return append(lines, tally(differences))
}
