package load_test

import (
	"os"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
)

// Host and Name only look at the source, so nothing here is contacted.
func TestASourceIsAFileOrAHost(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("saved.example.com", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir("cards.d", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		"saved.example.com", "card.json", "CARD.JSON", "card", "cards/tide.json", "cards.d/tide", "./a.example.com", "/absent/a.com",
		"v1.0/card.json", "card-0.3", "tide@2.json", "card.json:12", `C:\cards\tide.json`, ":8080", "", "example:tide",
	} {
		if host, name := load.Host(file), load.Name(file); host != "" || name != file {
			t.Errorf("%q is taken for the host %q, and named %q", file, host, name)
		}
	}
	for source, want := range map[string]string{
		"agent.example.com":               "https://agent.example.com",
		"agent.example.com/a/card.json#x": "https://agent.example.com/a/card.json",
		"my_agent.example.com":            "https://my_agent.example.com",
		"agent:8443":                      "https://agent:8443",
		"203.0.113.7":                     "https://203.0.113.7",
		"localhost":                       "http://localhost",
		"127.0.0.1:9999/a":                "http://127.0.0.1:9999/a",
		"[::1]:9999":                      "http://[::1]:9999",
		"0.0.0.0:9999":                    "http://0.0.0.0:9999",
		"https://saved.example.com":       "https://saved.example.com",
		"me:s3cret@agent":                 "https://agent",
		"https://me:s3cret@a.test/%zz":    "the URL",
		"-":                               "stdin",
	} {
		if got := load.Name(source); got != want {
			t.Errorf("%q is named %q, want %q", source, got, want)
		}
	}
}
