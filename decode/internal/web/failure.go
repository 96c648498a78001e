package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Failure is a request that got no whole reply.
type Failure struct {
	Message, Hint string
	// Unreachable is set when no other path on this host could fare better.
	Unreachable bool
	TimedOut    bool
	cause       error
}

func (f *Failure) Error() string { return f.Message }
func (f *Failure) Unwrap() error { return f.cause }

// explain turns an error of the network into a [Failure], with a plain message and a hint where it knows the cause.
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
		f.Message = fmt.Sprintf("timed out: no complete reply within the limit of %s", c.Config.Timeout)
		f.Hint = "raise --timeout if the server is only slow"
		f.TimedOut = true
	case isLookup:
		f.Message = "cannot find the host " + lookup.Name
		f.Hint = "check the spelling; for a file, check that it exists"
		f.Unreachable = true
	case isCertificate:
		refused := certificateOf(certificate.UnverifiedCertificates, certificate.Err)
		f.Message = "the certificate does not verify: " + refused.Fault
		f.Hint = c.certificateHint(refused)
		f.Unreachable = true
	case errors.Is(err, ErrNoTLS):
		f.Hint = "try it with grpc://"
		f.Unreachable = true
	case isPlain:
		f.Message = ErrNoTLS.Error()
		f.Hint = "try it with http://"
		f.Unreachable = true
	case errors.Is(err, ErrCertificateAsked), isOperation && operation.Op == "remote error":
		f.Hint = c.clientCertificateHint()
		f.Unreachable = true
	case errors.Is(err, errNoGRPC):
		f.Hint = "check that this is the gRPC port, and whether it takes grpc:// or grpcs://"
	case strings.Contains(f.Message, `malformed HTTP response "\x00`): // That is how a frame of HTTP/2 starts.
		f.Message = "the port speaks only HTTP/2, as a gRPC port does"
		f.Hint = "a card is served over plain HTTP, usually on another port; for the extended card, try grpc://"
		f.Unreachable = true
	case isOperation && operation.Op == "dial":
		f.Message = "cannot connect: " + strings.TrimPrefix(operation.Err.Error(), "connect: ")
		f.Hint = "check the port, and that the server is running"
		f.Unreachable = true
	}
	if errors.Is(err, ErrPrivate) {
		f.Hint = "pass --allow-private if you trust this server"
	}
	return f
}

func (c *Client) certificateHint(refused *model.Certificate) string {
	var hints []string
	if refused.LacksIssuer {
		hints = append(hints, refused.Remedy())
	}
	if c.Config.CACert == "" {
		hints = append(hints, "pass --ca-cert FILE for a private CA")
	} else if !refused.LacksIssuer {
		hints = append(hints, "check that --ca-cert holds the CA of "+phrase.Quote(refused.Issuer))
	}
	return strings.Join(append(hints, "pass -k to skip the check"), ", or ")
}

func (c *Client) clientCertificateHint() string {
	if c.Config.Cert == "" {
		return "if the server wants a client certificate, pass --cert and --cert-key"
	}
	return "check that the server trusts your client certificate, which goes only to the host that you typed"
}
