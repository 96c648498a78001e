package cli

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/patch"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// A rewriter is one run of a command that edits many cards: it prints a diff of their files, or writes them.
type rewriter struct {
	*session
	inPlace   bool
	edit      fleet.Editor
	writer    func(*report.Printer) report.EditWriter
	isAtFault func(fleet.EditedCard) bool // the card gives exit 1

	folder   patch.Folder // where the diff applies
	report   report.EditWriter
	failures []error
	changed  bool
	skipped  int // the files in folders that hold no card
}

// An editedInput has its edits applied in memory.
type editedInput struct {
	file     *fleet.EditedFile
	inFolder bool
}

// rewrite edits the cards of all sources, and reports on them. Beside a diff, the report goes to stderr.
func (r *rewriter) rewrite(ctx context.Context, given []string) error {
	options, _, err := r.loadOptions(given...)
	if err != nil {
		return err
	}
	if r.output == "" && !r.inPlace {
		r.output = "diff"
	}
	var sources []fleet.Source
	sources, r.failures = r.expand(given)
	inputs := byInput(sources)
	printer := r.out()
	if r.output == "diff" {
		printer = r.err()
		if r.folder, err = patch.FolderFor(inputs.files); err != nil {
			return err
		}
	}
	r.report = r.writer(printer)

	work := func(first fleet.Source) editedInput {
		file := fleet.EditFile(ctx, inputs.load(ctx, first, options), r.edit)
		return editedInput{file: file, inFolder: first.InFolder}
	}
	use := func(input editedInput) {
		switch cards := input.file.Cards; {
		case len(cards) == 0:
			r.skipped++
		case input.inFolder && cards[0].Err != nil && cards[0].Source != nil && cards[0].Source.Card.Wire != nil:
			r.warn(cards[0].Name + ": it is protobuf, so it was skipped")
		default:
			r.finish(ctx, input.file)
		}
	}
	eachSource(ctx, r.session, fleet.Distinct(inputs.firsts), work, use)

	if r.skipped == len(inputs.firsts) && r.skipped > 0 {
		r.record(noCardIn(given))
	} else if r.skipped > 0 {
		r.warn("skipped " + phrase.Count(r.skipped, "file") + " with no card")
	}
	r.report.End(r.failures)
	if r.output == "diff" && !r.inPlace && r.changed && !r.folder.IsWorking {
		r.warn("a file is outside the working folder, so apply the diff in " + r.folder.Path)
	}
	r.flush()
	return nil
}

// finish writes the changes of one input, and gives the account of each of its cards.
func (r *rewriter) finish(ctx context.Context, file *fleet.EditedFile) {
	if err := r.writeChanges(ctx, file); err != nil {
		r.record(about(inputName(file.Source), err))
		return
	}
	r.changed = r.changed || file.New != nil
	for _, card := range file.Cards {
		if card.Err != nil {
			r.record(card.Err)
			continue
		}
		r.blame(r.isAtFault(card))
		r.report.Card(card, r.inPlace && card.Change != nil)
	}
	r.flush() // The account follows its diff.
	isStranded := func(card fleet.EditedCard) bool { return card.Stranded }
	if i := slices.IndexFunc(file.Cards, isStranded); i >= 0 {
		r.tellStranded(file.Cards[i])
	}
}

// tellStranded says that a card's fixes cannot be written. That is a failure only if writing was asked for.
func (r *rewriter) tellStranded(card fleet.EditedCard) {
	failure := fix.NotInPlace(card.Source.Card, card.Name)
	if r.inPlace {
		r.record(failure)
		return
	}
	r.warn(card.Name + ": " + failure.Message + "; " + failure.Hint)
}

// record prints a failure, and keeps it for the report.
func (r *rewriter) record(failure error) {
	r.failures = append(r.failures, failure)
	r.fail(failure)
}
