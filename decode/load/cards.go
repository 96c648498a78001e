package load

import "context"

// An Entry is one card of a source, or the reason why it could not be loaded.
type Entry struct {
	Source string // loads this card alone; it may hold credentials
	Name   string // fit to show
	Result *Result
	Err    error // a [*model.Error]
}

// Cards loads every card in a source. A source that fails as a whole gives one entry, with the error.
func Cards(ctx context.Context, source string, options Options) []Entry {
	result, err := Card(ctx, source, options)
	return []Entry{{Source: source, Name: Name(source), Result: result, Err: err}}
}
