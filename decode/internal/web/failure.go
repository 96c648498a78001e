package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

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
		if c.Config.Cert != "" {
			f.Hint = "check that the server trusts your client certificate, which goes only to the host that you typed"
		}
	case errors.Is(err, errNoGRPC):
		f.Hint = "check that this is the gRPC port, and whether it takes grpc:// or grpcs://"
	case isOperation && operation.Op == "dial":
		f.Message, f.Hint, f.Unreachable = "cannot connect: "+strings.TrimPrefix(operation.Err.Error(), "connect: "), "check the port, and that the server is running", true
	}
	if errors.Is(err, ErrPrivate) {
		f.Hint = "pass --allow-private if you trust this server"
	}
	f.Message = model.AllSecrets.Mask(f.Message)
	return f
}
