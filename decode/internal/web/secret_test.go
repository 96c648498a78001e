package web

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestWhoMayHaveTheCredentials(t *testing.T) {
	for _, test := range []struct {
		typed, target string
		want          bool
	}{
		{"https://a.test", "https://A.test:443/x", true},
		{"http://a.test", "https://a.test", true},
		{"https://a.test", "grpcs://a.test:50051", true},
		{"https://a.test:8443", "http://a.test:8443", false},
		{"https://a.test", "grpc://a.test:443", false},
		{"https://a.test", "https://a.test:8443", false},
		{"https://a.test", "https://sub.a.test", false},
		{"https://a.test", "https://a.test@b.test", false},
	} {
		if names := clientFor(t, Config{Auth: "Bearer t"}, test.typed).Headers(parsedURL(t, test.target)); (len(names) > 0) != test.want {
			t.Errorf("typed %s, %s gets %v", test.typed, test.target, names)
		}
	}
}

func TestRedactedURLHidesCredentialsAndKeepsTheRest(t *testing.T) {
	got := model.RedactedURL(parsedURL(t, "https://me:pw@a.test/a%2Fb?api-version=1&api_key=k#access_token=t"))
	if want := "https://a.test/a%2Fb?api-version=1&api_key=REDACTED"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANewClientGivesItsCredentialsToTheMasker(t *testing.T) {
	for _, test := range []struct{ fact, typed, headers, text, want string }{
		{"a token", "", "Authorization: Bearer s3cret", "bad Bearer s3cret", "bad Bearer REDACTED"},
		{"an escaped token", "", "X-Key: a/b+c=", "/a%2Fb+c=?k=a%2Fb%2Bc%3D", "/REDACTED?k=REDACTED"},
		{"a token that a message cut short", "", "X-Key: s3cret-and-long", "bad s3cret-an…", "bad REDACTED…"},
		{"a token that holds another", "", "A: s3cret\nB: s3cret-too", "s3cret-too", "REDACTED"},
		{"every cookie", "", "Cookie: a=first; b=second", "first, second", "REDACTED, REDACTED"},
		{"a value with spaces", "", "X-Key: open sesame now", "bad open sesame now", "bad REDACTED"},
		{"not a tenant", "", "X-Tenant: harbour", "harbour", "harbour"},
		{"a password", "me:s3cret@", "", "me s3cret", "me REDACTED"},
		{"a token as the user", "s3cret@", "", "s3cret", "REDACTED"},
		{"a parameter", "", "", "in-query", "REDACTED"},
		{"not a media type", "", "Accept: application/json", "application/json", "application/json"},
		{"not a value too short to be secret", "", "X-Debug: 1", "HTTP/1.1", "HTTP/1.1"},
	} {
		headers := strings.FieldsFunc(test.headers, func(r rune) bool { return r == '\n' })
		clientFor(t, Config{Headers: headers}, "https://"+test.typed+"a.test?token=in-query")
		if got := model.UserCredentials.Mask(test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.fact, got, test.want)
		}
	}
}

func TestBadFlagsAreNamedWithoutTheirValues(t *testing.T) {
	for want, config := range map[string]Config{
		"header 2 is not":          {Headers: []string{"A: b", "Bearer s3cret"}},
		"holds a line break":       {Auth: "Bearer s3cret\nX: y"},
		"with --a2a-version":       {Headers: []string{"a2a-version: 0.3"}},
		"--cert-key needs --cert":  {CertKey: "key.pem"},
		"holds no PEM certificate": {CACert: "secret.go"},
		"--cert: ":                 {Cert: filepath.Join(t.TempDir(), "absent.pem")},
	} {
		if _, err := New(config, nil); err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
