package sdk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestEveryErrorAboutARecordedReplyIsRecognized(t *testing.T) {
	count := 0
	for _, row := range fixture.Table(t, "testdata/clients/replies.tsv") {
		for client, outcome := range row {
			_, printed, isError := strings.Cut(outcome, "] ")
			// The word "boom" is the agent's own, which some clients pass on without a word of theirs.
			if !isError || !strings.HasPrefix(outcome, "error: [") || strings.HasSuffix(printed, "boom") {
				continue
			}
			count++
			for disguise, text := range disguises(printed) {
				known := sdk.Recognize(text)
				names := known.ClientNames()
				if known == nil || len(names) > 0 && !slices.Contains(names, client) {
					t.Errorf("%s prints %q, which %s is put down to %v", client, printed, disguise, names)
				}
			}
		}
	}
	if count < 100 {
		t.Errorf("only %d errors were tried", count)
	}
}

func TestTheLikeliestCauseComesFirst(t *testing.T) {
	const js = "Error: HTTP error for SendMessage! Status: "
	for _, test := range []struct{ pasted, cause string }{
		{js + "401 Unauthorized. Response: hunter2", "credentials are missing"},
		{js + "403 Forbidden", "lack a scope"},
		{js + `404 Not Found. Response: Not Found [cause: Unexpected token 'N', "Not Found" is not valid JSON]`, "Nothing takes this call"},
		{js + "500 Internal Server Error", "own code fails"},
		{js + "502 Bad Gateway", "is down"},
		{js + "400 Bad Request. Response: The plain HTTP request was sent to HTTPS port", "speaks TLS"},
		{"unexpected HTTP status: 413 Request Entity Too Large", "larger than a limit"},
		{"A2AClientError: HTTP Error 301: Redirect response '301 Moved Permanently' for url 'http://a.invalid:404/'", "redirects"},
		{"A2AClientError: HTTP Error: 500", "own code fails"},
		{"GET http://a.invalid/.well-known/agent-card.json \"HTTP/1.1 200 OK\"\nPOST http://a.invalid/ \"HTTP/1.1 405 Method Not Allowed\"", "Nothing takes this call"},
		{"card request failed, status: 401 Unauthorized", "card itself is behind a login"},
		{"Response status code does not indicate success: 404 (Not Found).\n at A2A.A2ACardResolver.GetAgentCardAsync()", "No card is at the path"},
		{"A2AClientException: Request failed 403", "lack a scope"},
		{"rpc error: code = Unauthenticated desc = token hunter2", "credentials are missing"},
		{"io.grpc.StatusRuntimeException: UNAVAILABLE: io exception", "is down"},
		{"Error: GRPC error for sendMessage! 12 unknown service a2a.v1.A2AService", "speaks only 1.0"},
		{"TypeError: fetch failed [cause: UNABLE_TO_VERIFY_LEAF_SIGNATURE unable to verify the first certificate]", "certificate"},
		{`card request failed: Get "https://me:hunter2@a.invalid": dial tcp: lookup a.invalid: no such host`, "host's name"},
		{"google.protobuf.message.DecodeError: Error parsing message", "one definition"},
		{"string field contains invalid UTF-8", "one definition"},
		{"ImportError: cannot import name 'TextPart' from 'a2a.types'", "0.3 runs on 1.x"},
		{"ModuleNotFoundError: No module named 'a2a.helpers'", "newer Python SDK"},
		{"ModuleNotFoundError: No module named 'a2a'", "not installed"},
		{"The requested module '@a2a-js/sdk/client' does not provide an export named 'A2AClient'", "generation of @a2a-js"},
		{"./main.go:9:2: undefined: a2a.TextPart", "generation of a2a-go"},
		{"error: package io.a2a.spec does not exist", "renamed io.a2a"},
		{"1 validation error for AgentCard\nurl\n  Field required [type=missing]", "written for 1.0"},
		{"result violates A2A spec - could not determine type: unknown event kind: ; data: {}", "not wrapped or tagged"},
		{"gRPC error: Protocol version '0.3' is not supported", "no A2A-Version header"},
		{"Detected mismatched Protobuf Gencode/Runtime major versions. Same major version is required.", "newer protobuf"},
		{"AttributeError: 'Ferry' object has no attribute 'sail'", "own code"},
		{`{"code":-32603,"message":"Parameter 'parts' may not be null"}`, "misses a field"},
		{`{"code":-32600,"message":"Bearer token required"}`, "credentials are missing"},
		{"A2AException: Cannot send message to a task in terminal state.", "task that has ended"},
		{"A2AException: Agent handler did not produce any response events.", "before it publishes anything"},
		{"Task cannot be canceled - current state: TaskState.completed", "had ended before"},
		{"ResultManager: Received status update for unknown task 7", "has not published"},
		{"Timeout waiting for consumption to complete for task 7", "Java server stops waiting"},
		{"[]string is not permitted in Metadata, must be one of nil, bool", "plain JSON values"},
		{"sqlite3.OperationalError: no such column: tasks.owner", "more columns"},
		{"RuntimeWarning: coroutine 'TaskUpdater.complete' was never awaited", "does not await"},
		{"Agent execution failed\nhttpx.ReadTimeout", "longer than the client's timeout"},
		{"Agent does not support authenticated extended card.", "extended card"},
		{"pageSize must be between 1 and 100", "out of range"},
		{"RuntimeError: Cannot send a request, as the client has been closed.", "httpx client was closed"},
		{`details = "Received http2 header with status: 401"`, "credentials are missing"},
		{"Failed to resolve remote A2A agent a: Agent card RPC URL must have the same origin as", "Google ADK"},
		{`{"code":-32000,"message":"Agent 'ferry' not found"}`, "LiteLLM"},
		{"AttributeError: 'Task' object has no attribute 'contextId'", "camel case"},
		{"AttributeError: 'google._upb._message.FieldDescriptor' object has no attribute 'label'", "protobuf 7"},
		{"Cannot find package 'express' imported from /app/node_modules/@a2a-js/sdk/dist/index.js", "leaves express"},
		{"Cannot find package '@a2a-js/sdk' imported from /app/main.js", "generation of @a2a-js"},
		{`{"code":-32602,"data":"json: cannot unmarshal string into Go struct field Message.parts of type a2a.Part"}`, "request's body"},
		{"failed to decode response: json: cannot unmarshal object into Go struct field Error.error.data", "hides that error"},
		{"JSON deserialization for type 'A2A.AgentTask' was missing required properties including: 'id'.", "request or a reply"},
		{"Failed to download `a2a-sdk==9`: HTTP status client error (404 Not Found)", "package index"},
		{"java.lang.NoSuchMethodError: 'void io.a2a.spec.Task.<init>()'", "another release of the Java SDK"},
		{"Queue is closed.\nValueError: no compatible transports found.", "no JSONRPC interface"},
	} {
		for disguise, text := range disguises(test.pasted) {
			known := sdk.Recognize(text)
			if known == nil || !strings.Contains(known[0].Causes[0].Why, test.cause) {
				t.Errorf("%q, %s, gives %v", test.pasted, disguise, causesOf(known))
			}
			if strings.Contains(fmt.Sprint(known), "hunter2") {
				t.Errorf("%q is repeated", test.pasted)
			}
		}
	}
}

func causesOf(known sdk.KnownErrors) (causes []sdk.Cause) {
	for _, e := range known {
		causes = append(causes, e.Causes...)
	}
	return causes
}

func TestAnUnrelatedErrorGetsNoConfidentCause(t *testing.T) {
	for _, pasted := range []string{
		"dial tcp 127.0.0.1:5432: connect: connection refused",
		"npm ERR! 404 Not Found - GET https://registry.invalid/left-pad (User-Agent: npm)",
		"TypeError: chrome.runtime.sendMessage is not a function",
		"TypeError: this.agent.destroy is not a function",
		"ModuleNotFoundError: No module named 'numpy'",
		"1 validation error for User\nname\n  Field required",
		"Task not found: build, in request 7fa2a913",
		"rpc error: code = Unavailable desc = transport is closing",
		"json: cannot unmarshal string into Go struct field Payment.card of type int",
		"java.util.ConcurrentModificationException",
		"pageSize must be between 1 and 50",
		"RuntimeError: Cannot send a request, as the client has been closed.",
		"Cannot find package 'express' imported from /app/main.js",
		`File "main.py", line 404, in run`,
	} {
		for _, known := range sdk.Recognize(pasted) {
			if !known.Doubtful {
				t.Errorf("%q is taken for %q", pasted, known.Message)
			}
		}
	}
}
