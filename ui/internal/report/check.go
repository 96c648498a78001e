package report

import (
	"errors"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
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
	w.Lines(append(findings.Text(c.Source, c.Report.Findings, c.Excerpts), nil)...)
}

func (w checkText) End(t Totals) {
	w.Lines(t.headline())
	w.Lines(t.adviceLines()...)
	w.Lines(t.baselineLines()...)
}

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

func findingsOf(report *check.Report) (all []findingJSON) {
	for _, f := range report.Findings {
		out := findingOf(f)
		if repair := report.Remedy(f).Repair; repair != nil {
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
		Clients:  clientNames(f.Clients()),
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

// A stream prints the items of a JSON list one at a time.
type stream struct {
	*Printer
	indent    string
	separator string
}

func (s *stream) item(data []byte) {
	s.Raw([]byte(s.separator + "\n" + s.indent))
	s.Raw(data)
	s.separator = ","
}

// startCards opens a document that lists cards, and then errors.
func (p *Printer) startCards() stream {
	p.Raw([]byte("{\n  \"cards\": ["))
	return stream{Printer: p, indent: "    "}
}

// endCards closes that document. Any further members come after the errors, each as "key": value.
func (s *stream) endCards(failures []error, further ...string) {
	members := append([]string{`"errors": ` + string(marshal(errorsOf(failures), "  "))}, further...)
	s.Raw([]byte("\n  ],\n  " + strings.Join(members, ",\n  ") + "\n}\n"))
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
		out.Details[client.Generation] = clientJSON{client.Why, client.Binding, client.URL, client.Authentication}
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
