package ui

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func (d *driver) pastes(content string) *driver {
	return d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(content), Paste: true})
}

func TestLoggingInHidesTheTokenAndProbesAgain(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Secured(`{"type":"http","scheme":"bearer"}`)})
	d := explore(
		t,
		agent.URL,
	).keys(
		"5 p 1 i t0ken-ui",
	).sees(
		"token for "+load.Host(agent.URL),
		"••••••••",
	).lacks(
		"t0ken",
	)
	d.keys("enter").sees("[5 Deployment]").lacks("t0ken")
	if !strings.Contains(agent.Requests(), "POST /a2a Bearer t0ken-ui") {
		t.Errorf("the agent got\n%s", agent.Requests())
	}
}

func TestAClientSecretWaitsForAYesThatWasNotTypedAhead(t *testing.T) {
	tokens := fixture.ServeTokens(t)
	agent := fixture.Serve(t, map[string]string{"": fixture.Secured(fixture.OAuthScheme(tokens.URL))})
	d := explore(t, agent.URL)
	d.holding = true
	d.keys("i enter quay enter q-typed-ahead enter y").waits().releaseAll()
	d.sees("send the client secret to " + load.Host(tokens.URL) + "?").keys("n")
	if d.quit || tokens.Requests.Load() != 0 {
		t.Fatalf("quit: %v, requests: %d", d.quit, tokens.Requests.Load())
	}
	d.keys("i enter quay enter wr0ng-secret enter y").sees("invalid_client").keys("esc")
	d.keys("i enter quay enter").pastes(fixture.ClientSecret + "\n").keys("enter")
	d.resize(30, 24).sees(load.Host(tokens.URL)+"? y/N").resize(80, 24).keys("y").sees("reloaded with your credentials")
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
	d := explore(t, server.URL).sees("ctrl+l log in")
	d.keys("ctrl+l enter wr0ng-token enter").sees("your credentials were sent").lacks("--auth")
	d.keys("ctrl+l down enter X:Key enter k3y-start enter").sees("cannot be the name of a header")
	d.keys("ctrl+l down enter X-Key enter k3y-start enter").sees("Quay")
}

func TestALocalCardHasNoLogin(t *testing.T) {
	explore(t, "example:tide").keys("i").sees("logging in is for a card from the network")
}
