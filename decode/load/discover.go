package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// candidates lists where a card may be, most specific first. The last atOrigin of them ignore the typed path.
func candidates(typed *url.URL) (urls []*url.URL, atOrigin int) {
	base := strings.TrimRight(typed.EscapedPath(), "/")
	if strings.HasSuffix(strings.ToLower(base), ".json") {
		return []*url.URL{typed}, 0
	}
	atTheOrigin := []*url.URL{withPath(typed, model.WellKnown), withPath(typed, model.OldWellKnown)}
	if base == "" {
		return atTheOrigin, 0
	}
	underPath := []*url.URL{typed, withPath(typed, base+model.WellKnown), withPath(typed, base+model.OldWellKnown)}
	return append(underPath, atTheOrigin...), len(atTheOrigin)
}

func withPath(u *url.URL, escaped string) *url.URL {
	changed := *u
	changed.RawPath = escaped
	changed.Path, _ = url.PathUnescape(escaped) // it came from a parsed URL
	return &changed
}

func (r *Result) discover(ctx context.Context) error {
	r.Trail = &model.Trail{Typed: r.Name}
	urls, atOrigin := candidates(r.typed)
	var faults []error
	for i, u := range urls {
		attempt, err := r.ask(ctx, web.Request{URL: u}, cmp.Or(r.options.Network.Version, "1.0"))
		r.Trail.Attempts = append(r.Trail.Attempts, attempt)
		if err == nil {
			r.Card, r.Name, r.cardURL = attempt.Card, attempt.URL, u
			r.Trail.Found, r.Trail.AtOrigin, r.Trail.Public = attempt, i >= len(urls)-atOrigin, r.client.Settle()
			if attempt.VariesByVersion() {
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
	return notFound(r.Trail, faults)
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
		return nil, errors.New(cmp.Or(http.StatusText(reply.Status), "an unknown status"))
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

func notFound(trail *model.Trail, faults []error) error {
	failure := &model.Error{Message: "no card found"}
	for _, attempt := range trail.Attempts {
		failure.Details = append(failure.Details, describe(attempt))
	}
	if base := strings.TrimRight(strings.Split(trail.Typed, "?")[0], "/"); strings.HasSuffix(base, ".json") {
		failure.Hint = "give the host alone to try the well-known names"
	} else {
		failure.Hint = fmt.Sprintf("give the card's full URL; Azure Foundry uses %s/agentCard/v1.0 and Vertex uses %s/v1/card", base, base)
	}
	// A 401 on a guessed path is not yet an authentication fault, so it only adds a hint.
	refused := func(a *model.Attempt) bool {
		return a.Status == http.StatusUnauthorized || a.Status == http.StatusForbidden
	}
	if slices.ContainsFunc(trail.Attempts, refused) {
		failure.Hint = "if the card needs credentials, pass --auth 'Bearer TOKEN' or set CARDSCOPE_AUTH; else " + failure.Hint
	}
	for _, fault := range faults {
		if network, ok := errors.AsType[*web.Failure](fault); ok && network.Hint != "" {
			failure.Hint = network.Hint
		}
		if refusal, ok := errors.AsType[*model.Error](fault); ok && refusal.Blame == model.BlameLimit || errors.Is(fault, web.ErrTooLarge) {
			failure.Blame = model.BlameLimit
		}
	}
	return failure
}

// describe tells an attempt in one line.
func describe(a *model.Attempt) string {
	line := a.URL
	for _, hop := range a.Redirects {
		line += fmt.Sprintf(" → %d %s", hop.Status, hop.To)
	}
	line += " →"
	if a.Status != 0 {
		line += fmt.Sprintf(" %d", a.Status)
	}
	if a.Miss != "" {
		line += " " + a.Miss
	}
	if challenge := a.Header["Www-Authenticate"]; challenge != "" {
		line += " (WWW-Authenticate: " + challenge + ")"
	}
	return line
}
