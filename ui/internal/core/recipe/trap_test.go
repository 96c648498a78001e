package recipe

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/sdk"
)

func TestEachTrapNamesALineOrAStepThatExists(t *testing.T) {
	for _, r := range All() {
		for _, trap := range r.Traps {
			if number, _ := r.Line(trap.Place); trap.Place != "" && number == 0 {
				t.Errorf("%s has no place %q", r.Name, trap.Place)
			}
			if trap.Step != 0 && !strings.Contains(r.Steps()[trap.Step-1].Commands[0], "--server "+r.Name) {
				t.Errorf("%s: step %d is not the conversion", r.Name, trap.Step)
			}
		}
	}
}

// Each text is what an SDK printed, with other names in it or with a log around it.
var pastedErrors = []struct{ text, want string }{
	{
		"Traceback (most recent call last):\n  File \"server.py\", line 9\ngoogle.protobuf.json_format.ParseError: " +
			"Message type \"lf.a2a.v1.AgentCard\" has no field named \"url\" at \"AgentCard\".",
		"python:handler",
	},
	{`ValueError: Protocol message AgentCard has no "defaultInputModes" field.`, "python:load"},
	{"AttributeError: type object 'AgentCard' has no attribute 'model_validate_json'", "python:load"},
	{"no compatible transports found: available transports - [JSONRPC_0.3.0,HTTP+JSON_0.3.0]", "python:step"},
	{"WARNING:  Unsupported upgrade request.", "python:listen"},
	{`{"msg":"Invalid v1.0 SecurityScheme:\n missing inner scheme","code":-32602}`, "js:load"},
	{"card parsing failed: unknown security scheme type for corp-sso: []", "js:load"},
	{"card parsing failed: unknown security scheme type for corp-sso: [scheme]", "js:card"},
	{
		"card parsing failed: unknown security scheme type for jwt: [scheme bearerFormat type]",
		"js:card; dotnet:card",
	},
	{
		"card parsing failed: unknown security scheme type for jwt: [http type scheme]",
		"js:card; go:card; dotnet:card",
	},
	{"2026/01/02 unknown security scheme type for login: [flows type]", "go:load"},
	{"\x1b[31mThe requested A2A protocol\r\n  version '0.3' is not supported.\x1b[0m Supported: 1.0", "js:step"},
	{"Error: HTTP error for /v1/message:stream! Status: 404 Not Found", "dotnet:step"},
	{"A2A.A2AException: Extended agent card not configured.\n   at A2A.A2AClient", "dotnet:extended"},
	{"The requested A2A protocol version '2.0' is not supported", ""},
	{"connection refused", ""},
}

func TestPastedErrorsLeadToTheirTraps(t *testing.T) {
	for _, pasted := range pastedErrors {
		var found []string
		for _, r := range All() {
			for _, trap := range r.TrapsIn(sdk.NewPaste(pasted.text)) {
				if trap.Step != 0 {
					trap.Place = "step"
				}
				found = append(found, r.Name+":"+trap.Place)
			}
		}
		if got := strings.Join(found, "; "); got != pasted.want {
			t.Errorf("%q leads to %q, want %q", pasted.text, got, pasted.want)
		}
	}
}

func TestEveryErrorLeadsToItsOwnTrap(t *testing.T) {
	for _, r := range All() {
		for _, trap := range r.Traps {
			for _, message := range trap.Errors {
				found := r.TrapsIn(sdk.NewPaste("ERROR " + strings.ReplaceAll(message, "…", "my name") + "\n  at main"))
				if !slices.ContainsFunc(found, func(other Trap) bool { return other.Mistake == trap.Mistake }) {
					t.Errorf("%s does not recognise %q", r.Name, message)
				}
			}
		}
	}
}
