package load

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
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
// The links of a catalog are followed if it came from the network. Otherwise each gives an error, after the cards.
func Cards(ctx context.Context, source string, options Options) []Entry {
	at, err := locate(source)
	var whole *input
	if err == nil {
		whole, err = get(ctx, at, options)
	}
	if err == nil && at.picks {
		var found decode.Found
		found, err = whole.pick()
		whole.cards = []decode.Found{found}
	}
	if err == nil {
		c := crawl{seen: map[string]bool{cmp.Or(whole.base, new(url.URL)).String(): true}}
		c.deadline = time.Now().Add(linkTimeouts * cmp.Or(options.Network.Timeout, web.DefaultTimeout))
		if entries := c.entries(ctx, whole); entries != nil {
			return entries
		}
		err = errNoAgents
	}
	return []Entry{{Source: source, Name: Name(source), Err: named(err, Name(source))}}
}

// entries returns the cards of an input, with what each link leads to in the link's place.
func (c *crawl) entries(ctx context.Context, in *input) (entries []Entry) {
	var unfollowed []Entry
	for i, link := range c.fetchLinks(ctx, in) {
		found := in.cards[i]
		suffix := fragment(found.Pointer)
		entry := Entry{Source: in.at.address + suffix, Name: in.at.name() + suffix}
		failure, _ := errors.AsType[*model.Error](link.err)
		switch {
		case found.Link == "":
			entry.Result, entry.Err = in.result(ctx, found)
			entries = append(entries, entry)
		case !in.follows(found):
			entry.Err = named(found.Err, entry.Name)
			unfollowed = append(unfollowed, entry)
		case link.input != nil:
			entries = append(entries, c.entries(ctx, link.input)...)
		case link.err != nil && (failure == nil || !failure.Unrelated): // A nested catalog need not list any agent.
			entry.Err = named(link.err, entry.Name)
			entries = append(entries, entry)
		}
	}
	return append(entries, unfollowed...)
}
