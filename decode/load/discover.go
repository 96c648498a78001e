package load

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A candidate is a place where a card may be.
type candidate struct {
	url      *url.URL
	atOrigin bool   // it ignores the typed path
	platform string // set if only this platform keeps a card there
	catalog  bool   // the host's catalog is there
}

// candidates lists the standard places, most specific first, and then those of platforms.
func candidates(typed *url.URL) []candidate {
	if namesJSON(typed) {
		return []candidate{{url: typed}}
	}
	base := strings.TrimRight(typed.EscapedPath(), "/")
	underPath := []candidate{
		{url: withPath(typed, base+model.WellKnown)},
		{url: withPath(typed, base+model.OldWellKnown)},
	}
	if base == "" {
		return append(underPath, candidate{url: withPath(typed, wellKnownCatalog), catalog: true})
	}
	atOrigin := []candidate{
		{url: withPath(typed, model.WellKnown), atOrigin: true},
		{url: withPath(typed, model.OldWellKnown), atOrigin: true},
	}
	return slices.Concat([]candidate{{url: typed}}, underPath, atOrigin, platformCandidates(typed))
}

// withPath returns a copy of a URL with another path, which is already escaped.
func withPath(u *url.URL, escaped string) *url.URL {
	changed := *u
	changed.RawPath = escaped
	changed.Path, _ = url.PathUnescape(escaped) // it came from a parsed URL
	return &changed
}

// discover tries each candidate in turn until one gives a card, and records every exchange in the trail.
func (in *input) discover(ctx context.Context) error {
	in.Trail = &model.Trail{Typed: model.RedactedURL(in.Typed)}
	if in.at.practice != nil {
		in.Trail.Source = in.at.address
	}
	version := cmp.Or(in.options.Network.Version, string(schema.Gen10))
	var faults []error // one for each exchange
	var wrapper error  // set if a container stood in a card's place
	places := candidates(in.Typed)
	if in.at.depth > 0 { // A link names its document, and a search might find another agent's card.
		places = places[:1]
	}
	for _, place := range places {
		exchange, body, err := in.askForBody(ctx, rpc.Get(place.url, in.at.replyLimit()).As(version), "")
		in.Trail.Exchanges = append(in.Trail.Exchanges, exchange)
		cards := in.containedIn(body, exchange)
		// A container is what the user wants if they typed its own URL, as for a registry, or pointed into it.
		isTyped := place.url == in.Typed && !isPublishedName(path.Base(place.url.Path))
		switch {
		case cards != nil && (isTyped || in.at.picks || place.catalog && wrapper == nil):
			in.base = place.url
			for _, hop := range exchange.Redirects {
				in.base, _ = url.Parse(hop.To) // It came from a parsed URL.
			}
			in.data = body
			in.cards = cards
			return nil
		case cards != nil:
			err = errWrapped
			exchange.Card = nil
			recordMiss(exchange, err)
			wrapper = cmp.Or(wrapper, named(wrapperError(cards[0]), exchange.URL))
		case err == nil:
			in.accept(place, exchange)
			in.askAsOtherGeneration(ctx)
			return nil
		}
		faults = append(faults, err)
		if ctx.Err() != nil || hostIsUnreachable(exchange, err) {
			break
		}
		// A card with a syntax error ends the search, because going on might find another agent's card instead.
		broken, ok := errors.AsType[*model.Error](err)
		if ok && errors.Is(err, errBrokenCard) && strings.HasSuffix(place.url.Path, ".json") {
			broken.Source = exchange.URL
			return broken
		}
	}
	return cmp.Or(wrapper, in.notFound(faults))
}

// hostIsUnreachable reports whether an exchange failed in a way that every other path on the typed host would too.
func hostIsUnreachable(exchange *model.Exchange, err error) bool {
	failure, ok := errors.AsType[*web.Failure](err)
	return ok && failure.Unreachable && len(exchange.Redirects) == 0
}

var errWrapped = errors.New("the reply has a card inside it, but clients do not look there")

// containedIn returns the cards in a reply that is a container, and nil for any other reply.
func (in *input) containedIn(body []byte, exchange *model.Exchange) []decode.Found {
	if exchange.Status/100 != 2 {
		return nil
	}
	cards, _ := in.search(body, model.Unlabelled) // the exchange tells what is wrong with the reply
	if !inContainer(cards) {
		return nil
	}
	return cards
}

// accept ends the search with an exchange's card.
func (r *Result) accept(place candidate, exchange *model.Exchange) {
	r.Card = exchange.Card
	r.Name = r.at.nameOfCard(exchange)
	r.CardURL = place.url
	r.Trail.Found = exchange
	r.Trail.AtOrigin = place.atOrigin
	r.Trail.Platform = place.platform
	r.Trail.Public = r.Client.Settle()
}

// askAsOtherGeneration completes the trail. A server may vary the card by version without saying so.
func (r *Result) askAsOtherGeneration(ctx context.Context) {
	found := r.Trail.Found
	request := rpc.Get(r.CardURL, r.at.replyLimit()).As(otherVersion(found))
	other, _ := r.AskForCard(ctx, request, "as the other generation") // A refusal is an answer too.
	r.Trail.Other = other
	r.Trail.Exchanges = append(r.Trail.Exchanges, other)
}

// otherVersion returns the A2A-Version with which the other generation asks.
func otherVersion(a *model.Exchange) string {
	if a.Generation() == schema.Gen03 {
		return string(schema.Gen10)
	}
	return ""
}
