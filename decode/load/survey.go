package load

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// Survey asks for a fetched card again in each way that clients do. It contacts only the source.
func (r *Result) Survey(ctx context.Context) *model.Survey {
	trail := *r.Trail
	trail.Attempts = slices.Clone(trail.Attempts)
	survey := &model.Survey{Trail: &trail}
	if r.CardURL == nil {
		return survey
	}
	s := surveyor{Result: r, trail: &trail}
	version := trail.Found.Version
	// Most servers answer with CORS headers only to a request that has an Origin.
	withOrigin := web.Request{URL: r.CardURL, Header: http.Header{"Origin": {model.SurveyOrigin}}}
	survey.Again = s.request(ctx, withOrigin, version, "again")
	if r.Client.HasCredentials() {
		survey.Anonymous = s.request(ctx, web.Request{URL: r.CardURL, Anonymous: true}, version, "without credentials")
	}
	s.askUnderBothNames(ctx, survey)
	for _, l := range lookups(r.Typed) {
		attempt := s.once(ctx, l.url, "as "+l.clients)
		survey.Lookups = append(survey.Lookups, model.Lookup{Clients: l.clients, Attempt: attempt})
	}
	s.pending.Wait()
	return survey
}

// A surveyor makes the requests of a survey concurrently, and adds them to its own copy of the trail.
type surveyor struct {
	*Result
	trail   *model.Trail
	pending sync.WaitGroup
}

// askUnderBothNames asks for agent-card.json and for the older agent.json, if the card is under either name.
func (s *surveyor) askUnderBothNames(ctx context.Context, survey *model.Survey) {
	for _, name := range []string{model.WellKnown, model.OldWellKnown} {
		if base, found := strings.CutSuffix(s.CardURL.EscapedPath(), name); found {
			survey.NewName = s.once(ctx, withPath(s.CardURL, base+model.WellKnown), "under the current name")
			survey.OldName = s.once(ctx, withPath(s.CardURL, base+model.OldWellKnown), "under the old name")
		}
	}
}

// request starts a request, and returns an attempt that is complete once s.pending is done.
func (s *surveyor) request(ctx context.Context, request web.Request, version, purpose string) *model.Exchange {
	attempt := &model.Exchange{URL: model.RedactedURL(request.URL), Version: version, Purpose: purpose}
	s.trail.Attempts = append(s.trail.Attempts, attempt)
	s.pending.Go(func() {
		got, _ := s.ask(ctx, request, version) // a refusal is an answer too
		// The URL and the version are left alone, because once reads them meanwhile.
		attempt.Status = got.Status
		attempt.Redirects = got.Redirects
		attempt.Header = got.Header
		attempt.Certificate = got.Certificate
		attempt.Elapsed = got.Elapsed
		attempt.Card = got.Card
		attempt.Miss = got.Miss
	})
	return attempt
}

// once is request, unless the URL has been asked for in the usual way already.
func (s *surveyor) once(ctx context.Context, u *url.URL, purpose string) *model.Exchange {
	version := s.trail.Found.Version
	address := model.RedactedURL(u)
	isSame := func(a *model.Exchange) bool { return a.URL == address && a.Version == version }
	if i := slices.IndexFunc(s.trail.Attempts, isSame); i >= 0 {
		return s.trail.Attempts[i]
	}
	return s.request(ctx, web.Request{URL: u}, version, purpose)
}

// A lookup is a URL at which some clients look for the card.
type lookup struct {
	clients string
	url     *url.URL
}

// lookups returns where the current clients look, given a base URL.
func lookups(typed *url.URL) (all []lookup) {
	var names [][]string
	for _, client := range sdk.Clients() {
		if !client.Current || !client.Walked() {
			continue
		}
		target, _ := client.CardRequest(typed)
		i := slices.IndexFunc(all, func(l lookup) bool { return l.url.String() == target.String() })
		if i < 0 {
			i = len(all)
			all = append(all, lookup{url: target})
			names = append(names, nil)
		}
		names[i] = append(names[i], client.Name)
		all[i].clients = strings.Join(names[i], ", ")
	}
	if len(all) == 1 {
		all[0].clients = "all official clients"
	}
	return all
}
