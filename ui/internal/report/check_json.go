package report

import (
	"errors"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

type cardJSON struct {
	Source   string                           `json:"source"`
	Layout   model.Layout                     `json:"layout"`
	Clients  verdictsJSON                     `json:"clients"`
	Details  map[schema.Generation]clientJSON `json:"details"`
	SDKs     []sdkJSON                        `json:"sdks"`
	Notes    []string                         `json:"notes"`
	Findings []findingJSON                    `json:"findings"`
}

type clientJSON struct {
	Why            string `json:"why,omitempty"`
	Binding        string `json:"binding,omitempty"`
	URL            string `json:"url,omitempty"`
	Authentication string `json:"authentication,omitempty"`
}

type findingJSON struct {
	Rule     string       `json:"rule"`
	Severity string       `json:"severity"`
	Path     string       `json:"path"`
	Line     *int         `json:"line"`
	Column   *int         `json:"column"`
	Message  string       `json:"message"`
	Fix      string       `json:"fix"`
	Clients  []clientName `json:"clients"`
	FixJSON  string       `json:"fixJson,omitempty"`
	Step     string       `json:"step,omitempty"`
	Said     string       `json:"said,omitempty"`
	Repair   *repairJSON  `json:"repair,omitzero"`
}

type sourceErrorJSON struct {
	Source  string `json:"source"`
	Message string `json:"message"`
}

// findingsOf returns a report's findings, each with its repair if it has one.
func findingsOf(report *check.Report) (all []findingJSON) {
	for _, f := range report.Findings {
		out := findingOf(f)
		if repair := f.Repair; repair != nil {
			out.Repair = repairOf(repair, repair.Doubt)
		}
		all = append(all, out)
	}
	return all
}

func findingOf(f check.Finding) findingJSON {
	return findingJSON{
		Rule:     f.Rule,
		Severity: f.Severity.String(),
		Path:     f.Path,
		Line:     positive(f.Position.Line),
		Column:   positive(f.Position.Column),
		Message:  f.Message,
		Fix:      f.Fix,
		Clients:  clientNames(f.Clients),
		FixJSON:  f.JSON,
		Step:     f.Step,
		Said:     f.Said,
	}
}

func errorsOf(failures []error) (all []sourceErrorJSON) {
	for _, err := range failures {
		entry := sourceErrorJSON{Message: model.MessageOf(err)}
		if failure, ok := errors.AsType[*model.Error](err); ok {
			entry.Source = failure.Source
		}
		all = append(all, entry)
	}
	return all
}

// CheckJSON returns the writer for programs.
func (p *Printer) CheckJSON() CheckWriter { return &checkJSON{p.startCards()} }

type checkJSON struct{ stream }

func (w *checkJSON) Card(c Checked) {
	out := cardJSON{
		Source:   c.Source,
		Layout:   c.Layout,
		Clients:  verdictsOf(c.Report),
		Details:  map[schema.Generation]clientJSON{},
		SDKs:     sdksOf(c.Report),
		Notes:    textsOf(c.Notices),
		Findings: findingsOf(c.Report),
	}
	for _, client := range c.Report.Clients {
		out.Details[client.Generation] = clientJSON{
			Why:            client.Why,
			Binding:        client.Binding,
			URL:            client.URL,
			Authentication: client.Authentication,
		}
	}
	w.item(marshal(out, w.indent))
}

func (w *checkJSON) End(t Totals) {
	further := []string{`"skipped": ` + strconv.Itoa(t.Skipped)}
	if t.Baseline != nil {
		further = append(further, `"baseline": `+string(marshal(baselineOf(t.Baseline), "  ")))
	}
	w.endCards(t.Failures, further...)
}
