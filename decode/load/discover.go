package load

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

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

func (r *Result) discover(ctx context.Context) error {
	r.Trail = &model.Trail{Typed: nameOf(r.Source, r.typed)}
	var faults []error
	for _, place := range candidates(r.typed) {
		u := place.url
		attempt, err := r.ask(ctx, web.Request{URL: u}, cmp.Or(r.options.Network.Version, "1.0"))
		r.Trail.Attempts = append(r.Trail.Attempts, attempt)
		if err == nil {
			r.Card = attempt.Card
			r.Name = attempt.URL
			r.cardURL = u
			r.Trail.Found = attempt
			r.Trail.AtOrigin = place.atOrigin
			r.Trail.Platform = place.platform
			r.Trail.Public = r.client.Settle()
			if attempt.VariesByVersion() || r.options.BothWays {
				r.Trail.Other, _ = r.ask(ctx, web.Request{URL: u}, otherVersion(attempt)) // a refusal is an answer too
				r.Trail.Other.Purpose, r.Trail.Attempts = "as the other generation", append(r.Trail.Attempts, r.Trail.Other)
			}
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
	return r.notFound(faults)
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
	if request.Header == nil {
		request.Header = http.Header{}
	}
	if version != "" {
		request.Header.Set("A2A-Version", version)
	}
	request.Follow = true
	reply, err := r.client.Do(ctx, request)
	attempt := r.attemptOf(model.RedactedURL(request.URL), version, reply)
	if err == nil {
		attempt.Card, err = cardIn(reply, r.options)
	}
	r.conclude(attempt, err)
	return attempt, err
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
		attempt.Miss = model.AllSecrets.Mask(strings.SplitN(err.Error(), "\n", 2)[0])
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
