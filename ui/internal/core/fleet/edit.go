package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// An Editor works out a change of one card, and writes nothing. [Fixing], [Answering] and [Converting] make one.
type Editor func(context.Context, *analysis.Analysis) (Edit, error)

// An Edit is what an editor makes of one card.
type Edit struct {
	// Change is what it does to the text of the whole input. It is nil if there is nothing that can be written.
	Change *model.Splice
	// Stranded says that the card has changes which cannot be written where it stands, as in YAML.
	Stranded bool
	// One of these says what happened. The positions in them are those of the input before the edit, except for
	// the fixes of a card that is a file of its own.
	Fixes   *fix.Result
	Account *Account

	encodedLike *model.Text // the new input gets the encoding of this text
}

// An EditedCard is one card of an input with its edit, or with the reason why it has none.
type EditedCard struct {
	Edit
	Name   string
	Source *load.Result // nil if the card did not load
	Err    error
}

// An EditedFile is one input with the edits of its cards applied in memory.
type EditedFile struct {
	// Cards has one item for each entry that was given, in the same order.
	Cards []EditedCard
	// Source is the input's first card that loaded, or nil. save.Prepare takes it, with its File.
	Source *load.Result
	// Before and After are the text of the whole input, with any byte order mark as U+FEFF, for a preview.
	Before, After string
	// Old and New are the input's bytes. They and the texts are empty if there is nothing to write.
	Old, New []byte
}

// EditFile edits cards of one input, and writes nothing. The entries are all or some of what one call of
// [Source.Load] gave. A card that fails has an Err of its own, and does not stop the others.
func EditFile(ctx context.Context, entries []load.Entry, edit Editor) *EditedFile {
	file := new(EditedFile)
	var changed []EditedCard
	for card := range EachCard(ctx, entries, func(entry load.Entry) EditedCard { return editCard(ctx, entry, edit) }) {
		file.Cards = append(file.Cards, card)
		file.Source = cmp.Or(file.Source, card.Source)
		if card.Change != nil {
			changed = append(changed, card)
		}
	}
	if changed != nil {
		file.merge(changed)
	}
	return file
}

// editCard edits one entry, or passes on the error with which it failed to load.
func editCard(ctx context.Context, entry load.Entry, edit Editor) EditedCard {
	card := EditedCard{Name: entry.Name, Source: entry.Result, Err: entry.Err}
	if entry.Err != nil {
		return card
	}
	card.Name = entry.Result.Name
	card.Edit, card.Err = edit(ctx, analysis.New(entry.Result, schema.DefaultPair()))
	if failure, ok := errors.AsType[*model.Error](card.Err); ok {
		failure.Source = card.Name
	}
	return card
}

// merge applies the changes of some cards to their input.
func (f *EditedFile) merge(changed []EditedCard) {
	var splices []model.Splice
	for _, card := range changed {
		splices = append(splices, *card.Change)
	}
	slices.SortFunc(splices, func(a, b model.Splice) int { return a.Start - b.Start })
	splices = slices.Compact(splices) // The same card may have been given twice.

	before := changed[0].Source.Card.Source()
	after := changed[0].encodedLike.With(model.Spliced(before.Content, 0, splices...))
	f.Before, f.Old = marked(before), before.Bytes()
	f.After, f.New = marked(after), after.Bytes()
}

// marked returns a text with any byte order mark as U+FEFF, so that a preview shows its removal.
func marked(text *model.Text) string {
	if text.Mark == model.NoMark {
		return text.Content
	}
	return "\ufeff" + text.Content
}
