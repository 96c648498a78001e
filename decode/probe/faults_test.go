package probe

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// outcomes maps client names, separated by spaces, to the outcome that each must have.
type outcomes map[string]sdk.Outcome

const (
	clients03   = "js-0.3.14 go-0.3.15 python-0.3.26 dotnet-0.3.4 java-0.3.3"
	clients10   = "js-1.3.0 go-2.7.0 python-1.1.0 dotnet-1.0.0"
	everyClient = clients03 + " " + clients10
	restClients = "js-1.3.0 go-2.7.0 dotnet-1.0.0" // of 1.0, with their default settings
	pythons     = "python-0.3.26 python-1.1.0"
)

// A deploymentCase is a mock agent with one fault or oddity, and what a probe must make of it.
type deploymentCase struct {
	fact    string
	agent   http.Handler
	path    string
	tls     bool
	network load.Network
	options Options

	outcomes outcomes // with any needed binding turned on
	// finding is a rule and its severity, as in "wrong-path:error". Only that rule may give an error.
	// If it is empty, nothing about the deployment may be worse than a note.
	finding string
	says    string // in that finding's message, its fix, or the server's words
}

func walkFrom(t *testing.T, url string, network load.Network, options Options) *Result {
	t.Helper()
	source, err := load.Card(t.Context(), url, load.Options{Network: network})
	if err != nil {
		t.Fatalf("%#v", err)
	}
	result, err := Run(t.Context(), source, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkDeployments(t *testing.T, tests []deploymentCase) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.fact, func(t *testing.T) {
			var config *tls.Config
			if test.tls {
				certificate := mock.NewCertificate(t, mock.Year)
				config = certificate.Config(tls.NoClientCert)
				test.network.CACert = certificate.File
			}
			server := mock.StartTLS(t, test.agent, config)
			result := walkFrom(t, server.URL+test.path, test.network, test.options)
			test.outcomes.check(t, result)
			test.checkFindings(t, result.Report.Findings)
			checkNoSideEffects(t, server.Requests())
		})
	}
}

func (want outcomes) check(t *testing.T, result *Result) {
	t.Helper()
	got := map[string]sdk.Result{}
	for _, client := range result.Report.SDKs {
		got[client.Client.Name] = client.Best()
	}
	for names, outcome := range want {
		for name := range strings.FieldsSeq(names) {
			if client := got[name]; client.Outcome != outcome && (outcome != sdk.OK || !client.Outcome.Through()) {
				t.Errorf("%s is %s (%s), want %s", name, client.Outcome, client.Why, outcome)
			}
		}
	}
}

func (test deploymentCase) checkFindings(t *testing.T, findings []check.Finding) {
	t.Helper()
	wantedRule, _, _ := strings.Cut(test.finding, ":")
	found := test.finding == ""
	for _, finding := range findings {
		text := fmt.Sprintf("%s:%s %s\nfix: %s\nsaid: %s",
			finding.Rule, finding.Severity, finding.Message, finding.Fix, finding.Said)
		t.Log(text)
		found = found || strings.HasPrefix(text, test.finding+" ") && strings.Contains(text, test.says)
		warns := finding.Severity == check.Warning && judgesDeployments(check.Lookup(finding.Rule))
		if finding.Rule != wantedRule && (finding.Severity == check.Error || warns && test.finding == "") {
			t.Errorf("%s is not wanted", finding.Rule)
		}
	}
	if !found {
		t.Errorf("no finding is %s and says %q", test.finding, test.says)
	}
}

// checkNoSideEffects fails if a request could have started, changed or ended work.
func checkNoSideEffects(t *testing.T, requests []mock.Request) {
	t.Helper()
	methods := []string{http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodPost}
	verbs := []string{"send", "stream", "cancel", "create", "delete", "/set"}
	for _, request := range requests {
		text := strings.ToLower(request.URI + " " + request.Body)
		acts := slices.ContainsFunc(verbs, func(verb string) bool { return strings.Contains(text, verb) })
		if !slices.Contains(methods, request.Method) || request.Method == http.MethodPost && acts {
			t.Errorf("the probe sent %s %s %s", request.Method, request.URI, request.Body)
		}
	}
}

// dualCard offers both generations at one address.
func dualCard(binding, address string) string {
	interfaces := mock.Interface(binding, address, "1.0") + "," + mock.Interface(binding, address, "0.3")
	return mock.With(mock.Card03(binding, address), `"supportedInterfaces":[`+interfaces+`]`)
}

// speakingBoth returns a faultless agent of both generations that serves the card.
func speakingBoth(card string) mock.Agent { return mock.Agent{Card: card, Speaks: "0.3 1.0"} }

// only10 returns a faultless 1.0 agent whose card has one interface.
func only10(binding, address string) mock.Agent {
	return mock.Agent{Card: mock.Card10(mock.Interface(binding, address, "1.0")), Speaks: "1.0"}
}

func behind(agent mock.Agent, intercept interceptor) mock.Agent {
	agent.Intercept = intercept
	return agent
}

// answering gives one reply to every call.
func answering(agent mock.Agent, status int, contentType, body string) mock.Agent {
	return onCalls(agent, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

func rpcError(code int, message string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"error":{"code":%d,"message":%q}}`, code, message)
}

const jsonType = "application/json"

var (
	dualRPC   = speakingBoth(dualCard("JSONRPC", "{url}/rpc"))
	withToken = load.Network{Auth: "Bearer s3cret"}
)
