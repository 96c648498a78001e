package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/patch"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A fixer is one run of the fix command.
type fixer struct {
	*session
	inPlace bool
	options fix.Options
	folder  patch.Folder // where the diff applies
}

func (s *session) fix() *cobra.Command {
	f := fixer{session: s}
	command := &cobra.Command{
		Use:   "fix SOURCE...",
		Short: "Repair cards, changing only the bytes that each fix needs",
		Long: `Repair cards, changing only the bytes that each fix needs.

It prints a diff that git apply takes. On stderr it says what the diff fixes, which
clients that gains, and what is left. A folder stands for the .json files under it.

A fix is safe if it has one possible meaning, no client does worse, no version is
made up, the authentication stays as it was meant, and no signature is voided.

Exit 1 means that there is something to fix, and --in-place was not given;
2 means that a source could not be loaded, fixed or written.`,
		Example: `  cardscope fix example:messy
  cardscope fix card.json --in-place
  cardscope fix example:messy --unsafe -o markdown
  cardscope fix example:messy --only wrong-type,snake-case -o json`,
		Args: s.orPipedCard(arguments(1, -1, "one source or more")),
		RunE: func(command *cobra.Command, sources []string) error {
			if command.Flags().Changed("only") && len(f.options.Only) == 0 {
				return &model.Error{Message: "--only names no rule", Hint: "leave it out to fix the findings of every rule"}
			}
			if err := knownRules("--only", f.options.Only); err != nil {
				return err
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
	addChoice(command, &s.output, "output", "o", outputUsage, "diff", "markdown", "json")
	s.addSource(command)
	return command
}

// A repaired card is a source with its fixes applied in memory.
type repaired struct {
	source  *load.Result
	result  *fix.Result
	skipped string // why a file that was found in a folder has no result
}

func (f *fixer) run(ctx context.Context, given []string) error {
	options, _, err := f.loadOptions(given...)
	if err != nil {
		return err
	}
	options.BothWays = true // as in check, so that both see the same findings
	if f.output == "" && !f.inPlace {
		f.output = "diff"
	}
	sources, failures := f.expand(given)
	if f.output == "diff" {
		if f.folder, err = patch.FolderFor(fleet.Addresses(sources)); err != nil {
			return err
		}
	}
	writer := f.writer()
	var totals report.FixTotals
	work := func(source fleet.Source) (repaired, error) {
		return f.repair(ctx, source.Address, options, !source.InFolder)
	}
	use := func(card repaired) error {
		if card.skipped != "" {
			f.warn(card.source.Name + ": " + card.skipped + ", so it was skipped")
			return nil
		}
		fixed := report.NewFixed(card.source.Name, card.source.Card, card.result, f.options.Only)
		if fixed.Changed() {
			if err := f.handOver(ctx, card); err != nil {
				return about(card.source.Name, err)
			}
			fixed.Written = f.inPlace
			f.blame(!f.inPlace)
		}
		totals.Add(fixed)
		writer.Card(fixed)
		f.tell() // the account follows its diff
		return nil
	}
	failures = append(failures, eachSource(f.session, distinctFiles(sources), work, use)...)
	writer.End(totals, failures)
	if f.output == "diff" && !f.inPlace && totals.Changed() && !f.folder.IsWorking {
		f.warn("a file is outside the working folder, so apply the diff in " + f.folder.Path)
	}
	f.tell()
	return nil
}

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

func (f *fixer) repair(ctx context.Context, source string, options load.Options, isNamed bool) (repaired, error) {
	loaded, err := load.Card(ctx, source, options)
	switch {
	case err != nil:
		return repaired{}, err
	case loaded.Card.Wire != nil && !isNamed:
		return repaired{source: loaded, skipped: "it is protobuf"}, nil
	case f.inPlace && !isRegularFile(loaded.File):
		return repaired{}, &model.Error{
			Source:  loaded.Name,
			Message: "--in-place can change only a file",
			Hint:    "save the card to a file and fix that, or leave out --in-place and pipe the diff to patch FILE",
		}
	}
	fixing := f.options
	fixing.Trail = loaded.Trail
	result, err := fix.Card(ctx, loaded.Card, fixing)
	if err != nil {
		return repaired{}, about(loaded.Name, err)
	}
	if !isNamed && slices.ContainsFunc(result.Before.Findings, saysNotACard) {
		return repaired{source: loaded, skipped: "it is not an Agent Card"}, nil
	}
	return repaired{source: loaded, result: result}, nil
}

func saysNotACard(f check.Finding) bool { return f.Rule == "not-a-card" }

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// handOver writes a changed card to its file, prints its diff, or does both, as the flags ask.
func (f *fixer) handOver(ctx context.Context, card repaired) error {
	before := card.source.Card
	after := card.result.Card
	if !f.inPlace && f.output != "diff" {
		return nil
	}
	// The texts are searched, and not the bytes, which may be UTF-16.
	if err := text.RefuseCredential([]byte(before.Text.Content + after.Text.Content)); err != nil {
		return err
	}
	if f.inPlace {
		if err := f.writeFile(ctx, card.source.File, card.source, fix.Bytes(after)); err != nil {
			return err
		}
		f.warnOfSecret(card.source, "the file", after.Text.Content)
	}
	if f.output == "diff" {
		return f.printDiff(card.source, after)
	}
	return nil
}

func (f *fixer) printDiff(source *load.Result, after *model.Card) error {
	name, err := f.nameInDiff(source)
	if err != nil {
		return err
	}
	if isTerminal(os.Stdout) {
		f.out().Lines(patch.Preview(name, markedText(source.Card), markedText(after))...)
	} else {
		diff := patch.Unified(name, fix.Bytes(source.Card), fix.Bytes(after))
		f.out().Raw(diff)
		searched := string(diff)
		if source.Card.ByteOrderMark == "UTF-16" { // such a diff holds the whole file
			searched = source.Card.Text.Content
		}
		f.warnOfSecret(source, "the diff", searched)
	}
	f.tell()
	return nil
}

func (f *fixer) nameInDiff(source *load.Result) (string, error) {
	if !isRegularFile(source.File) {
		f.tell(text.Muted(source.Name + " is not a file. To apply the diff to your copy, pipe it to patch FILE."))
		return "agent-card.json", nil
	}
	return f.folder.Name(source.File)
}

// markedText is a card's text with any byte order mark, so that a preview shows the mark's removal.
func markedText(card *model.Card) string {
	if card.ByteOrderMark != "" {
		return "\ufeff" + card.Text.Content
	}
	return card.Text.Content
}

func (f *fixer) warnOfSecret(source *load.Result, holder, content string) {
	if model.AllSecrets.Mask(content) != content {
		f.warn(source.Name + ": " + holder + " holds a secret from one of the card's URLs, unmasked")
	}
}
