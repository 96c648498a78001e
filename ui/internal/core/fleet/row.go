package fleet

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Row is what a list or a summary needs of one card. It holds on to nothing of the card's text.
type Row struct {
	Name     string // of the source, fit to show
	Layout   model.Layout
	Verdicts []Verdict   // one for each generation
	Clients  []ClientUse // the current clients
	Rules    []RuleCount // the worst first
	Worst    string      // the message of the worst finding
	Unread   bool        // no card could be read from the input
	Fixes    fix.Count   // the caller fills it in, since that takes a trial
}

// A Verdict is how one generation fares with a card.
type Verdict struct {
	Verdict check.Verdict
	Tally   sdk.Tally
}

// A ClientUse says whether one client can use a card.
type ClientUse struct {
	Name string
	// Through is set if the client gets through with its authentication, in the protocol of its own generation.
	Through bool
}

// A RuleCount is how many findings of one rule and severity a card has.
type RuleCount struct {
	Rule     string
	Severity check.Severity
	Count    int
}

// NewRow sums up a card's report.
func NewRow(name string, layout model.Layout, report *check.Report) Row {
	row := Row{Name: name, Layout: layout, Unread: !report.IsOnCard()}
	for _, generation := range report.Clients {
		row.Verdicts = append(row.Verdicts, Verdict{generation.Verdict, generation.Tally})
	}
	for _, result := range report.SDKs {
		if result.Client.Current {
			row.Clients = append(row.Clients, ClientUse{result.Client.Name, result.Works()})
		}
	}
	for _, finding := range report.Findings {
		row.add(finding)
	}
	if len(report.Findings) > 0 {
		row.Worst = strings.Clone(phrase.Shorten(report.Findings[0].Message, 300))
	}
	return row
}

func (r *Row) add(finding check.Finding) {
	i := slices.IndexFunc(r.Rules, func(c RuleCount) bool {
		return c.Rule == finding.Rule && c.Severity == finding.Severity
	})
	if i < 0 {
		i = len(r.Rules)
		r.Rules = append(r.Rules, RuleCount{Rule: finding.Rule, Severity: finding.Severity})
	}
	r.Rules[i].Count++
}

// Count returns the number of findings of one severity.
func (r *Row) Count(severity check.Severity) (count int) {
	for _, rule := range r.Rules {
		if rule.Severity == severity {
			count += rule.Count
		}
	}
	return count
}
