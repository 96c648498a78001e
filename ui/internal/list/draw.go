package list

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const (
	indent      = "    " // what stands before a card under a heading
	layoutWidth = len("layout  ")
	tallyWidth  = len("x 0/5  ")
	fixWidth    = len("fix  ")
)

// A verdictStyle is how a verdict looks. Its mark and its shade tell it apart without colour.
type verdictStyle struct {
	tone             theme.Tone
	mark, shade      string
	ofOne, ofSeveral string // the word after a count, as in "1 works" and "2 work"
}

var (
	verdicts      = []check.Verdict{check.Works, check.Degraded, check.Fails}
	verdictStyles = map[check.Verdict]verdictStyle{
		check.Works:    {tone: theme.Good, mark: "✓", shade: "█", ofOne: "works", ofSeveral: "work"},
		check.Degraded: {tone: theme.Warn, mark: "!", shade: "▒", ofOne: "degraded", ofSeveral: "degraded"},
		check.Fails:    {tone: theme.Bad, mark: "✗", shade: "░", ofOne: "fails", ofSeveral: "fail"},
	}
	// countTones keeps the notes quiet, since nearly every row has some.
	countTones = map[check.Severity]theme.Tone{
		check.Error:   theme.Bad,
		check.Warning: theme.Warn,
		check.Note:    theme.Muted,
	}
	severities = []check.Severity{check.Error, check.Warning, check.Note}
)

// columns are the widths that vary, each with the gap after it.
type columns struct{ name, findings, fix int }

// middle is the width of the columns between the name and the message.
func (c columns) middle() int { return layoutWidth + 2*tallyWidth + c.findings + c.fix }

// columnsFor shares the room that the short columns leave between the name and the message.
func (t *table) columnsFor(width int) columns {
	const (
		gap             = 2
		narrowestName   = 12
		usualName       = 24 // a name gets this much, unless the message would be too short
		shortestMessage = 22
		roomForFixes    = 100 // a narrower terminal has no column for the fixes
	)
	widths := columns{findings: max(t.findingsWidth+1, len("findings  "))}
	if width >= roomForFixes {
		widths.fix = fixWidth
	}
	room := width - widths.middle() - len("> ")
	needed := t.nameWidth
	if t.groups != nil {
		needed += len(indent)
	}
	share := max(room*2/5, min(room-shortestMessage, usualName))
	widths.name = max(narrowestName, min(needed+gap, share))
	return widths
}

// View draws the visible rows, and the selected one whole.
func (s *Screen) View(size screen.Size) []text.Line {
	t := s.table
	widths := t.columnsFor(size.Width)
	panes := screen.Panes{Top: s.headline(size.Width), Beyond: s.cursor.Beyond()}
	panes.Rows = append(panes.Rows, t.titles(widths))
	from, to := s.cursor.Window()
	for i := from; i < to; i++ {
		line := text.Join(text.Space(1), t.draw(t.rows[i], widths))
		panes.Rows = append(panes.Rows, s.cursor.Draw(i, line, size.Width))
	}
	if len(t.rows) == 0 {
		panes.Rows = append(panes.Rows, nil, text.Join(text.Space(2), s.whyEmpty()))
	} else {
		panes.Detail = t.detail(s.current(), size.Width-screen.Margins)
	}
	return panes.Split(size, rowRoom(size))
}

// rowRoom returns the lines for the rows and their titles. A small terminal still shows a card's worst findings.
func rowRoom(size screen.Size) int {
	const mostDetail = 9
	detail := min(size.Height/4, mostDetail)
	return max(0, size.Height-2-detail)
}

// whyEmpty stands in the place of the rows while there are none.
func (s *Screen) whyEmpty() text.Line {
	switch {
	case len(s.table.cards) > 0:
		return text.Join(text.Plain("No card passes the filter.  "), text.Hint("esc", "clears it"))
	case s.loading():
		return text.Muted("Looking for cards…")
	case s.stopped:
		return text.Plain("No card has been loaded.")
	}
	return text.Plain("There is no card here: every file is plainly something else.")
}

// titles draws the names of the columns.
func (t *table) titles(widths columns) text.Line {
	line := text.Join(text.Space(2), text.Muted("card").Pad(widths.name), text.Muted("layout").Pad(layoutWidth))
	for _, generation := range schema.Generations() {
		line = text.Join(line, text.Muted(string(generation)).Pad(tallyWidth))
	}
	line = text.Join(line, text.Muted("findings").Pad(widths.findings), text.Muted("fix  ").Cut(widths.fix))
	return text.Join(line, text.Muted(t.settings.grouping.column))
}

// draw draws a row, without the cursor's column.
func (t *table) draw(r row, widths columns) text.Line {
	if r.card == nil {
		return t.drawHeading(r.group, widths)
	}
	c := r.card
	var line text.Line
	if r.group != nil {
		line = text.Plain(indent)
	}
	line = text.Join(line, c.name(widths.name-line.Width()-2)).Pad(widths.name)
	if !c.judged() {
		return text.Join(line, text.Bad("✗ not loaded: "), text.Plain(c.Worst))
	}
	line = text.Join(line, text.Plain(layoutName(c.Layout)).Fit(layoutWidth))
	line = text.Join(line, c.tallies())
	var fixes text.Line
	if c.Fixes.Safe > 0 {
		fixes = text.Accent(strconv.Itoa(c.Fixes.Safe)).Right(len("fix"))
	}
	brief := strings.TrimPrefix(r.message, "the card ") // the row has named the card
	message := text.Plain(brief)
	if r.severity == check.Note {
		message = text.Muted(brief)
	}
	return text.Join(line, c.findingCounts().Pad(widths.findings), fixes.Pad(fixWidth).Cut(widths.fix), message)
}

// tallies draws a cell such as "! 3/5" for each generation.
func (c *card) tallies() (line text.Line) {
	for _, v := range c.Verdicts {
		style := verdictStyles[v.Verdict]
		tally := fmt.Sprintf("%s %d/%d", style.mark, v.Tally.Through, v.Tally.Total)
		line = text.Join(line, text.In(style.tone, tally).Pad(tallyWidth))
	}
	return line
}

func layoutName(layout model.Layout) string {
	if layout == model.LayoutUnknown {
		return "?"
	}
	return string(layout)
}

// findingCounts draws "✗2 !1 i4", without the severities of which there are none.
func (c *card) findingCounts() (line text.Line) {
	for _, severity := range severities {
		if count := c.counts[severity]; count > 0 {
			marked := findings.Mark(severity).String() + strconv.Itoa(count)
			line = text.Join(line, text.Space(1), text.In(countTones[severity], marked))
		}
	}
	if line == nil {
		return text.Muted("none")
	}
	return line[1:] // without the first space
}

// drawHeading draws a group's name, and its share of the cards as a bar.
func (t *table) drawHeading(g *group, widths columns) text.Line {
	fold := "▸ "
	switch {
	case len(g.members) == 0:
		fold = "  "
	case t.settings.unfolded[g.name]:
		fold = "▾ "
	}
	mark, tone := g.mark()
	name := text.Join(text.Muted(fold).Presses("enter"), mark, text.Strong(" "+g.name))
	name = name.Clip(widths.name - 1).Pad(widths.name)
	barWidth := layoutWidth + 2*tallyWidth - 2
	share := bar(barWidth, len(t.shown), segment{count: len(g.members), tone: tone, shade: "■"})
	return text.Join(name, share, text.Space(2), t.describeGroup(g))
}

// mark returns the mark before a group's name, and the tone of its bar.
func (g *group) mark() (text.Line, theme.Tone) {
	switch {
	case g.kind == ofSound || len(g.members) == 0:
		return text.Good("✓"), theme.Good
	case g.severity == check.Warning:
		return findings.Mark(g.severity), theme.Warn
	case g.severity == check.Note:
		return findings.Mark(g.severity), theme.Muted
	}
	return text.Bad("✗"), theme.Bad
}

// describeGroup says how many cards a group has, and what they have in common.
func (t *table) describeGroup(g *group) text.Line {
	count := len(g.members)
	switch {
	case g.kind == ofUnloaded:
		return text.Plain(phrase.Count(count, "source"))
	case g.kind == ofClient && count == 0:
		return text.Plain("can use every card")
	case g.kind == ofClient:
		return text.Plain(fmt.Sprintf("cannot use %d of %s", count, phrase.Count(t.totals.judged, "card")))
	case g.kind == ofRule:
		cards := text.Plain(phrase.Count(count, "card")).Pad(len(phrase.Count(len(t.shown), "card")))
		return text.Join(cards, text.Muted("  "+ruleDoc(g.name)))
	default:
		return text.Plain(phrase.Count(count, "card"))
	}
}

func ruleDoc(name string) string {
	if rule := check.Lookup(name); rule != nil {
		return rule.Doc
	}
	return ""
}
