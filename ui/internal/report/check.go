package report

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Checked is one source after check. It holds nothing of the card, so many cost little memory.
type Checked struct {
	Source  string // with any pointer
	Card    baseline.Card
	Layout  model.Layout
	Notices []analysis.Notice
	Report  *check.Report

	Excerpts     view.Excerpts // only for a terminal
	Replacements Replacements  // only for SARIF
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
// Unless every note is wanted, it only counts those that ask for no change.
func (p *Printer) CheckText(hasBaseline, everyNote bool) CheckWriter {
	return checkText{Printer: p, hasBaseline: hasBaseline, everyNote: everyNote}
}

// foldedNotes counts the notes that ask for no change, if there are any.
func (p *Printer) foldedNotes(idle []check.Finding) {
	if len(idle) > 0 {
		p.Prose(text.Muted(view.IdleNotes(idle) + " (--verbose)"))
	}
}

type checkText struct {
	*Printer
	hasBaseline, everyNote bool
}

func (w checkText) Card(c Checked) {
	if w.hasBaseline && len(c.Report.Findings) == 0 {
		return
	}
	if c.Report.IsOnCard() { // Of something that is no card, the finding says all that there is to say.
		w.Lines(text.Join(text.Strong(c.Source), text.Muted(" · "+view.WrittenFor(c.Layout))))
		w.Summary(view.Verdict(c.Report, nil))
	}
	for _, notice := range c.Notices {
		w.Prose(view.Notice(notice))
	}
	pressing, idle := view.WithoutIdle(c.Report.Findings)
	if w.everyNote {
		pressing = c.Report.Findings
		idle = nil
	}
	w.Lines(view.Findings(c.Source, pressing, c.Excerpts)...)
	w.foldedNotes(idle)
	w.Lines(nil)
}

func (w checkText) End(t Totals) {
	w.Lines(t.headline())
	w.Lines(t.adviceLines()...)
	w.Lines(t.baselineLines()...)
}
