// Package check finds what is wrong with a card or its deployment, and which clients that hurts.
// Other programs call agentcard.Check. Of this package they are promised only what docs/library.md names.
//
// [Card] is the way in, and rules.go is the file to read first. A rule is a function from the facts about a card
// (inspection.go) to [Finding]s. It knows nothing of clients or of other rules. Then:
//
//  1. causes.go keeps one finding for each cause.
//  2. blame.go asks package sdk what stops each client, and matches that to the findings by their paths.
//  3. verdict.go sums the clients up for each generation, and demand.go enforces what the user asked for.
//
// A server may give different cards to different clients. delivery.go judges each of those cards, and walk.go adds
// the causes that lie in the server itself.
//
// # Adding a rule
//
// Write a function that takes an inspection and returns findings with at, Message and Fix. Give a finding a Repair
// with certain or likely, or a Question if only a person knows the value. List the rule in rules.go, before any more
// general one. Add a card on which it fires to faults_test.go, and one on which it stays quiet to quiet_test.go.
package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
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

// Input is what there is to judge. Only Card is required.
type Input struct {
	Card  *model.Card
	Trail *model.Trail // nil for a local card

	// Only a probe sets these. Without them, the trail shows as far as it can which card each client gets.
	Walks  []sdk.Result // one for each of [sdk.Clients]; a harm of the server's has no path
	Causes []Finding    // in the deployment, each with the Clients whose outcome it decides

	bytes []*model.Reading // as in [Report]
}

// interfaces returns what a probe found each address to speak.
func (in Input) interfaces() []model.Interface {
	if in.Trail == nil {
		return nil
	}
	return in.Trail.Interfaces
}

// A Report is the judgement of one card.
type Report struct {
	Findings []Finding    // the worst first, then in the order of the input
	Clients  []Client     // one for each of [schema.Generations]
	SDKs     []sdk.Result // one for each of [sdk.Clients]
	// Readings has the card under the latest definition of each generation that it is written for.
	Readings []*model.Reading
	// Bytes says what each of [schema.Generations] reads from a local card that is protobuf. It is nil for any other.
	Bytes []*model.Reading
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

// IsOnCard is false for the report on input that is no whole card.
func (r *Report) IsOnCard() bool {
	return len(r.SDKs) > 0 && !slices.ContainsFunc(r.SDKs, func(result sdk.Result) bool { return result.Why == noCard })
}

const noCard = "is not given a card"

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
	in.bytes = readBytes(in)
	probed := in.Walks != nil
	if !probed {
		in.Walks, in.Causes = in.walk()
	}
	report := &Report{SDKs: fitToShow(in.Walks), Bytes: in.bytes}
	deliveries := deliveriesOf(in.Card, report.SDKs)
	for _, d := range deliveries {
		c := inspect(in, d.card, d.results)
		findings := c.findings(deliveries)
		if d.card == in.Card {
			report.Findings = findings
			report.Readings = c.readings
		} else {
			report.listFromOtherCard(findings, d.results)
		}
	}
	report.addCauses(in)
	for i := range report.Findings {
		report.Findings[i].word(probed)
	}
	report.Clients = report.verdicts()
	if probed {
		report.failAfterProbe(deliveries, in.Trail.Uncached)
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
	harm := sdk.Harm{Outcome: sdk.Rejects, Stage: sdk.Parse, Why: noCard}
	finding := Finding{
		Position: failure.Position,
		Message:  failure.Message,
		Fix:      cmp.Or(failure.Hint, "publish one Agent Card as a JSON object"),
		briefly:  "it is not a card",
	}
	finding.fillIn(Lookup(ruleNotACard))
	if failure.Cut {
		finding.Rule = ruleDamagedBytes
		finding.briefly = "it is cut"
	}
	for _, client := range everyClient {
		finding.hurt(victim{client: client, harm: harm, deciding: true})
	}
	finding.word(false)
	report := &Report{Findings: []Finding{finding}, SDKs: stopped(harm)}
	report.Clients = report.verdicts()
	return report
}
