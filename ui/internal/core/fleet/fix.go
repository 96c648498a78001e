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

// A FixedFile is one input with the fixes of its cards applied in memory.
type FixedFile struct {
	// Cards has one item for each entry that was given, in the same order.
	Cards []FixedCard
	// Source is the input's first card that loaded, or nil. save.Prepare takes it, with its File.
	Source *load.Result
	// Before and After are the text of the whole input, with any byte order mark as U+FEFF, for a preview.
	Before, After string
	// Old and New are the input's bytes, in its own encoding.
	// They and the texts are empty if there is nothing to write.
	Old, New []byte
}

// A FixedCard is what the fixes make of one card.
type FixedCard struct {
	Name string
	// Source is nil if the card did not load.
	Source *load.Result
	// Result is nil if there is an Err. Its positions are those of the input before the fixes, except for a card that
	// is a file of its own.
	Result *fix.Result
	Err    error
}

// Changed reports whether the file's new bytes hold fixes of this card.
func (c FixedCard) Changed() bool { return c.Result != nil && c.Result.Change != nil }

// Stranded reports whether the card has fixes that cannot be written where it stands, as in YAML.
// [fix.NotInPlace] has the words for that.
func (c FixedCard) Stranded() bool {
	return c.Result != nil && len(c.Result.Fixed) > 0 && c.Result.Change == nil
}

// FixFile fixes cards of one input, and writes nothing. The entries are all or some of what one call of [Source.Load]
// gave. It sets the options' Trail itself. Its time grows in line with the size of the input.
//
// If the result's New is not nil, this writes it:
//
//	plan, err := save.Prepare(file.Source.File, file.Source) // File is "" for a URL; mind plan.Changed
//	err = plan.Write(ctx, file.New)
//
// A card that fails has an Err of its own, and does not stop the others.
func FixFile(ctx context.Context, entries []load.Entry, options fix.Options) *FixedFile {
	file := new(FixedFile)
	var changed []FixedCard
	for _, entry := range entries {
		card := fixCard(ctx, entry, options)
		file.Cards = append(file.Cards, card)
		file.Source = cmp.Or(file.Source, card.Source)
		if card.Changed() {
			changed = append(changed, card)
		}
	}
	if changed != nil {
		file.merge(changed)
	}
	return file
}

// fixCard fixes one entry, or passes on the error with which it failed to load.
func fixCard(ctx context.Context, entry load.Entry, options fix.Options) FixedCard {
	card := FixedCard{Name: entry.Name, Source: entry.Result, Err: entry.Err}
	if entry.Err != nil {
		return card
	}
	card.Name = entry.Result.Name
	options.Apart = true
	card.Result, card.Err = analysis.New(entry.Result, schema.DefaultPair()).Fix(ctx, options)
	if failure, ok := errors.AsType[*model.Error](card.Err); ok {
		failure.Source = card.Name
	}
	return card
}

// merge applies the changes of some cards to their input.
func (f *FixedFile) merge(changed []FixedCard) {
	var splices []model.Splice
	for _, card := range changed {
		splices = append(splices, *card.Result.Change)
	}
	slices.SortFunc(splices, func(a, b model.Splice) int { return a.Start - b.Start })
	splices = slices.Compact(splices) // The same card may have been given twice.
	before := changed[0].Source.Card.Source()
	after := changed[0].Result.Card.Source().With(model.Spliced(before.Content, 0, splices...))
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
