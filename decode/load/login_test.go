package load_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func asClient(tokenHost string) load.Options {
	return load.Options{
		OAuth: load.OAuthClient{ID: fixture.ClientID, Secret: fixture.ClientSecret, TokenHost: tokenHost},
	}
}

func securedAgent(t *testing.T, scheme string) *fixture.Agent {
	t.Helper()
	return fixture.Serve(t, map[string]string{"": fixture.Secured(scheme)})
}

func TestEachSecretGoesWhereItsSchemeSays(t *testing.T) {
	for _, test := range []struct{ scheme, value, want string }{
		{`{"type":"http","scheme":"bearer"}`, "Bearer t0ken-1 ", "|Bearer t0ken-1||a=1"},
		{`{"type":"http","scheme":"Basic"}`, ` "pw" `, "|Basic bWU6ICJwdyIg||a=1"},
		{`{"type":"apiKey","in":"header","name":"X-Key"}`, "k3y-one", "||k3y-one|a=1"},
		{`{"type":"apiKey","in":"cookie","name":"sid"}`, "k3y-two", "|||a=1; sid=k3y-two"},
		{`{"type":"apiKey","in":"query","name":"k"}`, "k3y&three", "k=k3y%26three|||a=1"},
	} {
		var got string
		source := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
			got = r.URL.RawQuery + "|" + r.Header.Get("Authorization") + "|" + r.Header.Get("X-Key") + "|" + r.Header.Get("Cookie")
			_, _ = io.WriteString(w, fixture.Secured(test.scheme))
		})
		result := loadedCard(t, source, load.Options{Network: load.Network{Headers: []string{"Cookie: a=1"}}})
		credential := sdk.Logins(result.Card)[0][0]
		for _, value := range []string{"mistyped-1", test.value} { // the second login replaces the first
			var err error
			if result, err = result.LogIn(t.Context(), []load.Secret{{For: credential, User: "me", Value: value}}); err != nil {
				t.Fatal(err)
			}
		}
		if got != test.want || !strings.Contains(model.UserCredentials.Mask(test.value), model.Hidden) {
			t.Errorf("for %s the server got %q", test.scheme, got)
		}
	}
}

func TestAKeyInTheQueryDoesNotFollowARedirectToAnotherHost(t *testing.T) {
	elsewhere := siteWith(t, map[string]string{"/card": bareCard10}) // 404 with any query
	source := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere+"/card", http.StatusFound)
	})
	secret := load.Secret{For: sdk.Credential{Kind: sdk.QueryKey, Name: "k"}, Value: "k3y-four"}
	if _, err := loadedCard(t, source, load.Options{}).LogIn(t.Context(), []load.Secret{secret}); err != nil {
		t.Error(err)
	}
}

func TestClientCredentialsGiveTheAgentOnlyTheToken(t *testing.T) {
	tokens := fixture.ServeTokens(t)
	document := siteWith(t, map[string]string{"/openid": fmt.Sprintf(`{"token_endpoint":%q}`, tokens.URL)}) + "/openid"
	for scheme, host := range map[string]string{
		fixture.OAuthScheme(tokens.URL):                                  "127.0.0.1",
		`{"type":"openIdConnect","openIdConnectUrl":"` + document + `"}`: load.Host(tokens.URL),
	} {
		agent := securedAgent(t, scheme)
		loadedCard(t, agent.URL, asClient(host))
		anonymous := "GET " + model.WellKnown + " \n"
		loggedIn := "GET " + model.WellKnown + " Bearer " + fixture.AccessToken
		want := anonymous + anonymous + loggedIn + "\n" + loggedIn // Each fetch asks as both generations.
		if got := agent.Requests(); got != want {
			t.Errorf("the agent got\n%s", got)
		}
	}
}

func TestTheSecretGoesOnlyToTheNamedHost(t *testing.T) {
	tokens := fixture.ServeTokens(t)
	agent := securedAgent(t, fixture.OAuthScheme(tokens.URL))
	for _, named := range []string{"", "login.example.com", load.Host(agent.URL)} {
		got := loadFailure(t, agent.URL, asClient(named))
		if !strings.Contains(got.Hint, load.Host(tokens.URL)) || tokens.Requests.Load() != 0 {
			t.Errorf("with %q: %+v", named, *got)
		}
	}
	redirecting := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, tokens.URL, http.StatusTemporaryRedirect)
	})
	got := loadFailure(t, securedAgent(t, fixture.OAuthScheme(redirecting)).URL, asClient("127.0.0.1"))
	if !strings.Contains(got.Hint, "never follows a redirect") || tokens.Requests.Load() != 0 {
		t.Errorf("got %+v", *got)
	}
}

func TestTheSecretCrossesNeitherPlainHTTPNorTheGate(t *testing.T) {
	for host, want := range map[string]string{mock.PublicHost: "plain http", mock.PrivateHost: "a private address"} {
		options := asClient(host)
		options.Network, _ = mock.InMemory(
			t,
			load.Network{},
			http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == http.MethodPost {
					t.Errorf("%s got the secret", host)
				}
				_, _ = io.WriteString(w, fixture.Secured(fixture.OAuthScheme("http://"+host+"/token")))
			}),
		)
		if got := loadFailure(t, "http://"+mock.PublicHost, options); !strings.Contains(fmt.Sprint(got.Details), want) {
			t.Errorf("got %+v", *got)
		}
	}
}

func TestTheTokenServersErrorIsShownWithoutSecrets(t *testing.T) {
	for _, status := range []int{http.StatusBadRequest, http.StatusOK} {
		echoing := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Key") != "" {
				t.Error("the token server got the agent's header")
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			sent := r.Header.Get("Authorization") + r.PostFormValue("client_secret")
			fmt.Fprintf(w, `{"error":"invalid_scope","error_description":%q}`, sent)
		})
		options := asClient("127.0.0.1")
		options.Network.Headers = []string{"X-Key: k3y-five"}
		got := fmt.Sprint(loadFailure(t, securedAgent(t, fixture.OAuthScheme(echoing)).URL, options).Details)
		if !strings.Contains(got, "invalid_scope") || strings.Contains(got, "s3cret") ||
			strings.Contains(got, "cXVheTo") {
			t.Error(got)
		}
	}
}
