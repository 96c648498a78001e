package probe

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

var (
	overREST = only10("HTTP+JSON", "{url}/rest")
	overGRPC = only10("GRPC", "{host}")
)

func failingGRPC(code codes.Code, message, reason string) mock.Agent {
	return onCalls(overGRPC, func(w http.ResponseWriter, _ *http.Request) {
		mock.FailWithReason(w, code, message, reason)
	})
}

func TestHealthyAgentsAreConfirmedInEachServersWords(t *testing.T) {
	const pythonREST = `{"error":{"code":404,"status":"NOT_FOUND","message":"Task not found"}}`
	const earlyJSREST = `{"error":{"code":500,"status":"INTERNAL","message":"Task not found: 7","details":[]}}`
	checkDeployments(t, []deploymentCase{
		{fact: "JSON-RPC", agent: dualRPC, outcomes: outcomes{everyClient: sdk.OK}},
		{fact: "JSON-RPC over TLS", agent: dualRPC, tls: true, outcomes: outcomes{everyClient: sdk.OK}},
		{fact: "HTTP+JSON", agent: overREST, outcomes: outcomes{restClients: sdk.OK}},
		{fact: "gRPC", agent: overGRPC, outcomes: outcomes{"go-2.7.0": sdk.OK}},
		{fact: "gRPC over TLS", agent: overGRPC, tls: true, outcomes: outcomes{"go-2.7.0": sdk.OK}},
		{
			fact:     "Python's layer for 0.3, which calls a missing task an internal error",
			agent:    answering(dualRPC, http.StatusOK, jsonType, rpcError(-32603, "Task not found")),
			outcomes: outcomes{everyClient: sdk.OK},
		},
		{
			fact: "Go's wrapped message", outcomes: outcomes{everyClient: sdk.OK},
			agent: answering(dualRPC, http.StatusOK, jsonType, rpcError(-32001, "failed to get task: task not found")),
		},
		{
			fact: "Python's HTTP+JSON", outcomes: outcomes{restClients: sdk.OK},
			agent: answering(overREST, http.StatusNotFound, jsonType, pythonREST),
		},
		{
			fact: "JS 1.0.1, which gives a missing task HTTP 500", outcomes: outcomes{restClients: sdk.OK},
			agent: answering(overREST, http.StatusInternalServerError, "application/a2a+json", earlyJSREST),
		},
		{
			fact: "a gRPC status that only its reason explains", outcomes: outcomes{"go-2.7.0": sdk.OK},
			agent: failingGRPC(codes.FailedPrecondition, "nothing here", "TASK_NOT_FOUND"),
		},
	})
}

func TestWhatIsNoAgentFails(t *testing.T) { checkDeployments(t, noAgentCases()) }

func noAgentCases() []deploymentCase {
	allFail := outcomes{everyClient: sdk.CallFails}
	return []deploymentCase{
		{
			fact:     "a gateway without a backend",
			agent:    answering(dualRPC, http.StatusBadGateway, "text/plain", "no upstream"),
			outcomes: allFail,
			finding:  "endpoint-unreachable:error",
			says:     "no upstream",
		},
		{
			fact: "a crash over gRPC", agent: failingGRPC(codes.Internal, "the store is closed", ""),
			outcomes: outcomes{"go-2.7.0": sdk.CallFails}, finding: "server-error:error", says: "the store is closed",
		},
		{
			fact: "a health check", agent: answering(dualRPC, http.StatusOK, jsonType, `{"status":"up"}`),
			outcomes: allFail, finding: "not-an-agent:error", says: `"up"`,
		},
		{
			fact:     "a health check under HTTP+JSON",
			agent:    answering(overREST, http.StatusOK, jsonType, `{"status":"up"}`),
			outcomes: outcomes{restClients: sdk.CallFails},
			finding:  "not-an-agent:error",
			says:     `"up"`,
		},
		{fact: "a web page", agent: onCalls(dualRPC, webPage), outcomes: allFail, finding: "not-an-agent:error"},
		{
			fact: "a server that hangs up", agent: behind(dualRPC, hangingUp("/rpc")),
			outcomes: allFail, finding: "endpoint-unreachable:error",
		},
	}
}

func TestWrongAddressesAreNamedWithTheOneThatAnswers(t *testing.T) {
	checkDeployments(t, addressCases())
}

func addressCases() []deploymentCase {
	withSlash := speakingBoth(dualCard("JSONRPC", "{url}/rpc/"))
	moving := func(status int) mock.Agent {
		return behind(withSlash, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == "/rpc/" {
				http.Redirect(w, r, "/rpc", status)
			}
			return r.URL.Path == "/rpc/"
		})
	}
	return []deploymentCase{
		{
			fact: "a final slash too many", agent: withSlash,
			outcomes: outcomes{everyClient: sdk.CallFails}, finding: "wrong-path:error", says: "/rpc",
		},
		{
			fact: "a doubled prefix", agent: speakingBoth(dualCard("JSONRPC", "{url}/rpc/rpc")),
			outcomes: outcomes{everyClient: sdk.CallFails}, finding: "wrong-path:error",
		},
		{
			fact: "a 307, which only Python does not follow", agent: moving(http.StatusTemporaryRedirect),
			outcomes: outcomes{pythons: sdk.CallFails, restClients + " js-0.3.14 java-0.3.3": sdk.OK},
			finding:  "endpoint-redirects:warning", says: "307",
		},
		{
			fact: "a 302, which loses the body", agent: moving(http.StatusFound),
			outcomes: outcomes{everyClient: sdk.CallFails}, finding: "endpoint-redirects:error", says: "302",
		},
		{
			fact: "a redirect to itself", agent: behind(dualRPC, redirecting("/rpc", "/rpc")),
			outcomes: outcomes{everyClient: sdk.CallFails}, finding: "endpoint-redirects:error", says: "loop",
		},
	}
}

func TestFaultsOfVersionAreToldApart(t *testing.T) { checkDeployments(t, versionCases()) }

func versionCases() []deploymentCase {
	var calls atomic.Int32
	upgrading := onCalls(dualRPC, func(w http.ResponseWriter, r *http.Request) {
		replica := dualRPC
		if r.Header.Get("A2A-Version") == "1.0" && calls.Add(1)%3 == 0 {
			replica.Speaks = "0.3"
		}
		replica.ServeHTTP(w, r)
	})
	of01 := onCalls(
		mock.Agent{Card: mock.Card03("JSONRPC", "{url}/rpc")},
		func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body) // the server has read it before
			w.Header().Set("Content-Type", jsonType)
			if bytes.Contains(body, []byte(`"tasks/get"`)) ||
				bytes.Contains(body, []byte(`"tasks/pushNotification/get"`)) {
				fmt.Fprint(w, rpcError(-32001, "Task not found"))
				return
			}
			fmt.Fprint(w, rpcError(-32601, "Method not found"))
		},
	)
	noTasks := answering(dualRPC, http.StatusOK, jsonType, rpcError(-32601, "Method not found"))
	return []deploymentCase{
		{
			fact: "a server that has dropped 0.3", agent: mock.Agent{Card: dualRPC.Card, Speaks: "1.0"},
			outcomes: outcomes{clients03: sdk.CallFails, clients10: sdk.OK}, finding: "false-version:error",
		},
		{
			fact: "a gRPC server of the old package", agent: mock.Agent{Card: overGRPC.Card, Speaks: "0.3"},
			outcomes: outcomes{"go-2.7.0": sdk.CallFails}, finding: "false-version:error",
		},
		{
			fact: "a Python server that was not given the header",
			agent: answering(only10("JSONRPC", "{url}/rpc"), http.StatusOK, jsonType,
				rpcError(-32009, "A2A version '0.3' is not supported by this handler. Expected version '1.0'.")),
			outcomes: outcomes{clients10: sdk.CallFails}, finding: "version-header-dropped:error", says: "A2A-Version",
		},
		{
			fact: "a server set up with a patch number",
			agent: answering(
				only10("JSONRPC", "{url}/rpc"),
				http.StatusOK,
				jsonType,
				rpcError(
					-32009,
					"The requested A2A protocol version '1.0' is not supported. Supported versions: 1.0.1",
				),
			),
			outcomes: outcomes{clients10: sdk.CallFails}, finding: "version-refused:error", says: "1.0.1",
		},
		{
			fact:     "a server of 0.1",
			agent:    of01,
			outcomes: outcomes{clients03: sdk.CallFails},
			finding:  "server-too-old:error",
		},
		{
			fact: "one old replica in three", agent: upgrading,
			outcomes: outcomes{clients03: sdk.OK, clients10: sdk.Flaky}, finding: "replicas-differ:error",
		},
		{
			fact: "an agent without tasks", agent: noTasks,
			outcomes: outcomes{everyClient: sdk.Unconfirmed}, finding: "unconfirmed:note",
		},
	}
}

func TestRequiredExtensionsAreActivatedOverGRPC(t *testing.T) { checkDeployments(t, extensionCases()) }

func extensionCases() []deploymentCase {
	const uri = "urn:example:tides:v2"
	demanding := behind(overGRPC, func(w http.ResponseWriter, r *http.Request) bool {
		refuses := mock.IsGRPC(r) && !strings.Contains(r.Header.Get("A2A-Extensions"), uri)
		if refuses {
			mock.FailWithReason(w, codes.FailedPrecondition, "not allowed", "EXTENSION_SUPPORT_REQUIRED")
		}
		return refuses
	})
	declaring := demanding
	declaring.Card = withCapabilities(overGRPC.Card, `"extensions":[{"uri":"`+uri+`","required":true}]`)
	return []deploymentCase{
		{fact: "the card lists it", agent: declaring, outcomes: outcomes{"go-2.7.0": sdk.OK}},
		{
			fact: "the card does not", agent: demanding,
			outcomes: outcomes{"go-2.7.0": sdk.CallFails}, finding: "undeclared-extension:error",
		},
	}
}

func withCapabilities(card, members string) string {
	return strings.Replace(card, `"capabilities":{}`, `"capabilities":{`+members+`}`, 1)
}

func TestFaultsThatStopOneClientAreNoErrors(t *testing.T) { checkDeployments(t, oneClientCases()) }

func oneClientCases() []deploymentCase {
	refusingGo := behind(dualRPC, func(w http.ResponseWriter, r *http.Request) bool {
		refuses := mock.IsCall(r) && strings.HasPrefix(r.UserAgent(), "Go-http-client")
		if refuses {
			http.Error(w, "automated traffic", http.StatusForbidden)
		}
		return refuses
	})
	withTenant := overREST
	withTenant.Card = mock.Card10(mock.With(mock.Interface("HTTP+JSON", "{url}/rest", "1.0"), `"tenant":"north"`))
	withTenant.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		lacksTenant := mock.IsCall(r) && !strings.HasPrefix(r.URL.Path, "/rest/north/")
		if lacksTenant {
			http.NotFound(w, r)
		}
		return lacksTenant
	}
	return []deploymentCase{
		{
			fact: "a tenant in the path", agent: withTenant, finding: "tenant-not-sent:note",
			outcomes: outcomes{"dotnet-1.0.0": sdk.CallFails, "js-1.3.0 go-2.7.0": sdk.OK},
		},
		{
			fact:     "a filter on the endpoint alone",
			agent:    refusingGo,
			finding:  "client-blocked:warning",
			says:     "User-Agent",
			outcomes: outcomes{"go-0.3.15 go-2.7.0": sdk.Refused, pythons: sdk.OK},
		},
		{
			fact: "a reply of another type", finding: "reply-type:warning", says: "application/octet-stream",
			agent:    answering(dualRPC, http.StatusOK, "application/octet-stream", rpcError(-32001, "Task not found")),
			outcomes: outcomes{"dotnet-0.3.4": sdk.CallFails, clients10: sdk.OK},
		},
	}
}
