package web

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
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
	URL    *url.URL
	Body   string // sent by POST, as JSON, unless empty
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
}

func (r *Reply) redirects() bool { return r.Status/100 == 3 && r.Header.Get("Location") != "" }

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
		reply.Certificate = certificateOf(refused.UnverifiedCertificates[0], refused.Err)
	}
	return reply, c.explain(ctx, err)
}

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
		reply.Redirects = append(reply.Redirects, model.Redirect{Status: reply.Status, To: c.Redact(model.RedactedURL(next))})
		switch {
		case !request.Follow:
			return nil
		case len(reply.Redirects) > maxRedirects:
			return fmt.Errorf("it redirects more often than the limit of %d", maxRedirects)
		}
		request.URL = next
	}
}

func (c *Client) exchange(ctx context.Context, request Request, reply *Reply) error {
	*reply = Reply{Redirects: reply.Redirects} // nothing else of the last hop is true of this one
	ctx, err := c.gate.route(ctx, request.URL)
	if err != nil {
		return err
	}
	var certificateAsked atomic.Bool
	ctx = context.WithValue(ctx, certificateAskedKey{}, &certificateAsked)
	method := http.MethodGet
	if request.Body != "" {
		method = http.MethodPost
	}
	out, err := http.NewRequestWithContext(ctx, method, request.URL.String(), strings.NewReader(request.Body))
	if err != nil {
		return errors.New("the URL is not valid")
	}
	out.Header = http.Header{"Accept": {"application/json"}, "User-Agent": {"cardscope"}}
	if request.Body != "" {
		out.Header.Set("Content-Type", "application/json")
	}
	maps.Copy(out.Header, request.Header)
	transport := c.stranger
	if !request.Anonymous {
		transport = c.trusted
		maps.Copy(out.Header, c.secrets)
		out.Host = c.secrets.Get("Host")
	}

	response, err := transport.RoundTrip(out)
	if err != nil && certificateAsked.Load() && ctx.Err() == nil {
		return fmt.Errorf("%w (%w)", ErrCertificateAsked, err)
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply.Status, reply.Header = response.StatusCode, response.Header
	if response.TLS != nil {
		reply.Certificate = c.inspect(response.TLS.PeerCertificates, request.URL.Hostname())
	}
	if request.Follow && reply.redirects() {
		return nil
	}
	reply.Body, err = ReadAll(response.Body, request.Limit)
	return err
}

// ReadAll reads up to the limit, which is [model.MaxInput] when 0.
func ReadAll(reader io.Reader, limit int) ([]byte, error) {
	if limit == 0 {
		limit = model.MaxInput
	}
	data, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	if len(data) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

func tooLarge(limit int) error {
	if limit%(1<<20) == 0 {
		return fmt.Errorf("it is %w of %d MiB", ErrTooLarge, limit>>20)
	}
	return fmt.Errorf("it is %w of %d bytes", ErrTooLarge, limit)
}

// inspect verifies the chain itself when the handshake was told not to, so that a bad one is still reported.
func (c *Client) inspect(chain []*x509.Certificate, host string) *model.Certificate {
	var fault error
	if c.Config.SkipTLSVerify {
		options := x509.VerifyOptions{DNSName: host, Roots: c.roots, Intermediates: x509.NewCertPool()}
		for _, intermediate := range chain[1:] {
			options.Intermediates.AddCert(intermediate)
		}
		_, fault = chain[0].Verify(options)
	}
	return certificateOf(chain[0], fault)
}

func certificateOf(leaf *x509.Certificate, fault error) *model.Certificate {
	certificate := &model.Certificate{
		Subject: leaf.Subject.String(), Issuer: leaf.Issuer.String(), Expires: leaf.NotAfter, Left: time.Until(leaf.NotAfter),
	}
	if certificate.Subject == "" { // public CAs have begun to leave it empty
		certificate.Subject = model.Enumerate(leaf.DNSNames)
	}
	if fault != nil {
		certificate.Fault = strings.TrimPrefix(fault.Error(), "x509: ")
	}
	return certificate
}

// A Failure is a request that got no whole reply.
type Failure struct {
	Message, Hint string
	// Unreachable is set when no other path on this host could fare better.
	Unreachable bool
	cause       error
}

func (f *Failure) Error() string { return f.Message }
func (f *Failure) Unwrap() error { return f.cause }

func (c *Client) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	f := &Failure{Message: err.Error(), cause: err}
	operation, isOperation := errors.AsType[*net.OpError](err)
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	certificate, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isPlain := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		f.Message, f.Hint = fmt.Sprintf("timed out: no whole reply within the limit of %s", c.Config.Timeout), "raise --timeout if the server is only slow"
	case isLookup:
		f.Message, f.Hint, f.Unreachable = "cannot find the host "+lookup.Name, "check the spelling; for a file, check that it exists", true
	case isCertificate:
		f.Message, f.Unreachable = "the certificate does not verify: "+strings.TrimPrefix(certificate.Err.Error(), "x509: "), true
		f.Hint = "pass --ca-cert FILE for a private CA, or -k to skip the check"
	case errors.Is(err, ErrNoTLS):
		f.Hint, f.Unreachable = "try it with grpc://", true
	case isPlain:
		f.Message, f.Hint, f.Unreachable = "the server does not speak TLS", "try it with http://", true
	case errors.Is(err, ErrCertificateAsked), isOperation && operation.Op == "remote error":
		f.Hint, f.Unreachable = "if the server wants a client certificate, pass --cert and --cert-key", true
	case errors.Is(err, errNoGRPC):
		f.Hint = "check that this is the gRPC port, and whether it takes grpc:// or grpcs://"
	case isOperation && operation.Op == "dial":
		f.Message, f.Hint, f.Unreachable = "cannot connect: "+strings.TrimPrefix(operation.Err.Error(), "connect: "), "check the port, and that the server is running", true
	}
	if errors.Is(err, ErrPrivate) {
		f.Hint = "pass --allow-private if you trust this server"
	}
	f.Message = c.Redact(f.Message)
	return f
}
