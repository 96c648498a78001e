package probe

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

func TestWhatStandsInFrontOfAnAgentIsNamed(t *testing.T) { checkDeployments(t, frontCases()) }

func frontCases() []deploymentCase {
	errorPages := behind(overREST, func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case r.URL.Path == "/rest/tasks":
			fmt.Fprint(w, `{"tasks":[]}`)
		case mock.IsCall(r):
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprint(w, "<html>Nothing here</html>")
		}
		return mock.IsCall(r)
	})
	claiming := func(capability, method string, code int) mock.Agent {
		agent := executing(plain10, map[string]executor{method: says(rpcError(code, "no"))})
		agent.Card = withCapabilities(agent.Card, `"`+capability+`":true`)
		return agent
	}
	goErrors := behind(dualRPC, func(w http.ResponseWriter, r *http.Request) bool {
		is03 := mock.IsCall(r) && r.Header.Get("A2A-Version") != "1.0"
		if is03 {
			fmt.Fprint(w, rpcError(-32001, "task not found"))
		}
		return is03
	})
	noOriginOnCalls := behind(dualRPC, func(w http.ResponseWriter, r *http.Request) bool {
		return r.Method == http.MethodOptions && allowing("*", "*").Intercept(w, r)
	})
	keyed := allowing("*", "content-type, a2a-version")
	keyed.Card = mock.With(plain10.Card, `"securitySchemes":{"k":{"apiKeySecurityScheme":{"location":"header","name":"X-Key"}}},`+
		`"securityRequirements":[{"schemes":{"k":{"list":[]}}}]`)
	page := Options{Origin: "https://app.example"}
	return []deploymentCase{
		{fact: "a page in the place of each 404", agent: errorPages, outcomes: outcomes{restClients: sdk.OK}},
		{
			fact: "gRPC that is passed on as HTTP/1.1", finding: "grpc-not-passed:error", says: "grpc_pass",
			agent: failingGRPC(codes.Internal, "stream terminated by RST_STREAM with error code: INTERNAL_ERROR", ""),
		},
		{
			fact: "http for a port with TLS", tls: true, finding: "wrong-scheme:error", says: "declare https://",
			agent: only10("JSONRPC", "http://{host}/rpc"),
		},
		{fact: "streaming that is on", agent: claiming("streaming", "SubscribeToTask", -32001)},
		{fact: "streaming that is off", agent: claiming("streaming", "SubscribeToTask", -32004), finding: "false-capability:warning"},
		{fact: "pushes that are off", agent: claiming("pushNotifications", "Push", -32003), finding: "false-capability:warning"},
		{
			fact: "Go's unlabelled errors", agent: goErrors, outcomes: outcomes{everyClient: sdk.OK},
			finding: "reply-type:warning", says: "cannot read them",
		},
		{fact: "CORS only on the preflight", agent: noOriginOnCalls, options: page, finding: "origin-refused:warning", says: "the call itself"},
		{fact: "CORS without the key's header", agent: keyed, options: page, finding: "origin-refused:warning", says: "x-key"},
	}
}

func TestAClientThatMisreadsTheExtendedCardLosesItsMark(t *testing.T) {
	agent := requiringAToken(plain10)
	agent.Card = withCapabilities(agent.Card, `"extendedAgentCard":true`)
	agent.Extended = strings.Replace(agent.Card, `{"httpAuthSecurityScheme":{"scheme":"bearer"}}`, `{"http":{"scheme":"bearer"}}`, 1)
	checkDeployments(t, []deploymentCase{{
		fact: "a scheme without a wrapper", agent: guarding(agent, 0, ""), network: withToken,
		outcomes: outcomes{"python-1.1.0 dotnet-1.0.0": sdk.LosesAuth}, finding: "extended-card-broken:error",
	}})
}
