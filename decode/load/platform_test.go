package load_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
)

func TestAPlatformsOwnPathIsTriedLast(t *testing.T) {
	for _, test := range []struct{ platform, typed, card string }{
		{"Azure Foundry", "/x/protocols/a2a?api-version=v1", "/x/protocols/a2a/agentCard/v1.0?api-version=v1"},
		{"Azure Foundry", "/x/protocols/a2a/", "/x/protocols/a2a/agentCard/v0.3"},
		{"Vertex AI", "/v1/reasoningEngines/7", "/v1/reasoningEngines/7/a2a/v1/card"},
		{"Vertex AI", "/v1/reasoningEngines/7/a2a", "/v1/reasoningEngines/7/a2a/v1/card"},
		{"ServiceNow", "/api/sn_aia/a2a/v2/agent/id/7", "/api/sn_aia/a2a/v2/agent_card/id/7"},
		{"ServiceNow", "/api/sn_aia/a2a/v1/agent/id/7", "/api/sn_aia/a2a/id/7/well_known/agent_json"},
		{"Mastra", "/api/a2a/a%2Fb", "/api/.well-known/a%2Fb/agent-card.json"},
		{"LangGraph", "/a2a/a&b?v=1", model.WellKnown + "?v=1&assistant_id=a%26b"},
	} {
		base := siteWith(t, map[string]string{test.card: bareCard10})
		result := loadedCard(t, base+test.typed, load.Options{})
		if result.Name != base+test.card || result.Trail.Platform != test.platform || len(result.Trail.Exchanges) < 6 {
			t.Errorf("for %s it found %s by %+v", test.typed, result.Name, result.Trail)
		}
	}
}

func TestTheErrorQuotesEachAnswerOnce(t *testing.T) {
	got := loadFailure(t, siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		if r.URL.Path == "/a" {
			_, _ = io.WriteString(w, "<html><style>p{}</style><p>Request\n blocked</p>")
		} else {
			_, _ = io.WriteString(w, `{"detail":"name an agent"}`)
		}
	})+"/a", load.Options{})
	details := strings.Join(got.Details, "\n")
	if !strings.Contains(details, "400 Bad Request: Request blocked\n") ||
		strings.Count(details, "name an agent") != 1 {
		t.Error(details)
	}
}

func TestCredentialsThatWereGivenAreNotAdvised(t *testing.T) {
	refusing := siteOf(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	redirecting := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, refusing, http.StatusFound)
	})
	for _, test := range []struct{ source, header, want string }{
		{refusing, "X-Tenant: north", "pass --auth"},
		{refusing, "X-Key: s3cret", "were sent"},
		{redirecting, "X-Key: s3cret", "were not sent"},
	} {
		got := loadFailure(t, test.source, load.Options{Network: load.Network{Headers: []string{test.header}}})
		advised := strings.Contains(got.Hint, "--auth")
		if !got.Refused || !strings.Contains(got.Hint, test.want) || advised != (test.want == "pass --auth") {
			t.Errorf("with %s: %+v", test.header, *got)
		}
	}
}

func TestTheOtherGenerationsExtendedCardIsNeverTakenSilently(t *testing.T) {
	card := mock.Card10(mock.Interface("JSONRPC", "{url}/rpc", "1.0"), mock.Interface("JSONRPC", "{url}/rpc", "0.3"))
	old := mock.Start(t, extending(card, "0.3")).URL
	if got := loadedCard(t, old, load.Options{Extended: true}); !strings.Contains(got.Fallback, "asking as 1.0 failed") {
		t.Errorf("the notice is %q", got.Fallback)
	}
	current := mock.Start(t, extending(card, "1.0")).URL
	if got := loadedCard(t, current, load.Options{Extended: true}); got.Fallback != "" {
		t.Errorf("the notice is %q", got.Fallback)
	}
	for version, source := range map[string]string{"1.0": old, "0.3": current} {
		got := loadFailure(t, source, load.Options{Extended: true, Network: load.Network{Version: version}})
		if got.Message != "no extended card for "+version+" clients" {
			t.Errorf("got %+v", *got)
		}
	}
}
