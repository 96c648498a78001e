package probe

import (
	"crypto/tls"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
)

// pointingAt starts a plain server whose card names another's three interfaces.
func pointingAt(t *testing.T, server *mock.Server, card string) string {
	t.Helper()
	return mock.Start(
		t,
		mock.Agent{Card: strings.NewReplacer("{url}", server.URL, "{host}", server.Host).Replace(card)},
	).URL
}

func TestAGRPCAddressWorksWithAndWithoutAScheme(t *testing.T) {
	certificate := mock.NewCertificate(t, mock.Year)
	plain, secure := mock.Start(t, honest).Host, mock.StartTLS(t, honest, certificate.Config(tls.NoClientCert)).Host
	for _, test := range []struct{ fact, address, speech, curl string }{
		{"plain text", plain, "no/yes", "http://" + plain},
		{"plain text as http", "http://" + plain, "no/yes", "http://" + plain},
		{"plain text as grpc", "grpc://" + plain, "no/yes", "http://" + plain},
		{"plain text as dns", "dns:///" + plain, "no/yes", "http://" + plain},
		{"TLS", secure, "no/yes", "https://" + secure},
		{"TLS as https, with a path", "HTTPS://" + secure + "/a2a", "no/yes", "https://" + secure},
		{"TLS as grpcs", "grpcs://" + secure, "no/yes", "https://" + secure},
		{"promised TLS does not fall back", "https://" + plain, "unknown/unknown", "https://" + plain},
		{"promised plain text does not either", "http://" + secure, "unknown/unknown", "http://" + secure},
	} {
		t.Run(test.fact, func(t *testing.T) {
			o := run(
				t,
				mock.Start(t, mock.Agent{Card: mock.Card10(mock.Interface("GRPC", test.address, "1.0"))}).URL,
				load.Network{CACert: certificate.File},
			)
			if answer := o.interfaces[0].Answers[1]; o.speech() != test.speech ||
				!strings.HasSuffix(answer.Command, " "+test.curl+"/lf.a2a.v1.A2AService/GetTask") {
				t.Errorf("%s: %+v", o.speech(), answer)
			}
		})
	}
}

func TestAnInterfaceUnderAPrivateCA(t *testing.T) {
	certificate := mock.NewCertificate(t, mock.Year)
	source := pointingAt(t, mock.StartTLS(t, honest, certificate.Config(tls.NoClientCert)), honest.Card)
	for _, test := range []struct {
		fact             string
		network          load.Network
		speech, findings string
	}{
		{"answers when the CA is given", load.Network{CACert: certificate.File}, "no/yes no/yes no/yes", ""},
		{"is not asked when it is not, yet is not called unreachable", load.Network{}, "unknown/unknown unknown/unknown unknown/unknown", "certificate:error"},
		{"answers and is reported when the check is skipped", load.Network{SkipTLSVerify: true}, "no/yes no/yes no/yes", "certificate:warning"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			o := run(t, source, test.network)
			if o.speech() != test.speech || o.rules() != test.findings || len(o.findings()) > 1 {
				t.Errorf("%s gives %+v", o.speech(), o.findings())
			}
		})
	}
}

func TestAClientCertificateOpensEveryBinding(t *testing.T) {
	certificate := mock.NewCertificate(t, mock.Year)
	server := mock.StartTLS(t, honest, certificate.Config(tls.RequireAnyClientCert))
	o := run(t, server.URL, load.Network{CACert: certificate.File, Cert: certificate.File})
	if o.speech() != "no/yes no/yes no/yes" || o.rules() != "protected-card:warning undeclared-authentication:warning" {
		t.Errorf("%s gives %+v", o.speech(), o.findings())
	}
}

func TestAMissingClientCertificateIsARefusalAndNotSilence(t *testing.T) {
	const mutual = `"securitySchemes":{"m":{"mtlsSecurityScheme":{}}},"securityRequirements":[{"schemes":{"m":{}}}]`
	certificate := mock.NewCertificate(t, mock.Year)
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		config := certificate.Config(tls.RequireAnyClientCert)
		config.MaxVersion = version
		server := mock.StartTLS(t, honest, config)
		for card, want := range map[string]string{honest.Card: "undeclared-authentication:error", mock.With(honest.Card, mutual): "unconfirmed:note"} {
			o := run(t, pointingAt(t, server, card), load.Network{CACert: certificate.File})
			if o.rules() != want {
				t.Errorf("%s: got %+v", tls.VersionName(version), o.findings())
			}
			for _, answer := range o.answers() {
				if !strings.Contains(answer.Why, "--cert") {
					t.Errorf("%s: %s: %s", tls.VersionName(version), answer.Request, answer.Why)
				}
			}
		}
	}
}

func TestCredentialsDoNotFollowAFallbackToPlainText(t *testing.T) {
	certificate, plain := mock.NewCertificate(t, mock.Year), mock.Start(t, honest)
	home := mock.StartTLS(
		t,
		mock.Agent{Card: mock.Card10(mock.Interface("GRPC", plain.Host, "1.0"))},
		certificate.Config(tls.NoClientCert),
	)
	o := run(t, home.URL, load.Network{CACert: certificate.File, Auth: "Bearer s3cret"})
	if o.speech() != "no/yes" ||
		slices.ContainsFunc(
			plain.Requests(),
			func(r mock.Request) bool { return r.Header.Get("Authorization") != "" },
		) ||
		strings.Contains(o.answers()[0].Command, "Authorization") {
		t.Errorf("%s after %+v, repeated by %s", o.speech(), plain.Requests(), o.answers()[0].Command)
	}
}
