package report

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/bytesscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Show prints what Fields or, with bytes, Bytes shows, and then every problem in full.
func (p *Printer) Show(card *analysis.Analysis, readings analysis.Readings, bytes bool) {
	p.Lines(card.Caption())
	p.Lines(clients.Verdicts(card.Report(), nil, p.Width)...)
	for _, notice := range card.Notices() {
		p.Lines(findings.Notice(notice))
	}
	encoded := card.Card.Wire == nil // the input is JSON, so any bytes that are shown are our own
	switch {
	case bytes:
		p.Lines(nil)
		p.All(bytesscreen.Table(readings, encoded, p.Width))
	case readings[0].Wire == nil:
		const byName = "Read as JSON, by name. Field numbers matter only to protobuf: see --wire and --bytes."
		p.Lines(nil, text.Muted(byName))
		p.All(fields.Table(readings, p.Width))
	default:
		p.Lines(nil, text.Muted("Read as protobuf, by number, as "+readings[0].Wire.Writer.Name+" writes it."))
		p.All(fields.Table(readings, p.Width))
	}
	p.problems(card.Card, readings)
	p.Lines(nil, text.Join(text.Muted("cardscope check finds "), findings.Tally(card.Report().Count)))
}

// problems lists what each definition fails on, drops or misreads.
func (p *Printer) problems(card *model.Card, readings analysis.Readings) {
	const kindWidth = 11
	locator := newLocator(card)
	for _, reading := range readings {
		if len(reading.Problems) > 0 {
			p.Lines(nil, analysis.Headline(reading))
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
