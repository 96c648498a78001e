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
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A candidate is a place where a card may be.
type candidate struct {
	url      *url.URL
	atOrigin bool   // it ignores the typed path
	platform string // set if only this platform keeps a card there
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
		return underPath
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

// discover tries each candidate in turn until one gives a card, and records every attempt in the trail.
func (in *input) discover(ctx context.Context) error {
	in.Trail = &model.Trail{Typed: model.RedactedURL(in.Typed)}
	if in.at.practice != nil {
		in.Trail.Source = in.at.address
	}
	version := cmp.Or(in.options.Network.Version, string(schema.Gen10))
	var faults []error // one for each attempt
	var wrapper error  // set if a container stood in a card's place
	for _, place := range candidates(in.Typed) {
		attempt, body, err := in.askForBody(ctx, web.Request{URL: place.url}, version)
		in.Trail.Attempts = append(in.Trail.Attempts, attempt)
		cards := in.containedIn(body, attempt)
		// A container is what the user wants if they typed its own URL, as for a registry, or pointed into it.
		isTyped := place.url == in.Typed && !isPublishedName(path.Base(place.url.Path))
		switch {
		case cards != nil && (isTyped || in.at.picks):
			in.data = body
			in.cards = cards
			return nil
		case cards != nil:
			err = errWrapped
			attempt.Card = nil
			recordMiss(attempt, err)
			wrapper = cmp.Or(wrapper, named(wrapperError(cards[0]), attempt.URL))
		case err == nil:
			in.accept(place, attempt)
			in.askAsOtherGeneration(ctx)
			return nil
		}
		faults = append(faults, err)
		if ctx.Err() != nil || hostIsUnreachable(attempt, err) {
			break
		}
		// A card with a syntax error ends the search, because going on might find another agent's card instead.
		broken, ok := errors.AsType[*model.Error](err)
		if ok && errors.Is(err, errBrokenCard) && strings.HasSuffix(place.url.Path, ".json") {
			broken.Source = attempt.URL
			return broken
		}
	}
	return cmp.Or(wrapper, in.notFound(faults))
}

// hostIsUnreachable reports whether an attempt failed in a way that every other path on the typed host would too.
func hostIsUnreachable(attempt *model.Exchange, err error) bool {
	failure, ok := errors.AsType[*web.Failure](err)
	return ok && failure.Unreachable && len(attempt.Redirects) == 0
}

var errWrapped = errors.New("the reply has a card inside it, but clients do not look there")

// containedIn returns the cards in a reply that is a container, and nil for any other reply.
func (in *input) containedIn(body []byte, attempt *model.Exchange) []decode.Found {
	if attempt.Status/100 != 2 {
		return nil
	}
	cards, _ := in.search(body, model.Unlabelled) // the attempt tells what is wrong with the reply
	if !inContainer(cards) {
		return nil
	}
	return cards
}

// accept ends the search with an attempt's card.
func (r *Result) accept(place candidate, attempt *model.Exchange) {
	r.Card = attempt.Card
	r.Name = r.at.nameOfCard(attempt)
	r.CardURL = place.url
	r.Trail.Found = attempt
	r.Trail.AtOrigin = place.atOrigin
	r.Trail.Platform = place.platform
	r.Trail.Public = r.Client.Settle()
}

// askAsOtherGeneration completes the trail. A server may vary the card by version without saying so.
func (r *Result) askAsOtherGeneration(ctx context.Context) {
	found := r.Trail.Found
	other, _ := r.ask(ctx, web.Request{URL: r.CardURL}, otherVersion(found)) // a refusal is an answer too
	other.Purpose = "as the other generation"
	r.Trail.Other = other
	r.Trail.Attempts = append(r.Trail.Attempts, other)
}

// otherVersion returns the A2A-Version with which the other generation asks.
func otherVersion(a *model.Exchange) string {
	if a.Generation() == schema.Gen03 {
		return string(schema.Gen10)
	}
	return ""
}
