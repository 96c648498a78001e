package load

import (
	"context"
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
