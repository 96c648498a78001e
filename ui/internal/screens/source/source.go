// Package source is the Source screen: a card's own text, with the findings in its margin.
package source

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// A listing is a card's text, and the findings on each line.
type listing struct {
	diff.Source
	lines    diff.Lines
	findings map[int][]*check.Finding // by line, the worst first
}

// A row is one line of a listing.
type row struct {
	*listing
	index int
}

// Screen shows the whole input that the card is in.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	l := &listing{Source: diff.SourceOf(s.Card.Card, s.Edited()), findings: map[int][]*check.Finding{}}
	l.lines = l.Lines(1, math.MaxInt)
	for _, f := range s.Report().Findings {
		line := f.Position.Line
		if l.Caption != "" {
			line = l.LineOf(f.Path)
		}
		if !f.Elsewhere && !f.Idle {
			l.findings[line] = append(l.findings[line], &f)
		}
	}
	t := table.Table{
		Columns:     []table.Column{{Title: text.Strong(cmp.Or(l.Caption, "the card's source")), Share: 1}},
		Rows:        make([]table.Row, len(l.lines)),
		Locate:      func(path string) []int { return []int{l.LineOf(path) - 1} },
		Next:        "next finding",
		DetailLines: 3,
	}
	for i := range t.Rows {
		t.Rows[i] = row{l, i}
	}
	return screens.Sheet{Table: t}
}

// ID is empty, since a line goes by its place.
func (row) ID() string { return "" }

// Children is nil, since the text is flat.
func (row) Children() []table.Row { return nil }

// Traits make ] stop at the lines that have a finding.
func (r row) Traits() table.Traits {
	return table.Traits{Wraps: true, Notable: r.findings[r.index+1] != nil}
}

// Cells shows the line behind its number, and the mark of its worst finding.
func (r row) Cells(bool) []table.Cell {
	mark := text.Space(1)
	if findings := r.findings[r.index+1]; findings != nil {
		mark = view.Mark(findings[0].Severity)
	}
	number := text.Muted(strconv.Itoa(r.index + 1)).Right(1 + len(strconv.Itoa(len(r.lines))))
	return []table.Cell{{Label: text.Join(mark, number), Text: r.lines[r.index].Text()}}
}

// Focus tells the line's findings.
func (r row) Focus() table.Focus {
	const mostFindings = 20
	number := r.index + 1
	focus := table.Focus{
		Path:  r.PathAt(number),
		Value: func() string { return strings.TrimSpace(r.lines[r.index].Content) },
	}
	if r.Caption == "" {
		focus.Line = number
	}
	findings := r.findings[number]
	for _, f := range findings[:min(len(findings), mostFindings)] {
		focus.Topic = cmp.Or(focus.Topic, f.Rule)
		focus.Detail = append(
			focus.Detail,
			view.Marked(view.Mark(f.Severity), view.Fault(f)),
			text.Labelled("fix", f.Fix),
		)
	}
	return focus
}
