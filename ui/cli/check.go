package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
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

// A judged source is one that was checked.
type judged struct {
	report.Checked
	mendable mendable
}

// judge checks one of a number of cards, and takes from the card what the output will need.
func (s *session) judge(ctx context.Context, source string, options load.Options, g gate, cards int) (judged, error) {
	options.BothWays = true // several 1.0 clients send no A2A-Version
	result, err := load.Card(ctx, source, options)
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Blame == model.BlameInput {
		return judgeUnreadable(source, failure, g), nil
	}
	if err != nil {
		return judged{}, err
	}
	input := study.New(result, schema.DefaultPair()).Input()
	input.For = g.served.generations
	input.ForClients = g.served.clients
	card := judged{Checked: report.Checked{
		Source:  result.Name,
		IsFile:  result.File != "",
		Layout:  result.Card.Layout,
		Notices: study.NoticesBesideFindings(result),
		Report:  check.Card(input),
	}}
	g.dropIgnored(card.Report)
	switch s.output {
	case "json":
	case "sarif":
		if card.IsFile {
			card.Replacements = report.ReplacementsFor(result.Card, card.Report)
		}
	default:
		card.mendable = countMendable(ctx, result, card.Report.Findings, cards)
		if isTerminal(os.Stdout) {
			card.Excerpts = findings.ExcerptsFor(result.Card, card.Report.Findings, s.out().Width)
		}
	}
	return card, nil
}

func judgeUnreadable(source string, failure *model.Error, g gate) judged {
	checked := report.Checked{
		Source: failure.Source,
		IsFile: load.Host(source) == "",
		Layout: model.LayoutUnknown,
		Report: check.Unreadable(failure),
	}
	if isTerminal(os.Stdout) {
		checked.Excerpts = findings.Excerpts{failure.Position: text.Excerpt(failure.Excerpt, failure.Caret)}
	}
	g.dropIgnored(checked.Report)
	return judged{Checked: checked}
}

func (s *session) runCheck(ctx context.Context, given []string, g gate) error {
	options, _, err := s.loadOptions(given...)
	if err != nil {
		return err
	}
	sources, failures := s.expand(given)
	writer := s.out().CheckText()
	switch s.output {
	case "json":
		writer = s.out().CheckJSON()
	case "sarif":
		writer = s.out().CheckSARIF(currentVersion())
	}
	counts := map[check.Severity]int{}
	cards := 0
	var canBeMended mendable
	work := func(source fleet.Source) (judged, error) {
		return s.judge(ctx, source.Address, options, g, len(sources))
	}
	use := func(card judged) error {
		cards++
		writer.Card(card.Checked)
		for _, f := range card.Report.Findings {
			counts[f.Severity]++
		}
		canBeMended.add(card.mendable)
		return nil
	}
	failures = append(failures, eachSource(s, sources, work, use)...)
	count := func(severity check.Severity) int { return counts[severity] }
	summary := text.Join(text.Plain(model.Count(cards, "card")+": "), findings.Tally(count))
	if len(failures) > 0 {
		summary = text.Join(summary, text.Bad("; "+model.Count(len(failures), "source")+" could not be loaded"))
	}
	writer.End(append([]text.Line{summary}, canBeMended.advice()...), failures)
	s.blame(g.stops(count))
	return nil
}
