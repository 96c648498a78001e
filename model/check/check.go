// Package check finds what is wrong with a card or its deployment, and says for
// each generation whether its clients can use it.
package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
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

// A Finding is something wrong or risky, with a place, a consequence and a fix.
type Finding struct {
	Rule     string
	Severity Severity
	Path     string
	Position model.Position
	Message  string // what a client will do
	Fix      string
	JSON     string // the corrected JSON, where there is one
	Step     string // the conversion step that is the fix, where one is
	// Target is the layout to convert to for that step. It is "" for a repair in the card's own.
	Target model.Layout
	// Elsewhere says that the path is in the card that the other generation is served.
	Elsewhere bool
	// Clients names the clients that the fault stops or makes lose something, in the order of [sdk.Clients].
	Clients []string
}

// Input is what there is to judge. Card and Read are required.
type Input struct {
	Card *model.Card
	// Read reads a card by name, as decode.ReadJSON does.
	Read       func(*model.Card, *schema.Definition) *model.Reading
	Trail      *model.Trail
	Survey     *model.Survey
	Interfaces []model.Interface   // as probed
	For        []schema.Generation // whose clients must be served
	ForClients []sdk.Client        // each must get through with its authentication
}

// A Report is the judgement of one card.
type Report struct {
	Findings []Finding    // the worst first, then in the order of the input
	Clients  []Client     // one for each of [schema.Generations]
	SDKs     []sdk.Result // one for each of [sdk.Clients]
	// Err says why the [Input] could not be judged. The report is then that of [Unreadable], so it never passes.
	Err error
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
	for i, f := range r.Findings {
		if slices.Contains(f.Clients, result.Client.Name) {
			return &r.Findings[i]
		}
	}
	return nil
}

// Card judges a card. If its server varies it by version, each generation is judged by the card that it gets.
// If the input lacks something that is required, the report's Err says what.
func Card(in Input) *Report {
	if failure := in.validate(); failure != nil {
		report := Unreadable(failure)
		report.Err = failure
		return report
	}
	if in.Survey != nil {
		in.Trail = in.Survey.Trail
	}
	recipients := slices.DeleteFunc(schema.Generations(), in.servesAnother)
	main := inspect(in, in.Card, recipients)
	report := &Report{SDKs: sdk.Run(in.Card, in.Trail)}
	var elsewhere []Finding
	for _, g := range schema.Generations() {
		judge := main
		if !slices.Contains(recipients, g) {
			served := in.Trail.For(g)
			if served.Card == nil {
				report.Clients = append(report.Clients, main.refused(g, served))
				continue
			}
			judge = inspect(in, served.Card, []schema.Generation{g})
			elsewhere = append(elsewhere, judge.apartFrom(main, g)...)
		}
		client := judge.client(g)
		client.Tally = sdk.Count(report.SDKs, g)
		main.reportUnserved(client, judge)
		report.Clients = append(report.Clients, client)
	}
	if main.conversionRefused() {
		for i := range main.findings {
			main.findings[i].Step = ""
		}
	}
	report.Findings = slices.Concat(main.findings, elsewhere)
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Position.Line, b.Position.Line), cmp.Compare(a.Position.Column, b.Position.Column))
	})
	return report
}

func (in Input) validate() *model.Error {
	trail := in.Trail
	if in.Survey != nil {
		trail = in.Survey.Trail
	}
	switch {
	case in.Card == nil || in.Card.Doc == nil:
		return &model.Error{Message: "the input has no Card", Hint: "set Card to one from decode.Card or load.Card"}
	case in.Read == nil:
		return &model.Error{Message: "the input has no Read", Hint: "set Read to decode.ReadJSON"}
	case in.Survey != nil && in.Survey.Err != nil:
		return &model.Error{Message: "the input's Survey failed", Hint: "leave Survey out for a local source"}
	case trail != nil && trail.Found == nil:
		return &model.Error{Message: "the input's Trail led to no card", Hint: "leave Trail out for a local source"}
	}
	return nil
}

// servesAnother reports whether a generation gets another card, or none.
func (in Input) servesAnother(g schema.Generation) bool {
	if in.Trail == nil {
		return false
	}
	served := in.Trail.For(g).Card
	return served == nil || !sameCard(served, in.Card)
}

// conversionRefused reports whether no step can be taken until someone edits the card.
// Only a few faults lead to that, so most cards are spared the attempt.
func (c *inspection) conversionRefused() bool {
	suspect := len(c.endpoints) == 0 || slices.ContainsFunc(c.owners, owner.ambiguous) || c.fired(ruleDuplicateKey) || c.fired(ruleSnakeCase)
	if !suspect || !slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Step != "" }) {
		return false
	}
	_, err := convert.Card(c.card, convert.Options{Target: model.Layout10})
	return err != nil
}

// Unreadable returns the report on input that is not a card at all.
func Unreadable(failure *model.Error) *Report {
	report := &Report{Findings: []Finding{{
		Rule: ruleNotACard, Severity: Error, Position: failure.Position, Message: model.AllSecrets.Mask(failure.Message),
		Fix: cmp.Or(failure.Hint, "publish one Agent Card as a JSON object"),
	}}}
	for _, g := range schema.Generations() {
		report.Clients = append(report.Clients, Client{Generation: g, Verdict: Fails, Why: "it is not a card"})
	}
	return report
}

// apartFrom returns the findings that the main card does not have too.
func (c *inspection) apartFrom(main *inspection, g schema.Generation) (findings []Finding) {
	shared := map[[2]string]bool{}
	for _, f := range main.findings {
		shared[[2]string{f.Rule, f.Message}] = true
	}
	for _, f := range c.findings {
		if !shared[[2]string{f.Rule, f.Message}] {
			f.Message, f.Step, f.Elsewhere = "in the card that "+string(g)+" clients get: "+f.Message, "", true
			findings = append(findings, f)
		}
	}
	return findings
}
