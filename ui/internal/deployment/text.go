// Package deployment shows how each client fares with a live agent, on the Deployment screen and as text.
//
// Start with entries.go: a snapshot holds what is known at one moment, and becomes the screen's rows, section by
// section. run.go runs a probe in the background, and makes a new snapshot whenever a request ends. The tables that
// the screen shares with [Text] are in paths.go, interfaces.go and trail.go.
package deployment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Style says how a probe is printed.
type Style struct {
	Width   int
	Wrap    bool // break prose at the width; a pipe gets each message on one line, for grep
	Verbose bool
}

// A printer gathers the lines of the text about one probe.
type printer struct {
	*probe.Result
	Style
	lines []text.Line
}

// Text prints a whole probe: the causes, the verdicts, the interfaces, and at the end what was not tested.
func Text(card *analysis.Analysis, result *probe.Result, style Style) []text.Line {
	p := &printer{Result: result, Style: style}
	causes, remarks := causesOf(result.Report)
	var folded []check.Finding // the notes that ask for no change, which only --verbose prints in full
	if !style.Verbose {
		folded = slices.DeleteFunc(slices.Clone(remarks), func(f check.Finding) bool { return !f.Idle })
		remarks = slices.DeleteFunc(remarks, func(f check.Finding) bool { return f.Idle })
	}

	p.add(p.caption(card))
	if causes == nil {
		p.add(nil)
	}
	p.findings(causes)
	p.add(clients.Verdicts(withoutRepeats(result.Report, causes), result.Report.SDKs, style.Width)...)
	// With warnings alone, the text does without some blank lines so that it fits a small terminal.
	roomy := causes == nil || style.Verbose || result.Report.Count(check.Error) > 0
	if roomy {
		p.add(nil)
	}
	p.interfaces()
	if roomy || len(remarks) > 0 {
		p.add(nil)
	}
	p.findings(remarks)
	if style.Verbose {
		p.paths()
		p.trail()
		p.answers()
		p.requests()
		p.add(nil)
	}
	p.add(p.tally(folded))
	if len(result.NotTested) > 0 {
		p.prose(0, text.Muted(notTested(result)))
	}
	return p.lines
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

// notTested names what a probe never tries, so that nobody takes its result for a full test.
func notTested(result *probe.Result) string {
	return "Not tested: " + strings.Join(result.NotTested, ", ") + "."
}

func (p *printer) add(lines ...text.Line) { p.lines = append(p.lines, lines...) }

// prose adds a line whose continuations stand further in than its start.
func (p *printer) prose(indent int, line text.Line) {
	const hanging = 2
	lines := []text.Line{line}
	if p.Wrap && indent+line.Width() > p.Width {
		lines = line.Wrap(p.Width - indent - hanging)
	}
	p.add(text.Join(text.Space(indent), lines[0]))
	p.add(text.Indent(indent+hanging, lines[1:]...)...)
}

// caption leaves out the usual end of the card's address if the line would be too wide with it.
func (p *printer) caption(card *analysis.Analysis) text.Line {
	if whole := card.Caption(); whole.Width() <= p.Width {
		return whole
	}
	return text.Join(text.Plain(strings.TrimSuffix(card.Name, model.WellKnown)), card.Description()).Shed(p.Width, 1)
}

// findings tells each finding once, with what the server said and the fix.
func (p *printer) findings(all []check.Finding) {
	for _, group := range findings.Groups(all) {
		f := group[0]
		p.prose(0, text.Join(findings.Headline(f), text.Muted(" ["+f.Rule+"]")))
		fix := text.Join(text.Accent("fix: "), text.Plain(f.Fix))
		if strings.Contains(f.Fix, "cardscope ") { // a command must stay on one line to be copied
			p.add(text.Indent(2, fix)...)
		} else {
			p.prose(2, fix)
		}
		if f.JSON != "" {
			p.add(text.Indent(7, text.Good(f.JSON))...)
		}
		if f.Said != "" {
			p.prose(2, findings.Said(f))
		}
		if len(f.Clients) > 0 && p.Verbose {
			p.prose(2, text.Muted("clients: "+findings.ClientNames(f.Clients)))
		}
		if place := findings.Place(f); place != "" && (p.Verbose || !concernsDeployment(*f)) {
			if len(group) > 1 {
				place += ", and " + phrase.Count(len(group)-1, "more place")
			}
			p.prose(2, text.Muted("in the card: "+place))
		}
		p.add(nil)
	}
}

// interfaces adds the table of what each interface declares and speaks.
func (p *printer) interfaces() {
	const mostRows = 4
	shown := p.Trail.Interfaces
	if len(shown) == 0 {
		return
	}
	if len(shown) > mostRows && !p.Verbose {
		shown = shown[:mostRows-1]
	}
	addresses := interfaceShortener(p.Trail, p.Trail.Interfaces)
	p.add(columnTitles)
	for _, i := range shown {
		p.add(interfaceRow(i, "", addresses, p.Width))
	}
	if more := len(p.Trail.Interfaces) - len(shown); more > 0 {
		p.add(text.Muted(fmt.Sprintf("and %d more interfaces, which --verbose lists", more)))
	}
}

// tally counts the findings, and names the rules of the notes that are not told in full.
func (p *printer) tally(folded []check.Finding) text.Line {
	line := findings.Tally(p.Report.Count)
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
	return text.Join(line, names.Clip(p.Width-line.Width()-hint.Width()), hint)
}

// paths adds the table of the clients' paths.
func (p *printer) paths() {
	table := newPathTable(p.Result)
	p.add(pathsHeading(p.Trail), text.Join(text.Space(2), table.titles(p.Width-2)))
	for index := range p.Report.SDKs {
		p.add(text.Join(text.Space(2), table.row(index, p.Width-2)))
	}
}

// trail adds the requests that looked for the card.
func (p *printer) trail() {
	trail := p.Trail
	p.add(nil, trailHeading(trail))
	for _, a := range trail.Exchanges {
		if !a.AsksForCard() {
			continue
		}
		p.add(text.Join(text.Space(2), attemptRow(a, trail), text.Muted(" · "+took(a.Elapsed))))
		if a == trail.Found || len(a.Redirects) > 0 {
			p.add(text.Indent(8, attemptDetail(a)[1:]...)...)
		}
	}
}

// answers adds the reason for each cell of the interfaces' table.
// It adds the cell's request too, unless the list of all requests has that one.
func (p *printer) answers() {
	for _, i := range p.Trail.Interfaces {
		p.add(nil, text.Strong(i.Binding+" "+i.Shown))
		if i.Skip != "" {
			p.add(text.Warn("  It was not asked: " + i.Skip + "."))
			continue
		}
		for _, a := range i.Answers {
			p.add(text.Join(text.Space(2), reason(i, a)))
			if !slices.ContainsFunc(p.Trail.Exchanges, func(e *model.Exchange) bool { return e.Command == a.Command }) {
				p.add(text.Indent(2, answerLines(a)...)...)
			}
		}
	}
}

// requests adds every request of the probe, with its reply.
func (p *printer) requests() {
	for _, e := range p.Trail.Exchanges {
		p.add(nil)
		p.add(exchangeLines(e)...)
	}
}

// pathsHeading names the origin, which the addresses in the table leave out.
func pathsHeading(trail *model.Trail) text.Line {
	return text.Join(text.Strong("Each client's path"), text.Muted(", at "+originOf(trail)))
}

func trailHeading(trail *model.Trail) text.Line {
	return text.Join(text.Strong("How the card was found"), text.Muted(", from "+trail.Typed))
}
