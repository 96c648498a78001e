package probe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// leadingTo returns agents that each lead a probe to another host in one way.
// They are for the in-memory network, which opens no socket.
func leadingTo(host string) map[string]mock.Agent {
	away := "http://" + host
	claiming := func(card string) string {
		return mock.With(withCapabilities(card, `"extendedAgentCard":true`), guarded)
	}
	login := loginAt(away + "/token")
	redirectingAway := func(applies func(*http.Request) bool) mock.Agent {
		return behind(speakingBoth(claiming(dualRPC.Card)), func(w http.ResponseWriter, r *http.Request) bool {
			leaves := r.Host == mock.PublicHost && applies(r)
			if leaves {
				http.Redirect(w, r, away+r.URL.Path, http.StatusTemporaryRedirect)
			}
			return leaves
		})
	}
	elsewhere := speakingBoth(claiming(dualCard("JSONRPC", away+"/rpc")))
	return map[string]mock.Agent{
		"a JSON-RPC address":            elsewhere,
		"an HTTP+JSON address":          speakingBoth(claiming(dualCard("HTTP+JSON", away+"/rest"))),
		"a gRPC address":                speakingBoth(claiming(dualCard("GRPC", host+":50051"))),
		"a wrong path, which is varied": speakingBoth(dualCard("JSONRPC", away+"/rpc/rpc")),
		"an address that refuses":       guarding(elsewhere, http.StatusUnauthorized, "Bearer"),
		"a token URL":                   guarding(speakingBoth(mock.With(overREST.Card, login)), http.StatusUnauthorized, ""),
		"a redirect of calls":           redirectingAway(mock.IsCall),
		"a redirect of one client's card": redirectingAway(func(r *http.Request) bool {
			return !mock.IsCall(r) && strings.HasPrefix(r.UserAgent(), "Java")
		}),
	}
}

var withSecrets = load.Network{Auth: "Bearer s3cret", Headers: []string{"X-Key: s3cret-key"}}

// walkWithAndWithoutSecrets probes twice, since some requests are made only when credentials are missing.
func walkWithAndWithoutSecrets(t *testing.T, network load.Network) {
	t.Helper()
	options := Options{Origin: "https://app.example"}
	walkFrom(t, "http://"+mock.PublicHost, network, options)
	network.Auth = ""
	network.Headers = nil
	walkFrom(t, "http://"+mock.PublicHost, network, options)
}

func TestNoWalkOrControlTakesCredentialsToAnotherHost(t *testing.T) {
	const other = "203.0.113.8"
	for fact, agent := range leadingTo(other) {
		t.Run(fact, func(t *testing.T) {
			network, server := mock.InMemory(t, withSecrets, agent)
			walkWithAndWithoutSecrets(t, network)
			reached := false
			for _, request := range server.Requests() {
				if !strings.HasPrefix(request.Host, other) {
					continue
				}
				reached = true
				if strings.Contains(fmt.Sprint(request), "s3cret") {
					t.Errorf("the other host got %+v", request)
				}
			}
			if !reached {
				t.Error("the other host got no request, so this shows nothing")
			}
		})
	}
}

func TestNoWalkOrControlGoesFromAPublicCardToAPrivateAddress(t *testing.T) {
	for fact, agent := range leadingTo(mock.PrivateHost) {
		t.Run(fact, func(t *testing.T) {
			network, server := mock.InMemory(t, withSecrets, agent)
			walkWithAndWithoutSecrets(t, network)
			for _, request := range server.Requests() {
				if request.Host != mock.PublicHost {
					t.Errorf("the probe sent %s %s%s", request.Method, request.Host, request.URI)
				}
			}
		})
	}
}

func TestAnAddressThatMayNotBeDialledIsUnconfirmed(t *testing.T) {
	network, _ := mock.InMemory(t, load.Network{}, speakingBoth(dualCard("JSONRPC", "http://"+mock.PrivateHost+"/rpc")))
	outcomes{everyClient: sdk.Unconfirmed}.check(t, walkFrom(t, "http://"+mock.PublicHost, network, Options{}))
}

func TestAResultHoldsNoCredentialsThatTheServerEchoes(t *testing.T) {
	server := mock.Start(t, onCalls(requiringAToken(overREST), func(w http.ResponseWriter, r *http.Request) {
		sent := r.Header.Get("Authorization") + " " + r.Header.Get("X-Key")
		w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token", error_description="`+sent+`"`)
		http.Error(w, sent, http.StatusUnauthorized)
	}))
	result := walkFrom(t, server.URL+"?token=s3cret-query", withSecrets, Options{})
	shown := fmt.Sprintf("%+v %+v", *result.Report, result.Trail.Interfaces)
	for _, exchange := range result.Trail.Exchanges {
		shown += fmt.Sprintf("\n%+v", *exchange)
	}
	if strings.Contains(shown, "s3cret") || !strings.Contains(shown, model.Hidden) {
		t.Errorf("got %s", shown)
	}
}

func TestAHealthyAgentWithTwoInterfacesGetsAtMost40Requests(t *testing.T) {
	interfaces := slices.Concat(mock.Interfaces("1.0")[:2], mock.Interfaces("0.3")[:2])
	card := mock.With(mock.Card03("JSONRPC", "{url}/rpc"), `"supportedInterfaces":[`+strings.Join(interfaces, ",")+`]`)
	server := mock.Start(t, speakingBoth(card))
	outcomes{everyClient: sdk.OK}.check(t, walkFrom(t, server.URL, load.Network{}, Options{}))
	if count := len(server.Requests()); count > 40 {
		t.Errorf("the agent got %d requests", count)
	}
}

func TestAHostileCardCannotDrawMoreRequestsThanTheLimit(t *testing.T) {
	const beforeTheWalks = 10 // for loading the card, and the survey
	var entries []string
	for i := range 500 {
		entries = append(entries,
			mock.Interface("JSONRPC", fmt.Sprintf("{url}/a/a/%d", i), "1.0"),
			mock.Interface("HTTP+JSON", fmt.Sprintf("{url}/rest%d", i), "0.3"))
	}
	agent := mock.Agent{Card: mock.Card10(entries...)}
	for fact, agent := range map[string]mock.Agent{
		"no address answers": agent,
		"each redirects without end": onCalls(agent, func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.Path+"/x", http.StatusTemporaryRedirect)
		}),
	} {
		t.Run(fact, func(t *testing.T) {
			server := mock.Start(t, agent)
			result := walkFrom(t, server.URL, load.Network{}, Options{})
			outcomes{"go-2.7.0 python-1.1.0 dotnet-1.0.0": sdk.CallFails}.check(t, result)
			if count := len(server.Requests()); count > maxRequests+beforeTheWalks {
				t.Errorf("the agent got %d requests", count)
			}
		})
	}
}

func TestCancellingEndsAProbeThatWaitsForAReply(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	source := loaded(t, onCalls(dualRPC, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))
	if _, err := Run(ctx, source, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestProgressIsToldOfEveryRequest(t *testing.T) {
	told := 0
	result := walkFrom(t, mock.Start(t, dualRPC).URL, load.Network{}, Options{Progress: func(*model.Exchange) { told++ }})
	const ofTheFetch = 2
	if told == 0 || ofTheFetch+told != len(result.Trail.Exchanges) {
		t.Errorf("Progress was told of %d of %d requests", told, len(result.Trail.Exchanges))
	}
}
