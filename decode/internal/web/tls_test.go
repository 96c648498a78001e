package web

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// selfSignedPEM writes one file with a key and a certificate for loopback, which is its own CA.
func selfSignedPEM(t *testing.T) string {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Harbour"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	path := filepath.Join(t.TempDir(), "harbour.pem")
	content := append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func secureServer(t *testing.T, pemFile string, config *tls.Config) string {
	t.Helper()
	pair, err := tls.LoadX509KeyPair(pemFile, pemFile)
	if err != nil {
		t.Fatal(err)
	}
	config.Certificates = []tls.Certificate{pair}
	server := httptest.NewUnstartedServer(http.HandlerFunc(redirectOrEcho))
	server.TLS, server.EnableHTTP2, server.Config.ErrorLog = config, true, slog.NewLogLogger(
		slog.DiscardHandler,
		slog.LevelError,
	)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL
}

func TestAPrivateCA(t *testing.T) {
	ca := selfSignedPEM(t)
	base := secureServer(t, ca, &tls.Config{})
	for _, test := range []struct {
		fact            string
		config          Config
		refused, faulty bool
	}{
		{"is trusted when given", Config{CACert: ca}, false, false},
		{"is refused when another is given", Config{CACert: selfSignedPEM(t)}, true, true},
		{"is refused by default", Config{}, true, true},
		{"is still reported when the check is skipped", Config{SkipTLSVerify: true}, false, true},
	} {
		t.Run(test.fact, func(t *testing.T) {
			reply, err := fetch(t, clientFor(t, test.config, base), base)
			if seen := reply.Certificate; (err != nil) != test.refused || seen == nil || seen.Subject != "CN=Harbour" ||
				(seen.Fault != "") != test.faulty {
				t.Fatalf("got %+v, %v", seen, err)
			}
			if test.refused && !strings.Contains(failureIn(t, err).Hint, "--ca-cert") {
				t.Errorf("the hint is %q", failureIn(t, err).Hint)
			}
		})
	}
}

func TestAClientCertificateIsACredential(t *testing.T) {
	identity := selfSignedPEM(t)
	home := secureServer(t, identity, &tls.Config{ClientAuth: tls.RequireAnyClientCert})
	away := secureServer(t, identity, &tls.Config{ClientAuth: tls.RequestClientCert})
	client := clientFor(t, Config{CACert: identity, Cert: identity}, home)
	for target, want := range map[string]string{home: "certificate", via(home, away): ""} {
		if reply, err := fetch(t, client, target); err != nil || string(reply.Body) != want {
			t.Errorf("%s got %q (%v), want %q", target, reply.Body, err, want)
		}
	}
}

func TestAServerThatWantsACertificateGetsAHint(t *testing.T) {
	identity := selfSignedPEM(t)
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		base := secureServer(t, identity, &tls.Config{ClientAuth: tls.RequireAnyClientCert, MaxVersion: version})
		_, err := fetch(t, clientFor(t, Config{CACert: identity}, base), base)
		if failure := failureIn(t, err); !strings.Contains(failure.Hint, "--cert") || !failure.Unreachable {
			t.Errorf("%s: got %+v", tls.VersionName(version), *failure)
		}
	}
}

func TestARedirectToPlainTextLeavesCredentialsAndCertificateBehind(t *testing.T) {
	ca := selfSignedPEM(t)
	home := secureServer(t, ca, &tls.Config{})
	reply, err := fetch(
		t,
		clientFor(t, Config{CACert: ca, Auth: "Bearer t"}, home),
		via(home, plainServer(t, redirectOrEcho)),
	)
	if err != nil || len(reply.Body) > 0 || reply.Certificate != nil {
		t.Errorf("the server got %q, and the certificate is %+v (%v)", reply.Body, reply.Certificate, err)
	}
}

func TestAPlainServerAskedForTLSGetsAHint(t *testing.T) {
	base := strings.Replace(plainServer(t, redirectOrEcho), "http", "https", 1)
	_, err := fetch(t, clientFor(t, Config{}, base), base)
	if failure := failureIn(t, err); failure.Hint != "try it with http://" || !failure.Unreachable {
		t.Errorf("got %+v", *failure)
	}
}

func TestALoneCertificateNamesTheIssuerThatIsMissing(t *testing.T) {
	leaf := &x509.Certificate{Subject: pkix.Name{CommonName: "Harbour"}, Issuer: pkix.Name{CommonName: "Harbour CA 2"}}
	refusal := &tls.CertificateVerificationError{UnverifiedCertificates: []*x509.Certificate{leaf}, Err: x509.UnknownAuthorityError{}}
	client := &Client{Config: Config{CACert: "root.pem"}}
	hint := failureIn(t, client.explain(t.Context(), refusal)).Hint
	if !strings.Contains(hint, `whole chain, with the certificate of "CN=Harbour CA 2"`) || strings.Contains(hint, "--ca-cert") {
		t.Errorf("the hint is %q", hint)
	}
}
