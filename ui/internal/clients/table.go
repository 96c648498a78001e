package clients

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A table is what the screen shows of one report. It never changes, so a job can read it.
type table struct {
	report    *check.Report
	remedies  findings.Remedies
	rows      []row
	stages    []sdk.Stage
	nameWidth int
}

// A row is one client, with the findings that hurt it.
type row struct {
	sdk.Result
	walk  *sdk.Result    // nil before a probe
	cause *check.Finding // nil if no finding explains the outcome
	// further names the rules of the other findings that hurt the client.
	further []string
}

// rowsOf pairs each client with its path, if there has been a probe.
func rowsOf(report *check.Report, paths []sdk.Result) []row {
	rows := make([]row, len(report.SDKs))
	for i, result := range report.SDKs {
		rows[i].Result = result
		if paths != nil {
			rows[i].walk = &paths[i]
		}
	}
	return rows
}

// unwalked reports whether there was a probe, and it did not follow this client.
func (r row) unwalked() bool { return r.walk != nil && !r.walk.Client.Walked() }

// newTable finds the cause for each client that does not get through. The paths are nil before a probe.
func newTable(report *check.Report, paths []sdk.Result) *table {
	t := &table{report: report, stages: stagesOf(report.SDKs, paths != nil)}
	for _, r := range rowsOf(report, paths) {
		result := r.Result
		if !result.Best().Outcome.Through() {
			r.cause = report.Cause(result)
		}
		for i := range report.Findings {
			finding := &report.Findings[i]
			hurts := finding != r.cause && slices.Contains(finding.Clients, result.Client.Name)
			if hurts && !slices.Contains(r.further, finding.Rule) {
				r.further = append(r.further, finding.Rule)
			}
		}
		t.rows = append(t.rows, r)
		t.nameWidth = max(t.nameWidth, len(result.Client.Name))
	}
	return t
}

// firstHurt returns the row that most needs reading: a current client that does not get through,
// and if possible one of a generation that the card is written for.
func (t *table) firstHurt(layout model.Layout) int {
	hurt := func(r row) bool { return r.Counted() && !r.Best().Outcome.Through() }
	meant := func(r row) bool { return hurt(r) && layout.Addresses(r.Client.Generation) }
	if i := slices.IndexFunc(t.rows, meant); i >= 0 {
		return i
	}
	return max(0, slices.IndexFunc(t.rows, hurt))
}

// startsGroup reports whether a row is the first of another generation, or the first that verdicts do not count.
func (t *table) startsGroup(index int) bool {
	if index == 0 {
		return false
	}
	client := t.rows[index].Client
	above := t.rows[index-1].Client
	return above.Generation != client.Generation || above.Current != client.Current
}

// dividers counts the rules that can stand between the groups.
func (t *table) dividers() (count int) {
	for index := range t.rows {
		if t.startsGroup(index) {
			count++
		}
	}
	return count
}

// clientWidth is the width of the first column, with the cursor's cell.
func (t *table) clientWidth() int { return len("> 0.3 ") + t.nameWidth }

// line draws a row, without the cursor's cell.
func (t *table) line(index, width int) text.Line {
	r := t.rows[index]
	generation := text.Muted(string(r.Client.Generation) + " ")
	name := text.Muted(r.Client.Name)
	if r.Client.Current {
		name = text.Strong(r.Client.Name)
	}
	bar := text.Muted("│")
	client := text.Join(generation, name).Pad(t.clientWidth() - 1)
	line := text.Join(client, bar, t.marks(r), bar, text.Space(1))
	return text.Join(line, happens(r, width-1-line.Width()))
}

// top draws the rule that names the columns.
func (t *table) top(width int) text.Line {
	var names string
	for _, stage := range t.stages {
		names += " " + string(stage)
	}
	line := text.Join(text.Rule(text.Strong("client"), t.clientWidth()), text.Muted("┬"), text.Strong(names))
	line = text.Join(line, text.Muted(" ┬"))
	return text.Join(line, text.Rule(text.Strong("what happens"), width-line.Width())).Cut(width)
}

// rule draws a rule that meets the columns' lines with a joint.
func (t *table) rule(joint string, note text.Line, width int) text.Line {
	marksWidth := t.marks(row{}).Width()
	line := text.Muted(strings.Repeat("─", t.clientWidth()) + joint + strings.Repeat("─", marksWidth) + joint)
	return text.Join(line, text.Rule(note, width-line.Width())).Cut(width)
}
