package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/sides"
)

// Show prints what Fields or, with bytes, Bytes shows, and then every problem in full.
func (p *Printer) Show(card *analysis.Analysis, readings analysis.Readings, bytes bool) {
	p.Lines(view.Title(card, math.MaxInt32))
	p.Summary(sides.Sentence(card, card.Report(), view.NextStep(card, card.Report()).Typed()))
	for _, notice := range card.Notices() {
		p.Prose(view.Notice(notice))
	}
	if bytes {
		p.All(table.Print(sides.Bytes(card, readings, true), p.Width))
	} else {
		p.All(table.Print(sides.Fields{Card: card, Readings: readings}.Table(), p.Width))
	}
	if readings[0].Wire == nil {
		p.Prose(text.Muted("JSON is read by name. Field numbers matter only to protobuf: see --wire and --bytes."))
	}
	p.problems(card.Card, readings)
}

// ShowMarkdown prints the table of Fields for a wiki or slides, with the numbers that changed meaning in bold.
func (p *Printer) ShowMarkdown(card *analysis.Analysis, readings analysis.Readings) {
	fields := sides.Fields{Card: card, Readings: readings}.Table()
	tableRow := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(cell, "|", `\|`)
		}
		p.markdown("| " + strings.Join(cells, " | ") + " |")
	}
	words := func(line text.Line) string { return markdownText(line.String()) }
	p.markdown(
		"### "+words(view.Title(card, math.MaxInt32)), "", words(sides.Sentence(card, card.Report(), nil).Line()), "",
	)
	tableRow(words(fields.Columns[0].Title), "#", words(fields.Columns[2].Title))
	p.markdown("|---|--:|---|")
	for depth, row := range table.Unfolded(fields.Rows) {
		cells := row.Cells(row.Traits().Opens != table.Never)
		side := func(cell table.Cell) string {
			name := strings.Repeat("&emsp;", depth) + codeSpan(cell.Label.String())
			return strings.TrimSpace(name + " " + words(cell.Text))
		}
		number := strings.TrimSpace(cells[1].Text.String())
		if cells[1].Text.Has(theme.Reused) {
			number = "**" + number + "**"
		}
		tableRow(side(cells[0]), number, side(cells[2]))
	}
}

// problems lists what each definition fails on, drops or misreads.
func (p *Printer) problems(card *model.Card, readings analysis.Readings) {
	const kindWidth = 11
	locator := newLocator(card)
	for _, reading := range readings {
		if len(reading.Problems) > 0 {
			p.Lines(nil, sides.Headline(reading))
		}
		for _, problem := range reading.Problems {
			place := problem.Path
			if line := locator.position(reading, problem).Line; line > 0 {
				place = fmt.Sprintf("line %d %s", line, place)
			}
			kind := text.Warn("  " + problem.Kind.String()).Pad(kindWidth)
			where := text.Muted("  " + phrase.Shorten(place, longestPath))
			p.Lines(text.Join(kind, text.Plain(problem.Message), where))
		}
	}
}

// A locator finds where in the text a problem's value stands.
type locator struct {
	card    *model.Card
	nearest map[string]*model.Value // so that many problems under one key look it up once
}

func newLocator(card *model.Card) locator {
	return locator{card: card, nearest: map[string]*model.Value{"": card.Doc}}
}

func (l locator) position(reading *model.Reading, problem *model.Problem) model.Position {
	switch {
	case reading.Wire == nil:
		return l.card.Position(problem.Offset)
	case problem.Cause == model.NoPlace:
		return l.card.Position(int(problem.Node.Offset))
	}
	return l.card.Position(int(l.find(problem.Path).Origin.KeyStart))
}

// find returns the value at a path or, if there is none, the nearest one above it.
func (l locator) find(path string) *model.Value {
	if l.nearest[path] == nil {
		last := strings.LastIndex(path, "/")
		l.nearest[path] = l.find(path[:last]).Nearest(path[last:])
	}
	return l.nearest[path]
}
