package ui

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestLoggingInHidesTheTokenAndProbesAgain(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Secured(`{"type":"http","scheme":"bearer"}`)})
	d := explore(t, agent.URL).keys("p 1").menu("Log in").keys("t0ken-ui")
	d.sees("token for "+load.Host(agent.URL), "••••••••").lacks("t0ken")
	d.keys("enter").sees("[5 Clients]").lacks("t0ken")
	if !strings.Contains(agent.Requests(), "POST /a2a Bearer t0ken-ui") {
		t.Errorf("the agent got\n%s", agent.Requests())
	}
}

func TestAClientSecretWaitsForAYesThatWasNotTypedAhead(t *testing.T) {
	tokens := fixture.ServeTokens(t)
	agent := fixture.Serve(t, map[string]string{"": fixture.Secured(fixture.OAuthScheme(tokens.URL))})
	d := explore(t, agent.URL)
	d.holding = true
	d.keys(": log enter enter quay enter q-typed-ahead enter y").waits().releaseAll()
	d.sees("Send the client's secret to " + load.Host(tokens.URL) + "?").keys("n")
	if d.quit || tokens.Requests.Load() != 0 {
		t.Fatalf("quit: %v, requests: %d", d.quit, tokens.Requests.Load())
	}
	d.menu("Log in").keys("enter quay enter wr0ng-secret enter y").sees("invalid_client").keys("esc")
	d.menu("Log in").keys("enter quay enter").pastes(fixture.ClientSecret + "\n").keys("enter")
	d.resize(30, 24).sees(load.Host(tokens.URL)+"?").resize(80, 24).keys("y").sees("Reloaded with your credentials")
	if !strings.HasSuffix(agent.Requests(), "Bearer "+fixture.AccessToken) {
		t.Errorf("the agent got\n%s", agent.Requests())
	}
}

func TestTheStartScreenLogsInAfterARefusal(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != "k3y-start" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, fixture.Secured(`{"type":"mutualTLS"}`))
	}))
	t.Cleanup(server.Close)
	d := explore(t, server.URL).sees("enter log in")
	d.keys("enter enter wr0ng-token enter").sees("your credentials were sent").lacks("--auth")
	d.keys("enter down enter X:Key enter k3y-start enter").sees("cannot be the name of a header")
	d.keys("enter down enter X-Key enter k3y-start enter").sees("Quay")
}
