package convert_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
)

const beforeMigration = `{
  "version": "2.0.0",
  "x-price": {"amount": 1.50, "limit": 1E3, "id": 12345678901234567890},
  "name": "Marée 潮 \u00e9 <&> \/",

  "url": "https://tide.invalid/a2a",
  "preferredTransport": "JSONRPC",
  "protocolVersion": "0.3.0",
  "securitySchemes": {
    "clé": {
      "type": "http",
      "scheme": "bearer",
      "x-ttl": 3.0e2
    }
  },
  "security": [{"clé": []}],
  "skills": [
    {"id": "a",   "tags": ["x","y"]}
  ]
}
`

const afterMigration = `{
  "version": "2.0.0",
  "x-price": {"amount": 1.50, "limit": 1E3, "id": 12345678901234567890},
  "name": "Marée 潮 \u00e9 <&> \/",
  "supportedInterfaces": [
    {
      "url": "https://tide.invalid/a2a",
      "protocolBinding": "JSONRPC",
      "protocolVersion": "1.0"
    }
  ],
  "securitySchemes": {
    "clé": {
      "httpAuthSecurityScheme": {
        "scheme": "bearer"
      },
      "x-ttl": 3.0e2
    }
  },
  "securityRequirements": [{"schemes": {"clé": {"list": []}}}],
  "skills": [
    {"id": "a",   "tags": ["x","y"]}
  ]
}
`

func TestOutputDiffersOnlyByTheMigration(t *testing.T) {
	for name, style := range map[string]func(string) string{
		"two spaces":       strings.Clone,
		"four spaces":      strings.NewReplacer("  ", "    ").Replace,
		"tabs":             strings.NewReplacer("  ", "\t").Replace,
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"no final newline": strings.TrimSpace,
		"minified":         strings.NewReplacer(" ", "", "\n", "").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			card := parse(t, style(beforeMigration))
			if got, want := string(decode.Print(card, mustConvert(t, card, to10).Doc)), style(afterMigration); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestGoingDualOnlyAddsLines(t *testing.T) {
	card := parse(t, beforeMigration)
	rest := string(decode.Print(card, mustConvert(t, card, toDual).Doc))
	for line := range strings.Lines(beforeMigration) {
		var found bool
		if _, rest, found = strings.Cut(rest, strings.TrimRight(line, ",\n")); !found {
			t.Fatalf("this line is changed or out of order: %s", line)
		}
	}
}
