package probe

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// tryOrigin tests CORS as a browser would for a page of [Options.Origin]: may the page read the card, and may it call
// the agent?
func (v *visit) tryOrigin() {
	origin := v.options.Origin
	if origin == "" || v.source.CardURL == nil {
		return
	}
	if !sameOrigin(v.source.CardURL, origin) {
		request := rpc.Get(v.source.CardURL, model.MaxInput).In(rpc.Plain(schema.Gen03)).With("Origin", origin)
		got := v.sendAndFollow(request, sdk.Client{}, "the card, for a page of "+origin)
		if why := whyOriginIsRefused(got.Header, origin); why != "" {
			v.refusesOrigin("read the card", why, got.response)
		} else {
			v.preflight("read the card with A2A-Version", v.source.CardURL, http.MethodGet, "a2a-version")
		}
	}
	overHTTP := func(w *walker) bool {
		return w.endpoint != nil && w.endpoint.at.Binding != rpc.GRPC && w.Called != nil
	}
	if i := slices.IndexFunc(v.walkers, overHTTP); i >= 0 {
		v.preflightCall(v.walkers[i].endpoint)
	}
}

// preflightCall asks whether the page may call an endpoint with the headers that a client would send.
func (v *visit) preflightCall(e *endpoint) {
	request, err := e.request(schema.Gen10, rpc.Plain(schema.Gen10))
	if err != nil || sameOrigin(request.Target(), v.options.Origin) {
		return
	}
	headers := []string{"content-type"}
	if e.at.Claims(schema.Gen10) {
		headers = append(headers, "a2a-version")
	}
	if v.cardRequiresLogin() {
		headers = append(headers, credentialHeaders(v.source.Card)...)
	}
	method := http.MethodGet
	if request.IsPost() {
		method = http.MethodPost
	}
	action := "call " + e.name()
	if !v.preflight(action, request.Target(), method, headers...) {
		return
	}
	got := v.sendAndFollow(
		request.With("Origin", v.options.Origin),
		sdk.Client{},
		"a lookup, for a page of "+v.options.Origin,
	)
	if why := whyOriginIsRefused(got.Header, v.options.Origin); why != "" && got.err == nil && !isDenial(got.Status) {
		v.refusesOrigin(action, "the preflight passes, but for the call itself "+why, got.response)
	}
}

// credentialHeaders returns the headers in which the card's first way to log in puts its credentials.
func credentialHeaders(card *model.Card) (headers []string) {
	logins := sdk.Logins(card)
	if len(logins) == 0 {
		return nil
	}
	for _, credential := range logins[0] {
		switch credential.Kind {
		case sdk.HeaderKey:
			if httpguts.ValidHeaderFieldName(credential.Name) {
				headers = append(headers, strings.ToLower(credential.Name))
			}
		case sdk.Token, sdk.Password, sdk.ClientCredentials:
			headers = append(headers, "authorization")
		}
	}
	return headers
}

func sameOrigin(target *url.URL, origin string) bool {
	return strings.EqualFold(target.Scheme+"://"+target.Host, origin)
}

// preflight sends a browser's OPTIONS request, and reports whether it passes. It remarks on a refusal, in which the
// action completes "a page may not".
func (v *visit) preflight(action string, target *url.URL, method string, headers ...string) bool {
	origin := v.options.Origin
	got := v.send(rpc.Preflight(target, origin, method, headers), "the preflight for a page of "+origin)
	if got.wasWithheld() {
		return false
	}
	why := whyOriginIsRefused(got.Header, origin)
	if got.Status/100 != 2 {
		why = "the preflight (an OPTIONS request) does not get a 2xx status"
	}
	list := strings.Join(got.Header.Values("Access-Control-Allow-Headers"), ",")
	allowed := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' })
	for _, header := range headers {
		byWildcard := slices.Contains(allowed, "*") && header != "authorization" // browsers except that one
		if why == "" && !byWildcard && !slices.Contains(allowed, header) {
			why = "the preflight does not allow the header " + header
		}
	}
	if why != "" {
		v.refusesOrigin(action, why, got)
	}
	return why == ""
}

// whyOriginIsRefused returns "" if the headers of a reply let a page of the origin read it.
func whyOriginIsRefused(header http.Header, origin string) string {
	allowed := strings.Join(header.Values("Access-Control-Allow-Origin"), ", ")
	switch allowed {
	case "*", origin:
		return ""
	case "":
		return "the reply has no Access-Control-Allow-Origin"
	default:
		return "Access-Control-Allow-Origin is " + phrase.Quote(allowed)
	}
}

func (v *visit) refusesOrigin(action, why string, got *response) {
	cause := &check.Finding{
		Rule:    "origin-refused",
		Message: "a page of " + v.options.Origin + " may not " + action + ": " + why,
		Fix:     "answer OPTIONS without a login, and allow that origin and the request's headers in CORS",
	}
	if got.Status/100 != 2 {
		cause.Said = got.said()
	}
	v.remarks = append(v.remarks, cause)
}
