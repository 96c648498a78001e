package load

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
)

// An Entry is one card of a source, or the reason why it could not be loaded.
type Entry struct {
	Source string // loads this card alone; it may hold credentials
	Name   string // fit to show
	Result *Result
	Err    error // a [*model.Error]
}

// Cards loads every card in a source. A source that fails as a whole gives one entry, with the error.
func Cards(ctx context.Context, source string, options Options) []Entry {
	at, err := locate(source)
	var whole *input
	if err == nil {
		whole, err = get(ctx, at, options)
	}
	if options.SkipOthers && !mustBeRead(at.address) && isUnrelated(whole, err) {
		return nil
	}
	if err != nil {
		return []Entry{{Source: source, Name: Name(source), Err: named(err, Name(source))}}
	}
	if at.picks || len(whole.cards) == 1 {
		result, err := whole.one(ctx)
		if err != nil {
			return []Entry{{Source: source, Name: Name(source), Err: err}}
		}
		return []Entry{{Source: result.Source, Name: at.name() + fragment(result.at.pointer), Result: result}}
	}
	entries := make([]Entry, len(whole.cards))
	for i, found := range whole.cards {
		result, err := whole.result(ctx, found)
		suffix := fragment(found.Pointer)
		entries[i] = Entry{
			Source: at.address + suffix,
			Name:   at.name() + suffix,
			Result: result,
			Err:    err,
		}
	}
	return entries
}

// mustBeRead reports whether a file may never be skipped as unrelated: its name says that it is a card, or it is an
// empty JSON file, as a failed export leaves. Empty YAML files are common, and so do not count.
func mustBeRead(path string) bool {
	if isCardName(filepath.Base(path)) {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0 && strings.EqualFold(filepath.Ext(path), ".json")
}

// isUnrelated reports whether an input, or the failure to read it, shows no sign of a card.
func isUnrelated(whole *input, err error) bool {
	if err != nil {
		failure, ok := errors.AsType[*model.Error](err)
		return ok && failure.Unrelated
	}
	return !slices.ContainsFunc(whole.cards, isMeantAsCard)
}

// isMeantAsCard is false for the stand-in that [decode.Search] returns when the input holds no card: the input's own
// top-level object.
func isMeantAsCard(found decode.Found) bool {
	card := found.Card
	return found.Err != nil || card.Container != nil || card.Wire != nil || model.ResemblesCard(card.Doc)
}
