package load

import (
	"context"
	"errors"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
)

const wellKnownCatalog = "/.well-known/ai-catalog.json"

// These bound the links of one source, with those of its nested catalogs.
const (
	maxLinks     = 500
	maxLinkDepth = 5 // A card may lie below four nested catalogs.
	linksAtOnce  = 4
	maxLinkReply = 1 << 20
	linkTimeouts = 6 // All links together may take as long as this many requests.
)

var errNoAgents = errors.New("this is an AI catalog that lists no A2A agent")

// follows reports whether something that was found is a link to fetch. A local catalog contacts no host.
func (in *input) follows(found decode.Found) bool { return found.Link != "" && in.base != nil }

// target returns where a link leads. A login in the link is dropped, and the user's own stays on its host.
func (in *input) target(link string) (location, error) {
	u, err := in.base.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return location{}, errors.New("the link of this entry is not an http or https URL")
	}
	if in.at.depth == maxLinkDepth {
		return location{}, model.OverLimit("the catalogs are nested deeper than the limit of %d links", maxLinkDepth)
	}
	u.Fragment = ""
	u.User = nil
	if in.server.Trusts(u) {
		u.User = in.Typed.User
	}
	return location{address: u.String(), url: u, depth: in.at.depth + 1}, nil
}

// optionsFor returns the options for a place that the input links to.
func (in *input) optionsFor(target *url.URL) Options {
	options := in.options
	options.Network = in.server.ForLink(target)
	if !in.server.Trusts(target) {
		options.OAuth = OAuthClient{}
	}
	return options
}

// A crawl is the following of all the links of one source.
type crawl struct {
	seen     map[string]bool // the addresses that were admitted
	work     atomic.Int64    // of all that they gave, as [decode.Work] counts it
	deadline time.Time
}

// A fetched link has the input that it gave, or an error. It has neither if an earlier link led to the same place.
type fetched struct {
	*input
	err error
}

// fetchLinks fetches an input's links a few at a time, and returns one item for each of its cards.
func (c *crawl) fetchLinks(ctx context.Context, in *input) []fetched {
	links := make([]fetched, len(in.cards))
	slots := make(chan bool, linksAtOnce)
	var group sync.WaitGroup
	for i, found := range in.cards {
		if !in.follows(found) {
			continue
		}
		at, err := in.target(found.Link)
		switch {
		case err != nil:
			links[i].err = err
		case c.seen[at.address]:
		case len(c.seen) > maxLinks:
			links[i].err = model.OverLimit("the catalog has more than the limit of %d links", maxLinks)
		default:
			c.seen[at.address] = true
			slots <- true
			group.Go(func() {
				links[i].input, links[i].err = c.fetch(ctx, at, in.optionsFor(at.url))
				<-slots
			})
		}
	}
	group.Wait()
	return links
}

// fetch gets one link, unless the links so far have taken all the time or given all that one input may hold.
func (c *crawl) fetch(ctx context.Context, at location, options Options) (*input, error) {
	if c.work.Load() > decode.MaxWork {
		return nil, decode.TooMuchWork()
	}
	ctx, cancel := context.WithDeadline(ctx, c.deadline)
	defer cancel()
	in, err := get(ctx, at, options)
	if err != nil && ctx.Err() != nil {
		return nil, &model.Error{Message: "the time for the catalog's links ran out", Hint: "raise --timeout"}
	}
	if err == nil && c.work.Add(int64(in.work())) > decode.MaxWork {
		return nil, decode.TooMuchWork()
	}
	return in, err
}

// work returns the [decode.Work] of all that an input keeps.
func (in *input) work() int {
	work := len(in.data)
	for _, found := range in.cards {
		work += decode.Work(found.Card)
	}
	if in.Trail != nil {
		work += decode.Work(in.Trail.Other.Card)
	}
	return work
}

// replyLimit returns the most bytes that the location may answer with.
func (at location) replyLimit() int {
	if at.depth > 0 {
		return maxLinkReply
	}
	return model.MaxCollection
}
