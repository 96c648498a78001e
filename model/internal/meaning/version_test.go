package meaning_test

import (
	"fmt"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestWhatAnEndpointIsTakenToSpeak(t *testing.T) {
	for card, want := range map[string]string{
		`{"url":"u"}`:                           "[0.3] false",
		`{"url":"u","authentication":{}}`:       "[0.3] false",
		`{"url":"u","protocolVersion":"0.2.5"}`: "[0.2] true",
		`{"supportedInterfaces":[{"url":"u"}]}`: "[1.0] false",

		`{"supportedInterfaces":[{"url":"u"}],"protocolVersion":"0.3.0"}`:                  "[0.3] true",
		`{"supportedInterfaces":[{"url":"u"}],"protocolVersions":["1.0","0.3"]}`:           "[1.0 0.3] true",
		`{"supportedInterfaces":[{"protocolVersion":"1.1"}],"protocolVersion":"0.3.0"}`:    "[1.1] true",
		`{"supportedInterfaces":[{},{"protocolVersion":"0.3"}],"protocolVersion":"0.3.0"}`: "[1.0] false",
	} {
		doc := fixture.Parse(t, card).Doc
		endpoint := append(meaning.Listed(doc), meaning.Root(doc)...)[0]
		if got := fmt.Sprint(endpoint.Versions(meaning.CardVersions(doc))); got != want {
			t.Errorf("%s: got %s, want %s", card, got, want)
		}
	}
}
