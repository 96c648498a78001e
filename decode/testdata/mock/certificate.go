package mock

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// A Certificate is valid for loopback, as a server or a client, and is its own CA.
type Certificate struct {
	File string // PEM, with the key
	pair tls.Certificate
}

// Year is a lifetime that no rule takes for short.
const Year = 365 * 24 * time.Hour

// NewCertificate returns a certificate that expires after the lifetime.
func NewCertificate(t testing.TB, lifetime time.Duration) Certificate {
	t.Helper()
	public, private, keyErr := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Harbour"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().Add(lifetime),
	}
	der, signErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, marshalErr := x509.MarshalPKCS8PrivateKey(private)
	c := Certificate{
		File: filepath.Join(t.TempDir(), "harbour.pem"),
		pair: tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private},
	}
	content := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	content = append(content, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	writeErr := os.WriteFile(c.File, content, 0o600)
	if err := errors.Join(keyErr, signErr, marshalErr, writeErr); err != nil {
		t.Fatal(err)
	}
	return c
}

// Config returns a server's configuration.
func (c Certificate) Config(clients tls.ClientAuthType) *tls.Config {
	return &tls.Config{Certificates: []tls.Certificate{c.pair}, ClientAuth: clients}
}
