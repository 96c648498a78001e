package web

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// certificateAskedKey is the context key for a flag that is set when the server asks for a client certificate.
type certificateAskedKey struct{}

// present answers a server's request for a certificate, and notes it in the request's context.
// Under TLS 1.3 a refusal comes after the handshake, often as nothing but a reset.
func present(identity []tls.Certificate) func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
	return func(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
		if asked, ok := request.Context().Value(certificateAskedKey{}).(*atomic.Bool); ok {
			asked.Store(true)
		}
		if len(identity) == 0 {
			return &tls.Certificate{}, nil
		}
		return &identity[0], nil
	}
}

// rootsOf reads the CAs of --ca-cert. Without a path it returns nil, which stands for the system's CAs.
func rootsOf(path string) (*x509.CertPool, error) {
	if path == "" {
		return nil, nil
	}
	pem, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--ca-cert: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("--ca-cert: %s holds no PEM certificate", path)
	}
	return roots, nil
}

// identityOf reads the client certificate. Without --cert-key, the key must be in the certificate's file.
func identityOf(config Config) ([]tls.Certificate, error) {
	if config.Cert == "" {
		if config.CertKey != "" {
			return nil, errors.New("--cert-key needs --cert")
		}
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(config.Cert, cmp.Or(config.CertKey, config.Cert))
	if err != nil {
		return nil, fmt.Errorf("--cert: %w", err)
	}
	return []tls.Certificate{pair}, nil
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
	return certificateOf(chain, fault)
}

// certificateOf describes a server's certificate. The fault is why it does not verify, or nil.
func certificateOf(chain []*x509.Certificate, fault error) *model.Certificate {
	leaf := chain[0]
	certificate := &model.Certificate{
		Subject: leaf.Subject.String(),
		Issuer:  leaf.Issuer.String(),
		Expires: leaf.NotAfter,
		Left:    time.Until(leaf.NotAfter),
	}
	if certificate.Subject == "" { // public CAs have begun to leave it empty
		certificate.Subject = phrase.Enumerate(leaf.DNSNames)
	}
	if fault != nil {
		certificate.Fault = strings.TrimPrefix(fault.Error(), "x509: ")
	}
	_, isUnknown := errors.AsType[x509.UnknownAuthorityError](fault)
	if isUnknown && len(chain) == 1 && certificate.Issuer != leaf.Subject.String() {
		certificate.LacksIssuer = true
		certificate.Fault += ", and the server does not send that of its issuer, " + phrase.Quote(certificate.Issuer)
	}
	return certificate
}
