package model_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

func TestMaskingURLs(t *testing.T) {
	for text, want := range map[string]string{
		"see https://bob:hunter2@a.test/x.":      "see https://REDACTED@a.test/x.",
		"https://bob:hun/t@er2@a.test":           "https://REDACTED@a.test",
		"bob:hunter2@a.test:443":                 "REDACTED@a.test:443",
		"https://a.test?api%5Fkey=k1&v=2#sig=k2": "https://a.test?api%5Fkey=REDACTED&v=2#sig=REDACTED",
		`"https:\/\/a.test?v=1\u0026token=k"`:    `"https:\/\/a.test?v=1\u0026token=REDACTED"`,
	} {
		if got := model.AllSecrets.Mask(text); got != want {
			t.Errorf("%s is masked as %s, want %s", text, got, want)
		}
		if got := model.UserCredentials.Mask(text); got != text {
			t.Errorf("%s holds no credential of the user, and became %s", text, got)
		}
	}
	for _, text := range []string{
		"mailto:bob@a.test", "write to bob@a.test", "https://a.test/@bob", "ssh://git@a.test", "https://a.test?token={token}",
	} {
		if got := model.AllSecrets.Mask(text); got != text {
			t.Errorf("%s holds no secret, and became %s", text, got)
		}
	}
}

func TestNoCutShowsMoreThanThreeBytesOfASecret(t *testing.T) {
	model.AddCredential("Bearer QQQQ1-QQQQ2-QQQQ3")
	for _, text := range []string{
		"the token QQQQ1-QQQQ2-QQQQ3 is bad",
		"at https://bob:QQQQ4-QQQQ5@a.test/?token=QQQQ6-QQQQ7 it fails",
	} {
		for most := range len(text) {
			if got := model.AllSecrets.Mask(phrase.Shorten(text, most)); strings.Contains(got, "QQQQ") {
				t.Errorf("a cut at %d gives %s", most, got)
			}
		}
	}
}

func TestCredentialsMayBeAddedWhileOthersMask(t *testing.T) {
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Go(func() {
			for i := range 4 {
				credential := fmt.Sprintf("parallel-%d-%d", worker, i)
				model.AddCredential(credential)
				if got := model.UserCredentials.Mask(credential); got != model.Hidden {
					t.Errorf("%s was added, and is masked as %s", credential, got)
				}
			}
		})
	}
	workers.Wait()
}
