package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/patch"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// A fixer is one run of the fix command.
type fixer struct {
	*session
	inPlace bool
	options fix.Options
	folder  patch.Folder // where the diff applies

	report   report.FixWriter
	totals   report.FixTotals
	failures []error
	skipped  int // the files in folders that hold no card
}

// fix returns the command that repairs cards.
func (s *session) fix() *cobra.Command {
	f := fixer{session: s}
	command := &cobra.Command{
		Use:   "fix SOURCE...",
		Short: "Repair cards, changing only the bytes that each fix needs",
		Long: `Repair cards, changing only the bytes that each fix needs.

The command prints a diff that git apply takes. On stderr it says what the diff
fixes, which clients can then use the card, and what is left to fix.
A folder stands for the cards under it.

A card inside JSON or JSON Lines is edited where it stands. YAML is never edited:
its fixes are listed with their lines, and -o card prints the fixed card as JSON.

Without --unsafe, only safe fixes are made. A fix is safe if it has one possible
meaning, no client does worse, no version is made up, the authentication stays
as it was meant, and no signature is voided.

Exit 1 means that there is something to fix, and --in-place was not given.
Exit 2 means that a source could not be loaded, fixed or written.`,
		Example: `  cardscope fix example:messy
  cardscope fix card.json --in-place
  cardscope fix example:messy --unsafe -o markdown
  cardscope fix example:messy --only wrong-type,snake-case -o json`,
		Args: s.orPipedCard(arguments(1, noLimit, "one source or more")),
		RunE: func(command *cobra.Command, sources []string) error {
			if command.Flags().Changed("only") && len(f.options.Only) == 0 {
				return &model.Error{
					Message: "--only names no rule",
					Hint:    "leave it out to fix the findings of every rule",
				}
			}
			if err := knownRules("--only", f.options.Only); err != nil {
				return err
			}
			if f.output == "card" {
				return f.printFixedCard(command, orStdin(sources))
			}
			return f.run(command.Context(), orStdin(sources))
		},
	}
	set := command.Flags()
	set.BoolVar(&f.inPlace, "in-place", false, "write the fixes to the files, each whole or not at all")
	set.BoolVar(&f.options.Unsafe, "unsafe", false, "also apply the fixes that are likely, but not certain")
	set.StringSliceVar(&f.options.Only, "only", nil, "fix only the findings of these `rules`; may be repeated")
	complete(command, "only", ruleNames)
	const outputUsage = "the format of the result (default diff; with --in-place, a report in words)"
	addChoice(command, &s.output, "output", "o", outputUsage, "diff", "markdown", "json", "card")
	s.addSource(command)
	return command
}

// printFixedCard prints one card with its fixes, and without any container.
func (f *fixer) printFixedCard(command *cobra.Command, sources []string) error {
	if len(sources) > 1 || f.inPlace {
		return usage(command, "-o card prints one card, so it takes one source and no --in-place")
	}
	options, _, err := f.loadOptions(sources...)
	if err != nil {
		return err
	}
	source, err := load.Card(command.Context(), sources[0], options)
	if err != nil {
		return err
	}
	f.mention(source)
	f.options.Trail = source.Trail
	f.options.Apart = true
	result, err := fix.Card(command.Context(), source.Card, f.options)
	if err != nil {
		return about(source.Name, err)
	}
	card := decode.Print(result.Card, result.Card.Doc)
	if err := f.deliver(command.Context(), "", source, card, false); err != nil {
		return err
	}
	f.warnOfSecret(source.Name, "the output", string(card))
	fixed := report.NewFixed(source.Name, source.Card, result, f.options.Only)
	fixed.Written = true
	f.err().FixText().Card(fixed)
	f.flush()
	return nil
}

// A repaired input has its fixes applied in memory.
type repaired struct {
	file     *fleet.FixedFile
	inFolder bool
}

// run fixes the cards of all sources, and reports on each.
func (f *fixer) run(ctx context.Context, given []string) error {
	options, _, err := f.loadOptions(given...)
	if err != nil {
		return err
	}
	if f.output == "" && !f.inPlace {
		f.output = "diff"
	}
	var sources []fleet.Source
	sources, f.failures = f.expand(given)
	inputs := byInput(sources)
	if f.output == "diff" {
		if f.folder, err = patch.FolderFor(inputs.files); err != nil {
			return err
		}
	}
	f.report = f.writer()
	work := func(first fleet.Source) repaired {
		file := fleet.FixFile(ctx, inputs.load(ctx, first, options), f.options)
		return repaired{file: file, inFolder: first.InFolder}
	}
	use := func(input repaired) {
		source := input.file.Source
		switch {
		case len(input.file.Cards) == 0:
			f.skipped++
		case input.inFolder && source != nil && source.Card.Wire != nil:
			f.warn(source.Name + ": it is protobuf, so it was skipped")
		default:
			f.finish(ctx, input.file)
		}
	}
	eachSource(ctx, f.session, fleet.Distinct(inputs.firsts), work, use)
	if f.skipped == len(inputs.firsts) && f.skipped > 0 {
		f.record(noCardIn(given))
	} else if f.skipped > 0 {
		f.warn("skipped " + phrase.Count(f.skipped, "file") + " with no card")
	}
	f.report.End(f.totals, f.failures)
	if f.output == "diff" && !f.inPlace && f.totals.Changed() && !f.folder.IsWorking {
		f.warn("a file is outside the working folder, so apply the diff in " + f.folder.Path)
	}
	f.flush()
	return nil
}

// finish writes the changes of one input, and gives the account of each of its cards.
func (f *fixer) finish(ctx context.Context, file *fleet.FixedFile) {
	if err := f.writeChanges(ctx, file); err != nil {
		f.record(about(inputName(file.Source), err))
		return
	}
	for _, card := range file.Cards {
		if card.Err != nil {
			f.record(card.Err)
			continue
		}
		fixed := report.NewFixed(card.Name, card.Source.Card, card.Result, f.options.Only)
		fixed.Written = f.inPlace && card.Changed()
		fixed.ByHand = card.Stranded()
		f.blame(fixed.Changed() && !fixed.Written)
		f.totals.Add(fixed)
		f.report.Card(fixed)
		f.flush() // the account follows its diff
	}
	if i := slices.IndexFunc(file.Cards, fleet.FixedCard.Stranded); i >= 0 {
		f.tellStranded(file.Cards[i])
	}
}

// tellStranded says that a card's fixes cannot be written. That is a failure only if writing was asked for.
func (f *fixer) tellStranded(card fleet.FixedCard) {
	failure := fix.NotInPlace(card.Source.Card, card.Name)
	if f.inPlace {
		f.record(failure)
		return
	}
	f.warn(card.Name + ": " + failure.Message + "; " + failure.Hint)
}

// record prints a failure, and keeps it for the report.
func (f *fixer) record(failure error) {
	f.failures = append(f.failures, failure)
	f.fail(failure)
}

// writer returns what prints the report. Beside a diff, the report goes to stderr.
func (f *fixer) writer() report.FixWriter {
	switch f.output {
	case "diff":
		return f.err().FixText()
	case "markdown":
		return f.out().FixMarkdown()
	case "json":
		return f.out().FixJSON()
	}
	return f.out().FixText()
}
