package profile

import (
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// An HTTPBehavior is how a client uses HTTP. Each was recorded over plain HTTP, with the SDK's default resolver and
// factory.
type HTTPBehavior struct {
	// CardURL returns where the client asks for the card, given a base URL.
	CardURL func(given *url.URL) *url.URL
	// CardVersion is the A2A-Version of that request. Version03 is that of a call in 0.3; in 1.0 it is always "1.0".
	CardVersion, Version03 string

	UserAgent              string
	CardAccept, CallAccept string
	Gzip                   bool // it asks for gzip and unpacks it; without this it cannot unpack it either
	Upgrades               bool // over plain HTTP it offers Upgrade: h2c
	Chunked                bool // it sends a call's body without a length

	OnlyStatus200      bool // any other success is a failure for the card
	MostRequests       int  // for one chain of redirects; 1 if it follows none
	DropsAuthorization bool // at any redirect, even within the origin
	NeedsJSONType      bool // it refuses a JSON-RPC reply that is not application/json
	OmitsTenant        bool
	DropsQuery         bool // of an HTTP+JSON address; the others put the operation's path after the query
	NoExtendedCard     bool // it has no call for it
}

var (
	js03HTTP = HTTPBehavior{
		CardURL:      besideLastSegment,
		UserAgent:    "node",
		CardAccept:   "*/*",
		CallAccept:   "application/json",
		Gzip:         true,
		MostRequests: 21,
	}
	js1HTTP = js03HTTP.with(func(h *HTTPBehavior) { h.CardVersion = "1.0" })

	goHTTP = HTTPBehavior{
		CardURL:       underPath,
		UserAgent:     "Go-http-client/1.1",
		Gzip:          true,
		OnlyStatus200: true,
		MostRequests:  10,
		DropsQuery:    true,
	}
	go27HTTP = goHTTP.with(func(h *HTTPBehavior) { h.CardURL = asGivenUnlessBare })

	python03HTTP = HTTPBehavior{
		CardURL:      afterText,
		UserAgent:    "python-httpx/0.28.1",
		CardAccept:   "*/*",
		CallAccept:   "*/*",
		Gzip:         true,
		MostRequests: 1,
	}
	python1HTTP = python03HTTP.with(func(h *HTTPBehavior) {
		h.CardVersion = "1.0"
		h.Version03 = "0.3"
	})

	java03HTTP = HTTPBehavior{
		CardURL:      atOrigin,
		UserAgent:    "Java-http-client/17.0.15",
		Upgrades:     true,
		MostRequests: 5,
	}

	dotnet1HTTP = HTTPBehavior{
		CardURL:            besideLastSegment,
		Chunked:            true,
		MostRequests:       51,
		DropsAuthorization: true,
		OmitsTenant:        true,
	}
	dotnet03HTTP = dotnet1HTTP.with(func(h *HTTPBehavior) {
		h.NeedsJSONType = true
		h.NoExtendedCard = true
	})
)

// with returns a changed copy, for a release that differs from another in only a few ways.
func (h HTTPBehavior) with(change func(*HTTPBehavior)) HTTPBehavior {
	change(&h)
	return h
}

// besideLastSegment resolves the well-known path as a browser resolves a relative link.
func besideLastSegment(given *url.URL) *url.URL {
	return given.ResolveReference(&url.URL{Path: strings.TrimPrefix(model.WellKnown, "/")})
}

// atOrigin ignores the given path, and asks at the root of the host.
func atOrigin(given *url.URL) *url.URL {
	return given.ResolveReference(&url.URL{Path: model.WellKnown})
}

// underPath appends the well-known path to the given one.
func underPath(given *url.URL) *url.URL {
	rooted := *given
	if rooted.Path == "" {
		rooted.Path = "/"
	}
	return rooted.JoinPath(model.WellKnown)
}

// asGivenUnlessBare takes a URL with a path for the card's own address.
func asGivenUnlessBare(given *url.URL) *url.URL {
	if strings.Trim(given.Path, "/") == "" {
		return underPath(given)
	}
	return given
}

// afterText appends the well-known path to the URL as text, and so to the query if there is one.
func afterText(given *url.URL) *url.URL {
	if given.RawQuery == "" {
		return underPath(given)
	}
	appended := *given
	appended.RawQuery = strings.TrimRight(given.RawQuery, "/") + model.WellKnown
	return &appended
}
