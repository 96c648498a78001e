package meaning_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

func TestSchemeOf(t *testing.T) {
	for _, row := range []struct {
		name, json, kind, body string
		extras                 int
	}{
		{"a type names the kind, and in is location", `{"type":"apiKey","in":"header","x":1}`, "apiKey", `{"location":"header"}`, 1},
		{"a wrapper names the kind", `{"mtls_security_scheme":{}}`, "mutualTLS", `{}`, 0},
		{"the wrapper wins", `{"type":"apiKey","httpAuthSecurityScheme":{"scheme":"basic"}}`, "http", `{"scheme":"basic"}`, 0},
		{"bearer as a type is an HTTP scheme", `{"type":"Bearer"}`, "http", `{"scheme":"Bearer"}`, 0},
		{"members tell the kind when nothing names it", `{"flows":{}}`, "oauth2", `{"flows":{}}`, 0},
		{"beside a wrapper, members tell no second kind", `{"httpAuthSecurityScheme":{},"in":"header"}`, "http", `{}`, 1},
		{"members of two kinds tell nothing", `{"flows":{},"in":"header"}`, "", "", 0},
		{"two wrappers tell nothing", `{"mtlsSecurityScheme":{},"httpAuthSecurityScheme":{}}`, "", "", 0},
		{"an unknown type is not second-guessed", `{"type":"wallet","in":"header"}`, "", "", 0},
		{"a string is no scheme", `"bearer"`, "", "", 0},
	} {
		t.Run(row.name, func(t *testing.T) {
			got, body := meaning.SchemeOf(value(t, row.json)), ""
			if got.Body() != nil {
				body = got.Body().JSON()
			}
			if got.Kind.Type != row.kind || body != row.body || len(got.Extras) != row.extras {
				t.Errorf("got %q with %s and %d extras", got.Kind.Type, body, len(got.Extras))
			}
		})
	}
}
