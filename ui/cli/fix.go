package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// A fixer is one run of the fix command.
type fixer struct {
	rewriter
	options fix.Options
}

// fix returns the command that repairs cards.
func (s *session) fix() *cobra.Command {
	f := fixer{rewriter: rewriter{session: s}}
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
	s.addExclude(command)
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
	fixed := fleet.EditedCard{Name: source.Name, Source: source, Edit: fleet.Edit{Fixes: result}}
	f.err().Fixes("text", f.options.Only).Card(fixed, true)
	f.flush()
	return nil
}

// run fixes the cards of all sources. A fix that is not written gives exit 1.
func (f *fixer) run(ctx context.Context, given []string) error {
	f.edit = fleet.Fixing(f.options)
	f.writer = func(p *report.Printer) report.EditWriter { return p.Fixes(f.output, f.options.Only) }
	f.isAtFault = func(card fleet.EditedCard) bool { return card.Stranded || card.Change != nil && !f.inPlace }
	return f.rewrite(ctx, given)
}
