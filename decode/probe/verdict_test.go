package probe

import (
	"net/http"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model/check"
)

func TestTheVerdictIsAboutTheEndpointThatClientsCall(t *testing.T) {
	wrong, right := mock.Interface("JSONRPC", "{url}/nowhere", "1.0"), mock.Interface("JSONRPC", "{url}/rpc", "1.0")
	answering := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/rpc" {
				http.NotFound(w, r)
				return
			}
			w.WriteHeader(status)
		}
	}
	for _, test := range []struct {
		fact    string
		agent   mock.Agent
		verdict check.Verdict
		url     string
	}{
		{"only the client that takes the last interface gets through", mock.Agent{Card: mock.Card10(wrong, right), Speaks: "1.0"}, check.Degraded, "/rpc"},
		{"a proxy without its server is down", onCalls(mock.Agent{Card: mock.Card10(right)}, answering(http.StatusBadGateway)), check.Fails, ""},
	} {
		report := run(t, mock.Start(t, test.agent).URL, load.Network{}).report
		if client := report.Clients[1]; client.Verdict != test.verdict || !strings.HasSuffix(client.URL, test.url) ||
			report.Count(check.Error) != 1 {
			t.Errorf("%s: got %+v with %v", test.fact, client, report.Findings)
		}
	}
}
