package report

import "testing"

func TestTextCannotBecomeMarkup(t *testing.T) {
	for untrusted, want := range map[string]string{
		`add "preferredTransport": "JSONRPC"`:   `add "preferredTransport": "JSONRPC"`,
		"ask @someone, about #12":               "ask `@someone`, about `#12`",
		"![x](https://example.com) <b> *a* _b_": "`![x](https://example.com)` `<b>` `*a*` `_b_`",
		"see www.example.com.":                  "see `www.example.com`.",
		"a`b ``":                                "`` a`b `` ``` `` ```",
		"one\n# two":                            "`one\\n#` two",
		"https://example.com/?token=hunter2":    "`https://example.com/?token=REDACTED`",
	} {
		if got := markdownText(untrusted); got != want {
			t.Errorf("%q: got %q, want %q", untrusted, got, want)
		}
	}
}
