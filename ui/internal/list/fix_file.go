package list

import (
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/preview"
)

const saveACopy = "; open the card to fix it and save a copy"

// A fileFix is the safe fixes of some cards in one source. It keeps digests in place of the file's content,
// so that thousands fit in memory, and writing makes the fixes again.
type fileFix struct {
	source    fleet.Source
	cards     map[string]*card // by address
	isFile    bool
	wantsDiff bool

	// Trying the fixes sets these.
	before, after [sha256.Size]byte // the digests of the file, as it is and as it would be
	fixedCards    int
	rules         []string // the rule of each finding that is fixed
	gained        []string // the clients that get through only after the fixes, once for each card
	caveats       []string
	diff          []text.Line
	left          []text.Line // why each other card stays as it is

	// Writing sets one of these, unless it is cancelled.
	written bool
	failure []text.Line
}

// fixInMemory loads the file and fixes the chosen cards.
func (f *fileFix) fixInMemory(ctx context.Context, s *scanner) (*fleet.FixedFile, []load.Entry, error) {
	entries := s.readAgain(ctx, f.source).Entries
	if len(entries) == 1 && entries[0].Err != nil {
		return nil, nil, entries[0].Err
	}
	entries = slices.DeleteFunc(entries, func(entry load.Entry) bool { return f.cards[entry.Source] == nil })
	if len(entries) == 0 {
		return nil, nil, f.changed()
	}
	return fleet.FixFile(ctx, entries, fix.Options{}), entries, ctx.Err()
}

// changed returns the error for a file that is no longer the one that was previewed.
func (f *fileFix) changed() error {
	return &model.Error{
		Source:  f.source.Address,
		Message: "the file has changed since it was read",
		Hint:    "A shows the fixes for what it holds now",
	}
}

// try finds out what writing would do, and changes no file.
func (f *fileFix) try(ctx context.Context, s *scanner) {
	if !f.isFile {
		f.leaveAll("only a file can be edited in place" + saveACopy)
		return
	}
	fixed, entries, err := f.fixInMemory(ctx, s)
	if err == nil && fixed.New != nil {
		err = f.plan(fixed)
	}
	if err != nil {
		f.leaveAll(reasonOf(err))
		return
	}
	for i, result := range fixed.Cards {
		c := f.cards[entries[i].Source]
		switch {
		case result.Err != nil:
			f.leave(c, reasonOf(result.Err))
		case result.Stranded():
			f.leave(c, whyStranded(result.Source.Card))
		case result.Changed():
			f.count(result.Result)
		case len(result.Result.Left) > 0:
			f.leave(c, "no fix is safe: "+result.Result.Left[0].Doubt)
		default:
			f.leave(c, "there is no safe fix to apply")
		}
	}
}

// plan records what writing the fixed file would do, for the preview and for the later check that nothing has changed.
func (f *fileFix) plan(fixed *fleet.FixedFile) error {
	plan, err := save.Prepare(fixed.Source.File, fixed.Source)
	if err != nil {
		return err
	}
	f.caveats = plan.Caveats
	f.before = fixed.Source.Digest()
	f.after = sha256.Sum256(fixed.New)
	if f.wantsDiff {
		f.diff = preview.Diff(fixed.Before, fixed.After).Whole()
	}
	return nil
}

// count adds one fixed card to the file's totals.
func (f *fileFix) count(result *fix.Result) {
	f.fixedCards++
	for _, applied := range result.Fixed {
		f.rules = append(f.rules, applied.Finding.Rule)
	}
	for _, change := range sdk.Changes(result.Before.SDKs, result.After.SDKs) {
		client := change.After.Client
		throughBefore := change.Before.Best().Outcome.Through()
		throughAfter := change.After.Best().Outcome.Through()
		if client.Current && throughAfter && !throughBefore {
			f.gained = append(f.gained, client.Name)
		}
	}
}

// leave records why a card stays as it is.
func (f *fileFix) leave(c *card, why string) {
	f.left = append(f.left, text.Join(text.Plain(c.label), text.Muted(": "+why)))
}

func (f *fileFix) leaveAll(why string) {
	for _, c := range slices.SortedFunc(maps.Values(f.cards), byName) {
		f.leave(c, why)
	}
}

// whyStranded says why a card's fixes cannot be written where it stands.
func whyStranded(card *model.Card) string {
	place := "an escaped string"
	format := card.Container.Format
	if format != model.FormatJSON && format != model.FormatJSONLines {
		place = string(format)
	}
	return place + " cannot be edited in place" + saveACopy
}

func reasonOf(err error) string {
	if failure, ok := errors.AsType[*model.Error](err); ok {
		return failure.Message
	}
	return err.Error()
}

// write gives the file the content that the preview showed, unless the file has changed since.
func (f *fileFix) write(ctx context.Context, s *scanner) {
	err := f.replace(ctx, s)
	switch {
	case err == nil:
		f.written = true
	case ctx.Err() == nil || !errors.Is(err, context.Canceled):
		f.failure = text.Error(err)
	}
}

// replace makes the fixes again, and writes them only if they start from the content that was previewed.
func (f *fileFix) replace(ctx context.Context, s *scanner) error {
	fixed, _, err := f.fixInMemory(ctx, s)
	switch {
	case err != nil:
		return err
	case fixed.Source != nil && fixed.Source.Digest() == f.after: // the file is listed under another name too
		return nil
	case fixed.New == nil || fixed.Source.Digest() != f.before:
		return f.changed()
	}
	plan, err := save.Prepare(fixed.Source.File, fixed.Source)
	if err != nil {
		return err
	}
	if plan.Changed || !slices.Equal(plan.Caveats, f.caveats) {
		return f.changed()
	}
	return plan.Write(ctx, fixed.New)
}
