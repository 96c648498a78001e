package view

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// impactMarks holds the mark of each impact.
var impactMarks = [...]text.Line{compare.Compatible: Works, compare.Risky: Degraded, compare.Breaking: Fails}

// Impact returns a difference's impact, as wide as the widest.
func Impact(d compare.Difference) text.Line {
	return Marked(impactMarks[d.Impact], d.Impact.String()).Pad(len("x compatible"))
}

// Values shows the old and the new value of a difference, each cut to a number of bytes.
func Values(d compare.Difference, mostBytes int) (lines []text.Line) {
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

// A Comparison is how two cards differ, and what the clients do with each.
type Comparison struct {
	Differences   []compare.Difference // the worst first
	Before, After []sdk.Result
}

// Compare compares two cards. It is slow.
func Compare(older, newer *model.Card) Comparison {
	var c Comparison
	c.Before, c.After = compare.Clients(older, newer)
	c.Differences = compare.Judged(older, newer, sdk.Changes(c.Before, c.After))
	return c
}

// Summary counts the differences by impact, and says which clients fare differently.
// Two cards can mean the same and still be read differently.
func (c Comparison) Summary() Summary {
	var counts [len(impactMarks)]int
	for _, d := range c.Differences {
		counts[d.Impact]++
	}
	line := Marked(Works, "There are no differences in meaning.")
	if len(c.Differences) > 0 {
		const format = "%s: %d breaking, %d risky, %d compatible."
		total := phrase.Count(len(c.Differences), "difference")
		words := fmt.Sprintf(format, total, counts[compare.Breaking], counts[compare.Risky], counts[compare.Compatible])
		line = Marked(impactMarks[c.Differences[0].Impact], words)
	}
	return append(Summary{line}, EffectOf("The new card", c.Before, c.After)...)
}

// Lines tells each difference, and ends with the summary.
func (c Comparison) Lines() (lines []text.Line) {
	for _, d := range c.Differences {
		label := text.Join(Impact(d), text.Space(2))
		lines = append(
			lines,
			text.Join(label, text.Plain(d.Message), text.Muted("  "+phrase.Shorten(d.Path, longestPath))),
		)
		lines = append(lines, text.Indent(label.Width(), Values(d, longestPath)...)...)
	}
	return append(lines, c.Summary()...)
}
