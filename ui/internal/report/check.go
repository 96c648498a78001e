package report

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Checked is one source after check. It holds nothing of the card, so many cost little memory.
type Checked struct {
	Source  string // with any pointer
	Card    baseline.Card
	Layout  model.Layout
	Notices []analysis.Notice
	Report  *check.Report

	Excerpts     findings.Excerpts // only for a terminal
	Replacements Replacements      // only for SARIF
}

// Only returns the card with those of its findings that have these indexes.
func (c Checked) Only(indexes []int) Checked {
	only := c
	only.Report = new(*c.Report)
	only.Report.Findings = nil
	only.Replacements = Replacements{}
	for i, index := range indexes {
		only.Report.Findings = append(only.Report.Findings, c.Report.Findings[index])
		only.Replacements[i] = c.Replacements[index]
	}
	return only
}

// A CheckWriter prints each result as it comes.
type CheckWriter interface {
	Card(Checked)
	End(Totals)
}

// CheckText returns the writer for people. With a baseline, it leaves out the cards that have nothing new.
func (p *Printer) CheckText(hasBaseline bool) CheckWriter { return checkText{p, hasBaseline} }

type checkText struct {
	*Printer
	hasBaseline bool
}

func (w checkText) Card(c Checked) {
	if w.hasBaseline && len(c.Report.Findings) == 0 {
		return
	}
	w.Lines(text.Join(text.Strong(c.Source), text.Muted(" · "+string(c.Layout)+" layout")))
	w.Lines(text.Indent(2, clients.Verdicts(c.Report, nil, w.Width-2)...)...)
	for _, notice := range c.Notices {
		w.Lines(text.Indent(2, findings.Notice(notice))...)
	}
	w.Lines(findings.Text(c.Source, c.Report.Findings, c.Excerpts)...)
	w.Lines(nil)
}

func (w checkText) End(t Totals) {
	w.Lines(t.headline())
	w.Lines(t.adviceLines()...)
	w.Lines(t.baselineLines()...)
}
