package web

import (
	"cmp"
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
)

const maxRedirects = 10

// ErrTooLarge marks a reply that was cut off at the limit.
var ErrTooLarge = errors.New("larger than the limit")

// ErrCertificateAsked marks a server that wants a client certificate, or another one.
var ErrCertificateAsked = errors.New("the server asked for a client certificate, then hung up")

// A Request is one HTTP request.
type Request struct {
	URL     *url.URL
	Body    string // sent by POST, as JSON, unless empty
	Method  string // "" for GET or POST, by the body
	Chunked bool   // the body is sent without its length
	// Header replaces our own headers. One with an empty value is not sent at all.
	Header http.Header
	Follow bool // redirects
	Limit  int  // on the reply, unpacked; 0 means [model.MaxInput]
	// Anonymous leaves the user's credentials out, even on their own host.
	Anonymous bool
}

// A Reply is as much as was learned from a request, even one that failed.
type Reply struct {
	Status      int
	Header      http.Header
	Body        []byte
	Redirects   []model.Redirect
	Certificate *model.Certificate
	Elapsed     time.Duration
	Arrivals    []time.Duration // when the headers came, and then each piece of the body
}

func (r *Reply) redirects() bool { return r.Status/100 == 3 && r.Header.Get("Location") != "" }

// Gzipped reports whether the body came compressed although the request had its own Accept-Encoding.
func (r *Reply) Gzipped() bool {
	return strings.EqualFold(r.Header.Get("Content-Encoding"), "gzip") && r.Header.Get("Content-Length") != "0"
}

// Do makes the request within the time limit. Its errors are fit to show.
func (c *Client) Do(ctx context.Context, request Request) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Config.Timeout)
	defer cancel()
	var reply Reply
	started := time.Now()
	if c.Trusts(request.URL) {
		c.gate.begin()
	}
	err := c.follow(ctx, request, &reply)
	reply.Elapsed = time.Since(started)
	if refused, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		reply.Certificate = certificateOf(refused.UnverifiedCertificates, refused.Err)
	}
	return reply, c.explain(ctx, err)
}

// follow makes a request and, if the request says so, those that it redirects to. It leaves the last reply in reply.
func (c *Client) follow(ctx context.Context, request Request, reply *Reply) error {
	for {
		// Once a redirect has left the user's host, credentials stay behind for good.
		request.Anonymous = request.Anonymous || !c.Trusts(request.URL)
		if err := c.exchange(ctx, request, reply); err != nil {
			return err
		}
		if !reply.redirects() {
			return nil
		}
		next, err := request.URL.Parse(reply.Header.Get("Location"))
		if err != nil {
			return errors.New("it redirects to something that is not a URL")
		}
		reply.Redirects = append(reply.Redirects, model.Redirect{Status: reply.Status, To: model.RedactedURL(next)})
		switch {
		case !request.Follow:
			return nil
		case len(reply.Redirects) > maxRedirects:
			return fmt.Errorf("it redirects more often than the limit of %d", maxRedirects)
		}
		request.URL = next
	}
}

// exchange makes one request and reads its reply, without following a redirect.
func (c *Client) exchange(ctx context.Context, request Request, reply *Reply) error {
	*reply = Reply{Redirects: reply.Redirects} // nothing else of the last hop is true of this one
	ctx, err := c.gate.route(ctx, request.URL)
	if err != nil {
		return err
	}
	var certificateAsked atomic.Bool
	ctx = context.WithValue(ctx, certificateAskedKey{}, &certificateAsked)
	out, err := request.outgoing(ctx)
	if err != nil {
		return err
	}
	transport := c.stranger
	if !request.Anonymous {
		transport = c.trusted
		out.URL = c.WithSecretQuery(out.URL)
		maps.Copy(out.Header, c.secrets)
	}
	out.Host = c.hostFor(request.URL)
	started := time.Now()

	response, err := transport.RoundTrip(out)
	if err != nil && certificateAsked.Load() && ctx.Err() == nil {
		return fmt.Errorf("%w (%w)", ErrCertificateAsked, err)
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply.Arrivals = append(reply.Arrivals, time.Since(started))
	reply.Status = response.StatusCode
	reply.Header = response.Header
	if response.TLS != nil {
		reply.Certificate = c.inspect(response.TLS.PeerCertificates, request.URL.Hostname())
	}
	if request.Follow && reply.redirects() || reply.Status == http.StatusSwitchingProtocols {
		return nil
	}
	return reply.readBody(timedReader{response.Body, started, reply}, request.Limit)
}

// A timedReader notes in a reply when each piece of its body arrives.
type timedReader struct {
	io.Reader
	started time.Time
	reply   *Reply
}

func (t timedReader) Read(buffer []byte) (int, error) {
	count, err := t.Reader.Read(buffer)
	if count > 0 {
		t.reply.Arrivals = append(t.reply.Arrivals, time.Since(t.started))
	}
	return count, err
}

// outgoing returns the request for net/http, as yet without the user's credentials.
func (r Request) outgoing(ctx context.Context) (*http.Request, error) {
	method := http.MethodGet
	if r.Body != "" {
		method = http.MethodPost
	}
	out, err := http.NewRequestWithContext(ctx, cmp.Or(r.Method, method), r.URL.String(), strings.NewReader(r.Body))
	if err != nil {
		return nil, errors.New("the URL is not valid")
	}
	out.Header = http.Header{"Accept": {"application/json"}, "User-Agent": {"cardscope"}}
	if r.Body != "" {
		out.Header.Set("Content-Type", "application/json")
	}
	maps.Copy(out.Header, r.Header)
	if out.Header.Get("Accept") == "" { // net/http leaves out an empty User-Agent by itself
		out.Header.Del("Accept")
	}
	if r.Chunked {
		out.ContentLength = -1
	}
	return out, nil
}

// readBody reads the body into the reply. The limit applies after unpacking.
func (r *Reply) readBody(body io.Reader, limit int) (err error) {
	if r.Gzipped() { // net/http unpacks only what it asked for by itself
		body, err = gzip.NewReader(body)
		if err != nil {
			return fmt.Errorf("the reply is labelled as gzip, but is not: %w", err)
		}
	}
	whole, err := ReadAll(body, limit)
	if !errors.Is(err, ErrTooLarge) {
		r.Body = whole
	}
	return err
}

// ReadAll reads up to the limit, which is [model.MaxInput] when 0. If there is more, that is an error.
func ReadAll(reader io.Reader, limit int) ([]byte, error) {
	if limit == 0 {
		limit = model.MaxInput
	}
	data, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	if len(data) > limit {
		return data[:limit], tooLarge(limit)
	}
	return data, err
}

func tooLarge(limit int) error {
	if limit%(1<<20) == 0 {
		return fmt.Errorf("it is %w of %d MiB", ErrTooLarge, limit>>20)
	}
	return fmt.Errorf("it is %w of %d bytes", ErrTooLarge, limit)
}
