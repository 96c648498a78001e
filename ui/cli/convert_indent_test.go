package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestServerFilesAreIndentedUnlessTheCardHasALayout(t *testing.T) {
	const members = `"name":"n","description":"d","version":"1","protocolVersion":"0.3.0","capabilities":{},` +
		`"url":"https://example.com/rpc","preferredTransport":"JSONRPC","x-price":1.50,` +
		`"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],"skills":[]`
	for _, test := range []struct{ card, want string }{
		{"{" + members + "}", "\n  \"x-price\": 1.50,\n"},
		{"{" + members + "}\r\n", "\n  \"x-price\": 1.50,\n"},
		{"{\n\t" + strings.ReplaceAll(members, ",", ",\n\t") + "\n}\n", "\n\t\"x-price\":1.50,\n"},
	} {
		r := newReader(t)
		if err := os.WriteFile(filepath.Join(r.folder, "old.json"), []byte(test.card), 0o600); err != nil {
			t.Fatal(err)
		}
		code, output := r.run("cardscope convert old.json --extended-card old.json --server js --write out")
		if code != 0 {
			t.Fatalf("it exits %d:\n%s", code, output)
		}
		for _, name := range []string{"card-v1.json", "card-dual.json", "ext-v1.json"} {
			if got := string(fixture.Read(t, filepath.Join(r.folder, "out", name))); !strings.Contains(got, test.want) {
				t.Errorf("%s lacks %q:\n%s", name, test.want, got)
			}
		}
	}
}
