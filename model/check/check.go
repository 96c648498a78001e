// Package check finds what is wrong with a card or its deployment, and which clients that hurts.
//
// [Card] is the way in, and rules.go is the file to read first: it lists the rules. A rule is a function from the
// facts about a card (inspection.go) to the faults in that card. It knows nothing of clients or of other rules.
//
// Three steps turn the faults into a [Report]:
//
//  1. causes.go keeps one finding for each cause.
//  2. blame.go asks package sdk what stops each client, and matches that to the faults by their paths.
//     A fault together with the clients that it hurts becomes a [Finding].
//  3. verdict.go sums the clients up for each generation, and demand.go enforces what the user asked for.
//
// A live server may give different cards to different clients. delivery.go judges each of those cards, and visit.go
// adds the causes that a probe found in the server itself.
package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Severity ranks findings. Later ones are worse.
type Severity uint8

// The severities.
const (
	Note Severity = iota + 1
	Warning
	Error
)

// String returns the severity's name in output.
func (s Severity) String() string { return [...]string{"", "note", "warning", "error"}[s] }

// Input is what there is to judge. Card and Read are required.
type Input struct {
	Card *model.Card
	// Read reads a card by name, as decode.ReadJSON does.
	Read       func(*model.Card, *schema.Definition) *model.Reading
	Trail      *model.Trail
	Survey     *model.Survey
	Interfaces []model.Interface // as probed
	Visit      *Visit            // what a probe saw on each client's path
}

// A Report is the judgement of one card.
type Report struct {
	Findings []Finding    // the worst first, then in the order of the input
	Clients  []Client     // one for each of [schema.Generations]
	SDKs     []sdk.Result // one for each of [sdk.Clients]
}

// Count returns the number of findings of one severity.
func (r *Report) Count(severity Severity) (count int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Cause returns the finding that explains a client's outcome, or nil.
func (r *Report) Cause(result sdk.Result) *Finding {
	for i := range r.Findings {
		if r.Findings[i].decides(result.Client) {
			return &r.Findings[i]
		}
	}
	return nil
}

// Card judges a card. If its server varies it by version, each generation is judged by the card that it gets.
func Card(in Input) *Report {
	if failure := in.Card.WhyNotACard(); failure != nil {
		return Unreadable(failure)
	}
	if in.Survey != nil {
		in.Trail = in.Survey.Trail
	}
	visit := cmp.Or(in.Visit, in.inferVisit())
	deliveries := in.deliveries(visit)
	report := new(Report)
	for _, d := range deliveries {
		findings := d.findings(in, deliveries)
		if d.card == in.Card {
			report.Findings = findings
		} else {
			report.listFromOtherCard(findings, d.results)
		}
	}
	report.SDKs = resultsOf(deliveries)
	if visit != nil {
		report.diagnose(in, visit.Diagnoses)
		report.blameOldName()
	}
	for i := range report.Findings {
		report.Findings[i].word(in.Visit != nil)
	}
	report.Clients = report.verdicts()
	if in.Visit != nil {
		report.failAfterProbe(in)
	}
	slices.SortStableFunc(report.Findings, worstFirst)
	return report
}

// worstFirst orders findings by their severity, and then by their position in the input.
func worstFirst(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(b.Severity, a.Severity),
		cmp.Compare(a.Position.Line, b.Position.Line),
		cmp.Compare(a.Position.Column, b.Position.Column),
	)
}

// Unreadable returns the report on input that is not a card at all.
func Unreadable(failure *model.Error) *Report {
	harm := sdk.Harm{Outcome: sdk.Rejects, Stage: sdk.Parse, Why: "is not given a card"}
	finding := Finding{
		Position: failure.Position,
		Message:  failure.Message,
		Fix:      cmp.Or(failure.Hint, "publish one Agent Card as a JSON object"),
		briefly:  "it is not a card",
	}
	finding.fillIn(Lookup(ruleNotACard))
	for _, client := range everyClient {
		finding.hurt(victim{client: client, harm: harm, deciding: true})
	}
	finding.word(false)
	report := &Report{Findings: []Finding{finding}, SDKs: stopped(harm)}
	report.Clients = report.verdicts()
	return report
}
