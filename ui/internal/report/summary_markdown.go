package report

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// SummaryMarkdown returns the writer of the overview for a pull request or a job summary.
func (p *Printer) SummaryMarkdown() CheckWriter { return &summaryMarkdown{Printer: p} }

type summaryMarkdown struct {
	*Printer
	gated []string // the first errors and warnings that count for the exit code, as items of a list
}

func (w *summaryMarkdown) Card(c Checked) {
	for _, f := range c.Report.Findings {
		if f.Severity > check.Note && len(w.gated) < mostListed {
			place := markdownCode(text.Place(c.Source, f.Position))
			item := fmt.Sprintf("- %s **%s** at %s: %s", f.Severity, f.Rule, place, markdownText(f.Message))
			w.gated = append(w.gated, item)
		}
	}
}

func (w *summaryMarkdown) End(t Totals) {
	w.markdown("# Agent Cards", "", t.headline().String()+".")
	if command, rest := t.advice(); command != "" {
		w.markdown("", codeSpan(command)+rest+".")
	}
	for _, sentence := range t.blindSpots(mostListed, markdownCode) {
		w.markdown("", sentence)
	}
	if t.Baseline != nil {
		w.baseline(t)
	}
	if t.Cards > 0 {
		w.markdown("", "Layouts: "+t.layoutCounts()+".")
		w.clients(t)
		w.commonest(t)
		w.worst(t)
	}
	if len(t.Failures) > 0 {
		w.markdown("")
		w.markdownFailures(t.Failures)
	}
}

func (w *summaryMarkdown) heading(title string) { w.markdown("", "## "+title, "") }

// row prints a row of a table, in which a bar ends a cell even inside code.
func (w *summaryMarkdown) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	w.markdown("| " + strings.Join(cells, " | ") + " |")
}

func (w *summaryMarkdown) baseline(t Totals) {
	counts := t.baselineLines()[0].String()
	w.markdown("", strings.ToUpper(counts[:1])+counts[1:]+".")
	if len(w.gated) > 0 {
		w.markdown("")
		w.markdown(w.gated...)
		w.andMore(t.Gated(check.Error) + t.Gated(check.Warning) - len(w.gated))
	}
	if len(t.Baseline.Unneeded) == 0 {
		return
	}
	w.markdown("", markdownText(unneededSentence(len(t.Baseline.Unneeded))), "")
	shown, more := firstOf(t.Baseline.Unneeded, mostListed)
	for _, entry := range shown {
		w.markdown("- " + markdownCode(cardOf(entry)) + ": " + markdownCode(strings.TrimSpace(entry.Rule+" "+entry.At)))
	}
	w.andMore(more)
}

func (w *summaryMarkdown) andMore(count int) {
	if count > 0 {
		w.markdown(fmt.Sprintf("- and %d more", count))
	}
}

func (w *summaryMarkdown) clients(t Totals) {
	w.heading("Clients")
	w.markdown("| generation | work | degraded | fail |", "|---|--:|--:|--:|")
	for _, generation := range schema.Generations() {
		count := t.Verdicts[generation]
		w.markdown(fmt.Sprintf("| %s | %d | %d | %d |",
			generation, count[check.Works], count[check.Degraded], count[check.Fails]))
	}
	w.markdown("", "| client | cards that it can use | |", "|---|--:|---|")
	for _, generation := range schema.Generations() {
		for _, name := range currentClients(generation) {
			usable := t.Usable[name]
			share := bar(usable, t.Cards).String()
			w.row(name, fmt.Sprintf("%d of %d", usable, t.Cards), codeSpan(share))
		}
	}
}

func (w *summaryMarkdown) commonest(t Totals) {
	shown, _ := firstOf(t.Commonest(), 10)
	if len(shown) == 0 {
		return
	}
	w.heading("Commonest findings")
	w.markdown("| rule | severity | cards | meaning |", "|---|---|--:|---|")
	for _, rule := range shown {
		meaning := markdownText(view.Gist(rule.Rule))
		w.row(codeSpan(rule.Rule), rule.Severity.String(), fmt.Sprint(rule.Cards), meaning)
	}
}

func (w *summaryMarkdown) worst(t Totals) {
	if len(t.Worst) == 0 {
		return
	}
	w.heading("Worst cards")
	for _, row := range t.Worst {
		w.markdown("- " + markdownCode(row.Name) + ": " + markdownText(row.Worst))
	}
}
