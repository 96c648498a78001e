package rpc

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// Plain is how cardscope itself words a request of a generation. Its UserAgent is our own name.
func Plain(g schema.Generation) sdk.Manner {
	manner := sdk.Manner{UserAgent: ownName, Accept: "application/json", Gzip: true}
	if g == schema.Gen10 {
		manner.Version = string(g)
	}
	return manner
}

const ownName = "cardscope"

// Get returns a GET of any URL.
func Get(target *url.URL, limit int) *Request {
	return &Request{binding: REST, url: target, limit: limit}
}

// Preflight returns the request with which a browser asks whether a page may make another request.
func Preflight(target *url.URL, origin, method string, headers []string) *Request {
	request := Get(target, smallReply).Anonymously()
	request.httpMethod = http.MethodOptions
	return request.With("Origin", origin).
		With("Access-Control-Request-Method", method).
		With("Access-Control-Request-Headers", strings.Join(headers, ","))
}

// Method returns a JSON-RPC call whose only parameter, if any, is an id. The method must have no side effects.
func Method(at model.Interface, g schema.Generation, name, id string) (*Request, error) {
	op := operation{jsonRPC: name}
	if id != "" {
		op.params = []model.Member{param("id", id)}
	}
	return build(at, g, smallReply, op)
}

// Route returns a GET of a path under an HTTP+JSON address.
func Route(at model.Interface, g schema.Generation, path string) (*Request, error) {
	return build(at, g, smallReply, operation{path: path})
}

// ListTasks returns the 1.0 request for the tasks of a context, at an HTTP+JSON address.
func ListTasks(at model.Interface, contextID string) (*Request, error) {
	request, err := Route(at, schema.Gen10, "/tasks")
	if err == nil {
		request.url.RawQuery = strings.TrimPrefix(request.url.RawQuery+"&contextId="+contextID, "&")
	}
	return request, err
}

func (r *Request) clone() *Request {
	copied := *r
	copied.url = new(*r.url)
	copied.header = maps.Clone(r.header)
	if copied.header == nil {
		copied.header = map[string]string{}
	}
	return &copied
}

// With returns the request with one more header. An empty value leaves out a header that would be sent by default.
func (r *Request) With(name, value string) *Request {
	changed := r.clone()
	changed.header[name] = value
	return changed
}

// As returns the request with an A2A-Version, or without one for "".
func (r *Request) As(version string) *Request {
	changed := r.clone()
	changed.version = version
	return changed
}

// Anonymously returns the request without the user's credentials.
func (r *Request) Anonymously() *Request {
	changed := r.clone()
	changed.anonymous = true
	return changed
}

// Activating returns the request with extensions activated, under the header's name in each generation.
func (r *Request) Activating(extensions []string) *Request {
	if len(extensions) == 0 {
		return r
	}
	list := strings.Join(extensions, ", ")
	return r.With("A2A-Extensions", list).With("X-A2A-Extensions", list)
}

// ForAnswer returns the request with room for a reply that holds an agent's answer.
func (r *Request) ForAnswer() *Request {
	changed := r.clone()
	changed.limit = largestReply
	return changed
}

// At returns the request for another URL, as after a redirect.
func (r *Request) At(target *url.URL) *Request {
	changed := r.clone()
	changed.url = target
	return changed
}

// In returns the request as a client words it. Our own name follows the client's User-Agent, if that has one.
// Over gRPC only the version applies. The tenant is the caller's to leave out.
func (r *Request) In(manner sdk.Manner) *Request {
	changed := r.clone()
	changed.version = manner.Version
	if r.binding == GRPC {
		return changed
	}
	changed.header["User-Agent"] = manner.UserAgent
	if manner.UserAgent != "" && manner.UserAgent != ownName {
		changed.header["User-Agent"] += " " + ownName
	}
	changed.header["Accept"] = manner.Accept
	changed.header["Accept-Encoding"] = "identity" // net/http cannot leave the header out for one request
	if manner.Gzip {
		changed.header["Accept-Encoding"] = "gzip"
	}
	if manner.Upgrade && r.url.Scheme == "http" { // without HTTP2-Settings, no server may really switch
		changed.header["Connection"] = "Upgrade"
		changed.header["Upgrade"] = "h2c"
	}
	changed.chunked = manner.Chunked && len(r.body) > 0
	changed.placeQuery(manner)
	return changed
}

// placeQuery mishandles the query of an HTTP+JSON address as some clients do: they drop it, or append the route to the
// whole address, so that the route lands in the query.
func (r *Request) placeQuery(manner sdk.Manner) {
	switch {
	case r.route == "" || r.url.RawQuery == "":
	case manner.DropsQuery:
		r.url.RawQuery = ""
	case manner.PathAfterQuery:
		r.url.RawQuery += r.route
		r.url.RawPath = strings.TrimSuffix(r.url.EscapedPath(), r.route)
		r.url.Path, _ = url.PathUnescape(r.url.RawPath) // it was escaped just above
	}
}

// Target returns where the request goes, with any secrets.
func (r *Request) Target() *url.URL { return new(*r.url) }

// IsPost reports whether the request has a body that a redirect could lose.
func (r *Request) IsPost() bool { return r.binding != GRPC && len(r.body) > 0 }

// Operation returns the method that the request calls or, over HTTP+JSON, its route.
func (r *Request) Operation() string { return cmp.Or(r.route, r.method) }
