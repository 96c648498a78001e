package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// ProbeText prints the sentence on a probe, its findings, and the table of Clients. Verbose adds every request.
func (p *Printer) ProbeText(card *analysis.Analysis, result *probe.Result, verbose bool) {
	const longestAnswer = 300
	report := result.Report
	p.Lines(view.Title(card, p.Width))
	p.Summary(view.Verdict(report, nil))
	if answer := firstAnswer(result.Trail); answer != "" {
		p.Prose(text.Labelled("the agent answered", phrase.Shorten(answer, longestAnswer)))
	}
	shown, idle := causesFirst(report, verbose)
	for _, group := range view.Groups(shown) {
		f := group[0]
		p.Lines(nil)
		p.Prose(text.Join(view.Headline(f), text.Muted(" ["+f.Rule+"]")))
		for _, line := range text.Indent(2, view.Advice(f)...) {
			if strings.Contains(line.String(), "cardscope ") { // A command must stay on one line to be copied.
				p.Lines(line)
			} else {
				p.Prose(line)
			}
		}
		if place := view.Place(f); f.Path != "" {
			p.Prose(text.Muted("  in the card: " + place))
		}
	}
	p.All(table.Print(view.Clients{Report: report, Trail: result.Trail, Unfolded: verbose}.Table(), p.Width))
	if verbose {
		for _, exchange := range result.Trail.Exchanges {
			p.Lines(append(view.Exchange(exchange), nil)...)
		}
	}
	p.foldedNotes(idle)
	if len(result.NotTested) > 0 { // Nobody should take the result for a full test.
		p.Prose(text.Muted("Not tested: " + strings.Join(result.NotTested, ", ") + "."))
	}
	if !report.Sent() && len(result.Destinations()) > 0 {
		source := model.ShellWord(load.Name(card.Source))
		command := "cardscope probe " + source + " --send " + model.ShellWord(result.SampleMessage())
		p.Lines(text.Join(text.Plain("To see whether it works, send it a message: "), text.Accent(command)))
	}
}

func firstAnswer(trail *model.Trail) string {
	for _, exchange := range trail.Exchanges {
		if exchange.Heard != nil && exchange.Heard.Answer != "" {
			return strings.Join(strings.Fields(exchange.Heard.Answer), " ")
		}
	}
	return ""
}

// causesFirst returns the findings to print. Among those of one severity, the ones that decide a counted client's
// outcome come first. Unless all are wanted, the other notes that ask for no change are set apart.
func causesFirst(report *check.Report, all bool) (shown, idle []check.Finding) {
	deciding := map[*check.Finding]bool{}
	for _, result := range report.SDKs {
		if result.Counted() && !result.Best().Outcome.Through() {
			deciding[report.Cause(result)] = true
		}
	}
	var others []check.Finding
	for i, f := range report.Findings {
		switch {
		case deciding[&report.Findings[i]]:
			shown = append(shown, f)
		case f.Idle && !all:
			idle = append(idle, f)
		default:
			others = append(others, f)
		}
	}
	shown = append(shown, others...)
	slices.SortStableFunc(shown, func(a, b check.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return shown, idle
}
