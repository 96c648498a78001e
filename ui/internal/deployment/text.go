// Package deployment shows how each client fares with a live agent, on the Deployment screen and as text.
package deployment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Style says how a probe is told.
type Style struct {
	Width   int
	Wrap    bool // break prose at the width; a pipe gets each message on one line, for grep
	Verbose bool
}

// A telling is the text of one probe, as it is written.
type telling struct {
	*probe.Result
	Style
	lines []text.Line
}

// Text tells a whole probe: the causes, the verdicts, the interfaces, and at the end what was not tested.
func Text(card *analysis.Analysis, result *probe.Result, style Style) []text.Line {
	t := &telling{Result: result, Style: style}
	causes, remarks := causesOf(result.Report)
	var folded []check.Finding
	if at := slices.IndexFunc(remarks, isNote); at >= 0 && !style.Verbose {
		folded = remarks[at:]
		remarks = remarks[:at]
	}

	t.add(t.caption(card))
	if causes == nil {
		t.add(nil)
	}
	t.findings(causes)
	t.add(clients.Verdicts(withoutRepeats(result.Report, causes), result.Paths, style.Width)...)
	roomy := causes == nil || style.Verbose || result.Report.Count(check.Error) > 0
	if roomy {
		t.add(nil)
	}
	t.interfaces()
	if roomy || len(remarks) > 0 {
		t.add(nil)
	}
	t.findings(remarks)
	if style.Verbose {
		t.paths()
		t.trail()
		t.answers()
		t.requests()
		t.add(nil)
	}
	t.add(t.tally(folded))
	if len(result.NotTested) > 0 {
		t.prose(0, text.Muted(notTested(result)))
	}
	return t.lines
}

// withoutRepeats returns the report with a pointer in place of each verdict's reason that a cause has told.
func withoutRepeats(report *check.Report, causes []check.Finding) *check.Report {
	shorter := *report
	shorter.Clients = slices.Clone(report.Clients)
	for i, verdict := range shorter.Clients {
		told := func(f check.Finding) bool { return strings.HasPrefix(f.Message, verdict.Why) }
		if verdict.Why != "" && slices.ContainsFunc(causes, told) {
			shorter.Clients[i].Why = "as above"
		}
	}
	return &shorter
}

func isNote(f check.Finding) bool { return f.Severity == check.Note }

func notTested(result *probe.Result) string {
	return "Not tested: " + strings.Join(result.NotTested, ", ") + "."
}

func (t *telling) add(lines ...text.Line) { t.lines = append(t.lines, lines...) }

// prose adds a line whose continuations stand further in than its start.
func (t *telling) prose(indent int, line text.Line) {
	const hanging = 2
	lines := []text.Line{line}
	if t.Wrap && indent+line.Width() > t.Width {
		lines = line.Wrap(t.Width - indent - hanging)
	}
	t.add(text.Join(text.Space(indent), lines[0]))
	t.add(text.Indent(indent+hanging, lines[1:]...)...)
}

// caption leaves out the usual end of the card's address if the line would be too wide with it.
func (t *telling) caption(card *analysis.Analysis) text.Line {
	if whole := card.Caption(); whole.Width() <= t.Width {
		return whole
	}
	return text.Join(text.Plain(strings.TrimSuffix(card.Name, model.WellKnown)), card.Description()).Shed(t.Width, 1)
}

// findings tells each finding once, with what the server said and the fix.
func (t *telling) findings(all []check.Finding) {
	for _, group := range findings.Groups(all) {
		f := group[0]
		t.prose(0, text.Join(findings.Headline(f), text.Muted(" ["+f.Rule+"]")))
		fix := text.Join(text.Accent("fix: "), text.Plain(f.Fix))
		if strings.Contains(f.Fix, "cardscope ") { // a command must stay on one line to be copied
			t.add(text.Indent(2, fix)...)
		} else {
			t.prose(2, fix)
		}
		if f.JSON != "" {
			t.add(text.Indent(7, text.Good(f.JSON))...)
		}
		if f.Said != "" {
			t.prose(2, findings.Said(f))
		}
		if len(f.Clients()) > 0 && t.Verbose {
			t.prose(2, text.Muted("clients: "+findings.ClientNames(f.Clients())))
		}
		if place := findings.Place(f); place != "" && (t.Verbose || !concernsDeployment(*f)) {
			if len(group) > 1 {
				place += ", and " + phrase.Count(len(group)-1, "more place")
			}
			t.prose(2, text.Muted("in the card: "+place))
		}
		t.add(nil)
	}
}

func (t *telling) interfaces() {
	const mostRows = 4
	shown := t.Interfaces
	if len(shown) == 0 {
		return
	}
	if len(shown) > mostRows && !t.Verbose {
		shown = shown[:mostRows-1]
	}
	book := interfaceAddresses(t.Survey.Trail, t.Interfaces)
	t.add(columnTitles)
	for _, i := range shown {
		t.add(interfaceRow(i, "", book, t.Width))
	}
	if more := len(t.Interfaces) - len(shown); more > 0 {
		t.add(text.Muted(fmt.Sprintf("and %d more interfaces, which --verbose lists", more)))
	}
}

// tally counts the findings, and names the rules of the notes that are not told in full.
func (t *telling) tally(folded []check.Finding) text.Line {
	line := findings.Tally(t.Report.Count)
	if len(folded) == 0 {
		return line
	}
	var rules []string
	for _, f := range folded {
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	hint := text.Muted(" (--verbose)")
	names := text.Muted(": " + strings.Join(rules, ", "))
	return text.Join(line, names.Clip(t.Width-line.Width()-hint.Width()), hint)
}

func (t *telling) paths() {
	table := newPathTable(t.Result)
	t.add(pathsHeading(t.Survey.Trail), text.Join(text.Space(2), table.titles(t.Width-2)))
	for index := range t.Paths {
		t.add(text.Join(text.Space(2), table.row(index, t.Width-2)))
	}
}

func (t *telling) trail() {
	trail := t.Survey.Trail
	t.add(nil, trailHeading(trail))
	for _, a := range trail.Attempts {
		t.add(text.Join(text.Space(2), attemptRow(a, trail), text.Muted(" · "+took(a.Elapsed))))
		if a == trail.Found || len(a.Redirects) > 0 {
			t.add(text.Indent(8, attemptDetail(a)[1:]...)...)
		}
	}
	for _, lookup := range t.Survey.Lookups {
		t.add(text.Join(text.Space(2), lookupRow(lookup)))
	}
}

// answers gives the reason for each cell of the interfaces' table, and its request unless the requests list that too.
func (t *telling) answers() {
	for _, i := range t.Interfaces {
		t.add(nil, text.Strong(i.Binding+" "+i.Shown))
		if i.Skip != "" {
			t.add(text.Warn("  It was not asked: " + i.Skip + "."))
			continue
		}
		for _, a := range i.Answers {
			t.add(text.Join(text.Space(2), reason(i, a)))
			if !slices.ContainsFunc(t.Exchanges, func(e *probe.Exchange) bool { return e.Command == a.Command }) {
				t.add(text.Indent(2, answerLines(a)...)...)
			}
		}
	}
}

func (t *telling) requests() {
	for _, e := range t.Exchanges {
		t.add(nil)
		t.add(exchangeLines(e)...)
	}
}

func pathsHeading(trail *model.Trail) text.Line {
	return text.Join(text.Strong("Each client's path"), text.Muted(" · ~ is "+model.WellKnown[1:]+" · "+originOf(trail)))
}

func trailHeading(trail *model.Trail) text.Line {
	return text.Join(text.Strong("How the card was found"), text.Muted(", from "+trail.Typed))
}
