package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// layouts is the order in which a summary lists them: from the goal of a migration to its start.
var layouts = []model.Layout{model.Layout10, model.LayoutDual, model.Layout03, model.LayoutLegacy, model.LayoutUnknown}

// SummaryText returns the writer of the overview, which fits 80×24. A baseline's new findings come before it.
func (p *Printer) SummaryText(hasBaseline bool) CheckWriter { return summaryText{p, hasBaseline} }

type summaryText struct {
	*Printer
	hasBaseline bool
}

func (w summaryText) Card(c Checked) {
	if w.hasBaseline && len(c.Report.Findings) > 0 {
		w.Lines(view.Findings(c.Source, c.Report.Findings, c.Excerpts)...)
		w.Lines(nil)
	}
}

func (w summaryText) End(t Totals) {
	w.Lines(t.headline().Wrap(w.Width)...)
	if t.Cards > 0 {
		w.Lines(text.Join(text.Muted("layouts: "), text.Plain(t.layoutCounts())), nil)
		w.Lines(w.clientColumns(t)...)
		w.section(w.commonest(t))
		w.section(w.worst(t))
	}
	closing := t.adviceLines()
	for _, sentence := range t.blindSpots(5, unquoted) {
		closing = append(closing, text.Muted(sentence))
	}
	w.section(text.Wrap(append(closing, t.baselineLines()...), w.Width))
}

// section prints some lines after an empty one, or nothing if there are none.
func (w summaryText) section(lines []text.Line) {
	if len(lines) > 0 {
		w.Lines(nil)
		w.Lines(lines...)
	}
}

func (t Totals) layoutCounts() string {
	var counts []string
	for _, layout := range layouts {
		if count := t.Layouts[layout]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d in %s", count, layout))
		}
	}
	return strings.Join(counts, ", ")
}

// clientColumns sets the generations side by side if there is room, and else one under the other.
func (w summaryText) clientColumns(t Totals) []text.Line {
	const gap = 3
	left := t.generationLines(schema.Gen03)
	right := t.generationLines(schema.Gen10)
	if widest(left)+gap+widest(right) > w.Width {
		return slices.Concat(left, right)
	}
	lines := make([]text.Line, max(len(left), len(right)))
	copy(lines, left)
	for i, line := range right {
		lines[i] = text.Join(lines[i].Pad(widest(left)+gap), line)
	}
	return lines
}

func widest(lines []text.Line) (width int) {
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}

// generationLines has a generation's verdicts, and for each of its clients the cards that it can use.
func (t Totals) generationLines(generation schema.Generation) []text.Line {
	verdicts := t.Verdicts[generation]
	lines := []text.Line{text.Join(
		text.Strong(string(generation)+": "),
		text.Good(fmt.Sprintf("%d work", verdicts[check.Works])),
		text.Muted(", "),
		text.Warn(fmt.Sprintf("%d degraded", verdicts[check.Degraded])),
		text.Muted(", "),
		text.Bad(fmt.Sprintf("%d fail", verdicts[check.Fails])),
	)}
	digits := len(strconv.Itoa(t.Cards))
	for _, name := range currentClients(generation) {
		count := fmt.Sprintf(" %*d of %d", digits, t.Usable[name], t.Cards)
		lines = append(lines, text.Join(text.Plain("  "+name).Pad(16), bar(t.Usable[name], t.Cards), text.Plain(count)))
	}
	return lines
}

func currentClients(generation schema.Generation) (names []string) {
	for _, client := range sdk.Clients() {
		if client.Current && client.Generation == generation {
			names = append(names, client.Name)
		}
	}
	return names
}

// bar draws a share. It is full only for all, and empty only for none.
func bar(part, whole int) text.Line {
	const cells = 10
	filled := part * cells / whole
	if part > 0 {
		filled = max(1, filled)
	}
	return text.Join(text.Good(strings.Repeat("■", filled)), text.Muted(strings.Repeat("·", cells-filled)))
}

// commonest lists the rules that fire on the most cards.
func (w summaryText) commonest(t Totals) []text.Line {
	shown, more := firstOf(t.Commonest(), 4)
	if len(shown) == 0 {
		return nil
	}
	title := text.Strong("commonest findings")
	if more > 0 {
		title = text.Join(title, text.Muted(fmt.Sprintf(" (%d of %d rules)", len(shown), len(shown)+more)))
	}
	var names, counts []text.Line
	for _, rule := range shown {
		names = append(names, text.Join(text.Space(2), view.Mark(rule.Severity), text.Plain(" "+rule.Rule)))
		counts = append(counts, text.Plain(phrase.Count(rule.Cards, "card")))
	}
	lines := []text.Line{title}
	for i, rule := range shown {
		about := text.Muted("  " + view.Gist(rule.Rule))
		line := text.Join(names[i].Pad(widest(names)+2), counts[i].Right(widest(counts)), about)
		lines = append(lines, line.Clip(w.Width))
	}
	return lines
}

// worst lists the cards with the most errors. A long message is cut, and a card's name never is.
func (w summaryText) worst(t Totals) []text.Line {
	shown, _ := firstOf(t.Worst, 3)
	if len(shown) == 0 {
		return nil
	}
	lines := []text.Line{text.Strong("worst cards")}
	for _, row := range shown {
		line := text.Join(text.Space(2), view.Mark(row.Rules[0].Severity), text.Plain(" "+row.Name))
		lines = append(lines, text.Join(line, text.Muted("  "+row.Worst)).Clip(max(w.Width, line.Width())))
	}
	return lines
}
