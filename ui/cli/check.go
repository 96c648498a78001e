package cli

import (
	"context"
	"errors"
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

func (s *session) check() *cobra.Command {
	var g gate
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
		RunE: func(command *cobra.Command, sources []string) error {
			if err := g.parse(); err != nil {
				return err
			}
			return s.runCheck(command.Context(), orStdin(sources), g)
		},
	}
	addGate(command, &g)
	s.addOutput(command, "json", "sarif")
	s.addSource(command)
	return command
}

// An outcome is one source checked, or why it could not be loaded.
type outcome struct {
	report.Checked
	err error
}

func (g *gate) judge(ctx context.Context, source string, options load.Options) outcome {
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
	g.dropIgnored(checked.Report)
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
	count := func(severity check.Severity) int { return counts[severity] }
	summary := text.Join(text.Plain(model.Count(cards, "card")+": "), findings.Tally(count))
	if len(failures) > 0 {
		summary = text.Join(summary, text.Bad("; "+model.Count(len(failures), "source")+" could not be loaded"))
	}
	writer.End(summary, failures)
	s.blame(g.stops(count))
	return nil
}
