package load

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

var headersThatMatter = []string{
	"Content-Type", "Vary", "Etag", "Last-Modified", "Cache-Control", "Access-Control-Allow-Origin", "Www-Authenticate",
}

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
	underPath := []candidate{{url: withPath(typed, base+model.WellKnown)}, {url: withPath(typed, base+model.OldWellKnown)}}
	if base == "" {
		return underPath
	}
	atOrigin := []candidate{
		{url: withPath(typed, model.WellKnown), atOrigin: true},
		{url: withPath(typed, model.OldWellKnown), atOrigin: true},
	}
	return slices.Concat([]candidate{{url: typed}}, underPath, atOrigin, platformCandidates(typed))
}

func withPath(u *url.URL, escaped string) *url.URL {
	changed := *u
	changed.RawPath = escaped
	changed.Path, _ = url.PathUnescape(escaped) // it came from a parsed URL
	return &changed
}

func (in *input) discover(ctx context.Context) error {
	in.Trail = &model.Trail{Typed: model.RedactedURL(in.typed)}
	if in.at.practice != nil {
		in.Trail.Source = in.at.address
	}
	var faults []error
	var wrapped func() error // settles on the first container that stood in a card's place
	for _, place := range candidates(in.typed) {
		u := place.url
		attempt, body, err := in.askForBody(ctx, web.Request{URL: u}, cmp.Or(in.options.Network.Version, "1.0"))
		in.Trail.Attempts = append(in.Trail.Attempts, attempt)
		cards := in.containedIn(body, attempt)
		switch isTyped := u == in.typed && !isPublishedName(path.Base(u.Path)); {
		case cards != nil && (isTyped || in.at.picks):
			in.data = body
			in.cards = cards
			return nil
		case cards != nil:
			err = errWrapped
			attempt.Card = nil
			in.conclude(attempt, err)
			if wrapped == nil {
				wrapped = func() error { return in.settleOnContainer(place, attempt, body, cards) }
			}
		case err == nil:
			in.accept(place, attempt)
			in.askAsOtherGeneration(ctx)
			return nil
		}
		faults = append(faults, err)
		failure, ok := errors.AsType[*web.Failure](err)
		if ctx.Err() != nil || ok && failure.Unreachable && len(attempt.Redirects) == 0 {
			break
		}
		// A card with a syntax error was found; going on might find another agent's instead.
		if broken, ok := errors.AsType[*model.Error](err); ok && strings.HasSuffix(u.Path, ".json") && errors.Is(err, errBrokenCard) {
			broken.Source = attempt.URL
			broken.Message = model.AllSecrets.Mask(broken.Message)
			return broken
		}
	}
	if wrapped != nil {
		return wrapped()
	}
	return in.notFound(faults)
}

var errWrapped = errors.New("this holds a card, but clients do not look inside it")

// containedIn returns the cards in a reply that is a container, and nil for any other reply.
func (in *input) containedIn(body []byte, attempt *model.Attempt) []decode.Found {
	if attempt.Status/100 != 2 {
		return nil
	}
	cards, _ := in.search(body) // the attempt tells what is wrong with the reply
	if !inContainer(cards) {
		return nil
	}
	return cards
}

// settleOnContainer ends a search that found only a container. Clients take it for the card, so it is judged as one.
func (r *Result) settleOnContainer(place candidate, attempt *model.Attempt, body []byte, cards []decode.Found) error {
	wrapper, err := asPublished(body, cards)
	if err != nil {
		return named(err, attempt.URL)
	}
	attempt.Card = wrapper
	attempt.Miss = ""
	r.accept(place, attempt)
	return nil
}

// accept ends the search with an attempt's card.
func (r *Result) accept(place candidate, attempt *model.Attempt) {
	r.Card = attempt.Card
	r.Name = r.at.nameOfCard(attempt)
	r.cardURL = place.url
	r.Trail.Found = attempt
	r.Trail.AtOrigin = place.atOrigin
	r.Trail.Platform = place.platform
	r.Trail.Public = r.client.Settle()
}

// askAsOtherGeneration completes the trail, if the other generation may get another card.
func (r *Result) askAsOtherGeneration(ctx context.Context) {
	found := r.Trail.Found
	if !found.VariesByVersion() && !r.options.BothWays {
		return
	}
	other, _ := r.ask(ctx, web.Request{URL: r.cardURL}, otherVersion(found)) // a refusal is an answer too
	other.Purpose = "as the other generation"
	r.Trail.Other = other
	r.Trail.Attempts = append(r.Trail.Attempts, other)
}

// otherVersion returns the A2A-Version with which the other generation asks.
func otherVersion(a *model.Attempt) string {
	if a.Generation() == schema.Gen03 {
		return string(schema.Gen10)
	}
	return ""
}

var errBrokenCard = errors.New("a card that is not valid JSON")

// ask requests a card. The attempt is complete even with an error.
func (r *Result) ask(ctx context.Context, request web.Request, version string) (*model.Attempt, error) {
	attempt, _, err := r.askForBody(ctx, request, version)
	return attempt, err
}

func (r *Result) askForBody(ctx context.Context, request web.Request, version string) (*model.Attempt, []byte, error) {
	if request.Header == nil {
		request.Header = http.Header{}
	}
	if version != "" {
		request.Header.Set("A2A-Version", version)
	}
	request.Follow = true
	reply, err := r.client.Do(ctx, request)
	attempt := r.attemptOf(model.RedactedURL(request.URL), version, reply)
	if err != nil {
		r.conclude(attempt, err)
		return attempt, nil, err
	}
	attempt.Card, err = cardIn(reply, r.options)
	r.conclude(attempt, err)
	return attempt, reply.Body, err
}

func (r *Result) attemptOf(url, version string, reply web.Reply) *model.Attempt {
	attempt := &model.Attempt{
		URL: url, Version: version, Status: reply.Status, Redirects: reply.Redirects,
		Header: map[string]string{}, Certificate: reply.Certificate, Elapsed: reply.Elapsed,
	}
	for _, name := range headersThatMatter {
		if values := reply.Header.Values(name); len(values) > 0 {
			attempt.Header[name] = model.AllSecrets.Mask(strings.Join(values, ", "))
		}
	}
	return attempt
}

func (r *Result) conclude(attempt *model.Attempt, err error) {
	if err != nil {
		attempt.Miss = model.AllSecrets.Mask(strings.SplitN(model.MessageOf(err), "\n", 2)[0])
	}
}

func cardIn(reply web.Reply, options Options) (*model.Card, error) {
	if reply.Status/100 != 2 {
		return nil, &statusError{status: reply.Status, said: web.BodyStart(reply)}
	}
	card, err := options.decode(reply.Body)
	failure, failed := errors.AsType[*model.Error](err)
	switch {
	case failed && len(failure.Excerpt) > 0 && strings.HasPrefix(strings.TrimLeft(string(reply.Body), "\ufeff \t\r\n"), "{") &&
		strings.Contains(string(reply.Body), `"name"`) && !strings.Contains(string(reply.Body), `"jsonrpc":`):
		return nil, errors.Join(err, errBrokenCard)
	case failed:
		return nil, err
	case card.Wire == nil && !model.ResemblesCard(card.Doc):
		return nil, errors.New("this is JSON, but not a card")
	}
	return card, nil
}
