package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A gate is what check lets through.
type gate struct {
	served audience
	failOn string
	ignore []string
}

func (s *session) check() *cobra.Command {
	var served []string
	g := gate{failOn: check.Error.String()}
	command := &cobra.Command{
		Use:   "check SOURCE...",
		Short: "Say which clients can use each card, why not, and how to fix it",
		Long: `Say which clients can use each card, why not, and how to fix it.

A folder stands for the .json and .binpb files under it.

--for takes generations and clients, with commas between them. It is an error if a
generation fails, or if a client does not get through with its authentication. The
start of a name, such as python or go-2, means the newest such client of each
generation, and all means the ten current clients.

Exit 1 means a finding at or above --fail-on; 2 means that a source could not be loaded.`,
		Example: `  cardscope check example:looks-open
  cardscope check --for 1.0,0.3 --fail-on warning example:tide-dual
  cardscope check --for python,go-0.3 example:tide
  cardscope check -o sarif --ignore vendor-keys example:messy`,
		Args: s.orPipedCard(arguments(1, -1, "one source or more")),
		RunE: func(command *cobra.Command, sources []string) (err error) {
			if g.served, err = parseAudience(served); err != nil {
				return err
			}
			if err := knownRules(g.ignore); err != nil {
				return err
			}
			return s.runCheck(command.Context(), orStdin(sources), g)
		},
	}
	addFor(command, &served)
	addChoice(command, &g.failOn, "fail-on", "", "the least severity that gives exit 1", check.Error.String(), check.Warning.String())
	command.Flags().StringSliceVar(&g.ignore, "ignore", nil, "leave out the findings of these `rules`; may be repeated")
	complete(command, "ignore", ruleNames)
	s.addOutput(command, "json", "sarif")
	s.addSource(command)
	return command
}

func ruleNames() (names []string) {
	for _, rule := range check.Rules() {
		names = append(names, rule.Name)
	}
	return names
}

func knownRules(names []string) error {
	for _, name := range names {
		if check.Lookup(name) != nil {
			continue
		}
		failure := &model.Error{Message: fmt.Sprintf("--ignore: no rule is called %q", name), Hint: "each finding ends with its rule's name in brackets"}
		if near := model.Similar(name, ruleNames()); len(near) > 0 {
			failure.Hint = "did you mean " + near[0] + "?"
		}
		return failure
	}
	return nil
}

// An outcome is one source checked, or why it could not be loaded.
type outcome struct {
	report.Checked
	err error
}

func (g gate) judge(ctx context.Context, source string, options load.Options) outcome {
	options.BothWays = true // several 1.0 clients send no A2A-Version
	result, err := load.Card(ctx, source, options)
	var checked report.Checked
	switch failure, ok := errors.AsType[*model.Error](err); {
	case ok && failure.Blame == model.BlameInput:
		checked = report.Checked{Source: failure.Source, IsFile: load.Host(source) == "", Layout: model.LayoutUnknown, Report: check.Unreadable(failure)}
	case err != nil:
		return outcome{err: err}
	default:
		input := study.New(result, schema.DefaultPair()).Input()
		input.For = g.served.generations
		input.ForClients = g.served.clients
		checked = report.Checked{Source: result.Name, IsFile: result.File != "", Layout: result.Card.Layout, Report: check.Card(input)}
		checked.Notices = study.NoticesBesideFindings(result)
	}
	checked.Report.Findings = slices.DeleteFunc(checked.Report.Findings, func(f check.Finding) bool { return slices.Contains(g.ignore, f.Rule) })
	return outcome{Checked: checked}
}

func (s *session) runCheck(ctx context.Context, given []string, g gate) error {
	options, _, err := s.loadOptions(given...)
	if err != nil {
		return err
	}
	sources, failures := expand(given)
	for _, err := range failures {
		s.fail(err)
	}
	if len(sources) > manyCards {
		collectRarely()
	}
	writer := s.out().CheckText()
	switch s.output {
	case "json":
		writer = s.out().CheckJSON()
	case "sarif":
		writer = s.out().CheckSARIF(currentVersion())
	}
	counts, cards := map[check.Severity]int{}, 0
	meter := progress{session: s, total: len(sources), ticks: time.Tick(400 * time.Millisecond)}
	for pending := range inOrder(sources, workersFor(given), func(source string) outcome { return g.judge(ctx, source, options) }) {
		result := meter.await(pending)
		if result.err != nil {
			failures = append(failures, result.err)
			s.fail(result.err)
			continue
		}
		cards++
		writer.Card(result.Checked)
		for _, f := range result.Report.Findings {
			counts[f.Severity]++
		}
	}
	summary := text.Join(text.Plain(model.Count(cards, "card")+": "), findings.Tally(func(severity check.Severity) int { return counts[severity] }))
	if len(failures) > 0 {
		summary = text.Join(summary, text.Bad("; "+model.Count(len(failures), "source")+" could not be loaded"))
	}
	writer.End(summary, failures)
	s.blame(counts[check.Error] > 0 || g.failOn == check.Warning.String() && counts[check.Warning] > 0)
	return nil
}
