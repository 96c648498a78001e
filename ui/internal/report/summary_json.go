package report

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
)

type summaryJSON struct {
	Cards    int                                         `json:"cards"`
	Skipped  int                                         `json:"skipped"`
	Layouts  map[model.Layout]int                        `json:"layouts"`
	Verdicts map[schema.Generation]map[check.Verdict]int `json:"verdicts"`
	Usable   map[clientName]int                          `json:"usable"`
	Rules    []ruleTotalJSON                             `json:"rules"`
	Mendable mendableJSON                                `json:"mendable"`
	Unread   []string                                    `json:"unread"`
	Errors   []sourceErrorJSON                           `json:"errors"`
	Baseline *baselineJSON                               `json:"baseline,omitzero"`
}

type ruleTotalJSON struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Cards    int    `json:"cards"`
	Findings int    `json:"findings"`
}

type mendableJSON struct {
	Safe       int  `json:"safe"`
	Unsafe     int  `json:"unsafe"`
	Cards      int  `json:"cards"`
	IsEstimate bool `json:"estimate"`
}

type baselineJSON struct {
	Known    int              `json:"known"`
	New      int              `json:"new"`
	Unneeded []baseline.Entry `json:"unneeded"`
}

func baselineOf(use *BaselineUse) *baselineJSON {
	if use == nil {
		return nil
	}
	out := &baselineJSON{Known: use.Known, Unneeded: use.Unneeded}
	for _, count := range use.New {
		out.New += count
	}
	return out
}

// SummaryJSON returns the writer of the overview for programs.
func (p *Printer) SummaryJSON() CheckWriter { return summaryForPrograms{p} }

type summaryForPrograms struct{ *Printer }

func (summaryForPrograms) Card(Checked) {}

func (w summaryForPrograms) End(t Totals) {
	out := summaryJSON{
		Cards:    t.Cards,
		Skipped:  t.Skipped,
		Layouts:  map[model.Layout]int{},
		Verdicts: map[schema.Generation]map[check.Verdict]int{},
		Usable:   map[clientName]int{},
		Mendable: mendableJSON{Safe: t.Fixes.Safe, Unsafe: t.Fixes.Unsafe, Cards: t.Fixable},
		Unread:   t.Unread,
		Errors:   errorsOf(t.Failures),
		Baseline: baselineOf(t.Baseline),
	}
	for _, layout := range layouts {
		out.Layouts[layout] = t.Layouts[layout]
	}
	for generation, counts := range t.Verdicts {
		out.Verdicts[generation] = map[check.Verdict]int{}
		for _, verdict := range []check.Verdict{check.Works, check.Degraded, check.Fails} {
			out.Verdicts[generation][verdict] = counts[verdict]
		}
		for _, name := range currentClients(generation) {
			out.Usable[clientName(name)] = t.Usable[name]
		}
	}
	for _, rule := range t.Commonest() {
		out.Rules = append(out.Rules, ruleTotalJSON{
			Rule:     rule.Rule,
			Severity: rule.Severity.String(),
			Cards:    rule.Cards,
			Findings: rule.Findings,
		})
	}
	printJSON(w.Printer, out)
}
