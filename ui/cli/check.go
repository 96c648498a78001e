package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// A checker is one run of check.
type checker struct {
	*session
	gate
	summary      bool
	verbose      bool
	baselineFile string
	recordFile   string

	accepted *baseline.Baseline // nil without --baseline
	today    *baseline.Baseline // nil without --write-baseline
	totals   report.Totals
}

// check returns the command that reports which clients can use each card.
func (s *session) check() *cobra.Command {
	c := &checker{session: s}
	command := &cobra.Command{
		Use:   "check SOURCE...",
		Short: "Say which clients can use each card, why not, and how to fix it",
		Long: `Say which clients can use each card, why not, and how to fix it.

A folder stands for the cards in the JSON, YAML and protobuf files under it.

--for names the clients that must be able to use the card, with commas between
them. It takes a generation (1.0 or 0.3), a client such as go-2.7.0, or all for
the ten current clients. The start of a name, such as python or go-2, means the
newest such client of each generation. It is an error if a named generation
fails, or if a named client does not get through with its authentication.

Exit 1 means that a finding is at least as severe as --fail-on.
Exit 2 means that a source could not be loaded.`,
		Example: `  cardscope check example:looks-open
  cardscope check --for 1.0,0.3 --fail-on warning example:tide-dual
  cardscope check --for python,go-0.3 example:tide
  cardscope check --summary example:tide example:messy
  cardscope check -o sarif --ignore vendor-keys example:messy`,
		Args: s.orPipedCard(arguments(1, noLimit, "one source or more")),
		RunE: func(command *cobra.Command, sources []string) error {
			if err := c.validate(command); err != nil {
				return err
			}
			return c.run(command.Context(), orStdin(sources))
		},
	}
	addGate(command, &c.gate)
	set := command.Flags()
	set.BoolVar(&c.summary, "summary", false, "print one overview of all the cards")
	set.BoolVar(&c.verbose, "verbose", false, "also print the notes that ask for no change")
	set.StringVar(&c.baselineFile, "baseline", "", "leave out the known findings that this `file` records")
	set.StringVar(&c.recordFile, "write-baseline", "", "record today's findings in this `file`, for --baseline")
	s.addOutput(command, "json", "sarif", "markdown")
	s.addExclude(command)
	s.addSource(command)
	return command
}

// validate refuses flags that do not go together, and parses those of the gate.
func (c *checker) validate(command *cobra.Command) error {
	given := command.Flags().Changed
	switch {
	case given("baseline") && c.baselineFile == "", given("write-baseline") && toStdout(c.recordFile):
		return usage(command, "a baseline needs the name of a file")
	case given("baseline") && given("write-baseline"):
		return usage(command, "--baseline and --write-baseline do not go together")
	case c.summary && c.output == "sarif":
		return usage(command, "SARIF has no summary")
	}
	c.summary = c.summary || c.output == "markdown"
	return c.parse()
}

// runSummary stands in for the explorer's list where there is no terminal. As in show, findings do not fail it.
func (s *session) runSummary(ctx context.Context, given []string) error {
	c := &checker{session: s, summary: true}
	return c.report(ctx, given)
}

func (c *checker) run(ctx context.Context, given []string) (err error) {
	if c.recordFile != "" {
		return c.recordBaseline(ctx, given)
	}
	if c.baselineFile != "" {
		if c.accepted, err = baseline.Read(c.baselineFile); err != nil {
			return err
		}
		c.totals.Baseline = &report.BaselineUse{New: map[check.Severity]int{}}
	}
	if err := c.report(ctx, given); err != nil {
		return err
	}
	c.blame(c.stops(c.totals.Gated))
	return nil
}

// report checks and prints the cards of all sources.
func (c *checker) report(ctx context.Context, given []string) error {
	options, _, err := c.loadOptions(given...)
	if err != nil {
		return err
	}
	sources, failures := c.expand(given)
	if c.accepted != nil || c.today != nil || c.summary {
		sources = fleet.Distinct(sources) // or the faults of a file that is named twice would count twice
	}
	c.totals.Summary = fleet.NewSummary()
	c.totals.Failures = failures
	c.totals.InFolders = slices.ContainsFunc(given, fleet.IsFolder)
	writer := c.writer()
	work := func(source fleet.Source) checkedSource { return c.checkSource(ctx, source, options, len(sources)) }
	use := func(source checkedSource) {
		if source.skipped {
			c.countSkipped(source.address)
		}
		for card := range source.cards {
			if card.failure != nil {
				c.addFailure(card.failure)
			} else {
				writer.Card(c.countCard(card))
			}
		}
	}
	eachSource(ctx, c.session, sources, work, use)
	c.finish(given)
	writer.End(c.totals)
	return nil
}

func (c *checker) writer() report.CheckWriter {
	switch {
	case c.output == "markdown":
		return c.out().SummaryMarkdown()
	case c.output == "sarif":
		return c.out().CheckSARIF(currentVersion())
	case c.output == "json" && c.summary:
		return c.out().SummaryJSON()
	case c.output == "json":
		return c.out().CheckJSON()
	case c.summary || c.recordFile != "":
		return c.out().SummaryText(c.accepted != nil)
	}
	return c.out().CheckText(c.accepted != nil, c.verbose)
}

func (c *checker) countSkipped(file string) {
	c.totals.Skipped++
	if known := cmp.Or(c.accepted, c.today); known != nil {
		known.Saw(baseline.Card{Source: file, IsFile: true})
	}
}

func (c *checker) addFailure(err error) {
	c.totals.Failures = append(c.totals.Failures, err)
	c.fail(err)
}

// countCard adds a card to the totals, and returns it with the findings that are to be printed.
func (c *checker) countCard(card checkedCard) report.Checked {
	c.totals.Add(card.row)
	c.totals.FixesUntried = c.totals.FixesUntried || card.fixesUntried
	if c.today != nil {
		c.today.Record(card.Card, card.Report)
	}
	if c.accepted == nil {
		return card.Checked
	}
	fresh := card.Only(c.accepted.Excuse(card.Card, card.Report))
	for _, f := range fresh.Report.Findings {
		c.totals.Baseline.New[f.Severity]++
	}
	return fresh
}

// finish completes the totals once every source has been counted.
func (c *checker) finish(given []string) {
	if c.totals.Cards+len(c.totals.Failures) == 0 { // a gate that checks nothing must not pass
		c.addFailure(noCardIn(given))
	}
	if c.accepted != nil {
		c.totals.Baseline.Known = c.accepted.Known
		c.totals.Baseline.Unneeded = c.accepted.Unneeded(c.ignore)
	}
}
