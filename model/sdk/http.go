package sdk

import (
	"mime"
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Manner is how a client words one request. An empty string stands for a header that it does not send.
type Manner struct {
	Version   string // A2A-Version
	UserAgent string
	Accept    string
	Gzip      bool // it asks for gzip and unpacks it; without this it cannot unpack it either
	Upgrade   bool // over plain HTTP it offers Upgrade: h2c
	Chunked   bool // its body has no length

	OmitsTenant bool
	// These say what becomes of the query of an HTTP+JSON address. With neither, it follows the operation's path.
	DropsQuery, PathAfterQuery bool
}

// An httpBehavior is how a client uses HTTP. Each was recorded over plain HTTP, with the SDK's default resolver and
// factory.
type httpBehavior struct {
	cardURL func(given *url.URL) *url.URL // where it asks for the card, given a base URL
	card    Manner                        // of that request
	call    Manner                        // of a call in 0.3; in 1.0 only the version differs

	onlyStatus200      bool // any other success is a failure for the card
	mostRequests       int  // for one chain of redirects; 1 if it follows none
	dropsAuthorization bool // at any redirect, even within the origin
	needsJSONType      bool // it refuses a JSON-RPC reply that is not application/json
	noExtendedCard     bool // it has no call for it
}

const (
	goAgent     = "Go-http-client/1.1"
	pythonAgent = "python-httpx/0.28.1"
	javaAgent   = "Java-http-client/17.0.15"
)

var (
	js03HTTP = &httpBehavior{
		cardURL:      besideLastSegment,
		card:         Manner{UserAgent: "node", Accept: "*/*", Gzip: true},
		call:         Manner{UserAgent: "node", Accept: "application/json", Gzip: true, PathAfterQuery: true},
		mostRequests: 21,
	}
	js1HTTP = js03HTTP.with(func(h *httpBehavior) { h.card.Version = "1.0" })

	goHTTP = &httpBehavior{
		cardURL:       underPath,
		card:          Manner{UserAgent: goAgent, Gzip: true},
		call:          Manner{UserAgent: goAgent, Gzip: true, DropsQuery: true},
		onlyStatus200: true,
		mostRequests:  10,
	}
	go27HTTP = goHTTP.with(func(h *httpBehavior) { h.cardURL = asGivenUnlessBare })

	python03HTTP = &httpBehavior{
		cardURL:      afterText,
		card:         Manner{UserAgent: pythonAgent, Accept: "*/*", Gzip: true},
		call:         Manner{UserAgent: pythonAgent, Accept: "*/*", Gzip: true, PathAfterQuery: true},
		mostRequests: 1,
	}
	python1HTTP = python03HTTP.with(func(h *httpBehavior) {
		h.card.Version = "1.0"
		h.call.Version = "0.3"
	})

	java03HTTP = &httpBehavior{
		cardURL:      atOrigin,
		card:         Manner{UserAgent: javaAgent, Upgrade: true},
		call:         Manner{UserAgent: javaAgent, Upgrade: true, PathAfterQuery: true},
		mostRequests: 5,
	}

	dotnet1HTTP = &httpBehavior{
		cardURL:            besideLastSegment,
		call:               Manner{Chunked: true, OmitsTenant: true, PathAfterQuery: true},
		mostRequests:       51,
		dropsAuthorization: true,
	}
	dotnet03HTTP = dotnet1HTTP.with(func(h *httpBehavior) {
		h.needsJSONType = true
		h.noExtendedCard = true
	})
)

// with returns a changed copy, for a release that differs from another in only a few ways.
func (h httpBehavior) with(change func(*httpBehavior)) *httpBehavior {
	change(&h)
	return &h
}

// Walked reports whether the client's requests are known, so that a probe can make them.
// The other methods on HTTP give zero values for a client that is not walked.
func (c Client) Walked() bool { return c.http != nil }

// CardRequest returns where and how the client asks for the card, given a base URL.
func (c Client) CardRequest(given *url.URL) (*url.URL, Manner) {
	if !c.Walked() {
		return nil, Manner{}
	}
	return c.http.cardURL(given), c.http.card
}

// CallManner returns how the client words a call in a generation's protocol.
func (c Client) CallManner(spoken schema.Generation) Manner {
	if !c.Walked() {
		return Manner{}
	}
	manner := c.http.call
	if spoken == schema.Gen10 {
		manner.Version = string(spoken)
	}
	return manner
}

// Follows reports whether the client follows one more redirect after a number of requests,
// and whether it then still sends its Authorization header.
func (c Client) Follows(requests int) (follows, authorized bool) {
	if !c.Walked() {
		return false, false
	}
	return requests < c.http.mostRequests, !c.http.dropsAuthorization
}

// TakesCardStatus reports whether the client reads a card from a reply with this HTTP status.
func (c Client) TakesCardStatus(status int) bool {
	isSuccess := 200 <= status && status < 300
	return c.Walked() && isSuccess && (status == 200 || !c.http.onlyStatus200)
}

// TakesReplyType reports whether the client reads a JSON-RPC reply with this Content-Type.
func (c Client) TakesReplyType(contentType string) bool {
	base, _, _ := mime.ParseMediaType(contentType)
	return c.Walked() && (!c.http.needsJSONType || base == "application/json")
}

// AsksForExtendedCard reports whether the client has a call for the extended card.
func (c Client) AsksForExtendedCard() bool { return c.Walked() && !c.http.noExtendedCard }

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
