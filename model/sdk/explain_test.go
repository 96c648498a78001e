package sdk_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// disguises returns an error as it is, and as terminals and logs hand it on.
func disguises(printed string) map[string]string {
	return map[string]string{
		"plain":         printed,
		"wrapped":       regexp.MustCompile(`(.{37})`).ReplaceAllString(printed, "$1\r\n    "),
		"in a JSON log": `{"level":"error","msg":` + strconv.Quote("calling the agent:\n"+printed) + `,"try":3}`,
		"coloured":      "\x1b[31m" + strings.Replace(printed, ":", "\x1b[0m:", 1),
	}
}

// recognizeRows holds the recogniser to each distinct pair of a client and an error in a table of recorded runs.
func recognizeRows(t *testing.T, path string) {
	seen := map[[2]string]bool{}
	several := 0
	for _, row := range fixture.Table(t, path) {
		client := strings.TrimSuffix(row["client"], "+all")
		printed := row["error"]
		if printed == "" || seen[[2]string{client, printed}] {
			continue
		}
		seen[[2]string{client, printed}] = true
		for disguise, text := range disguises(printed) {
			names := sdk.Recognize(text).ClientNames()
			family, _, _ := strings.Cut(client, "-")
			stranger := slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, family) })
			if !slices.Contains(names, client) || stranger {
				t.Errorf("%s prints %q, which %s is put down to %v", client, printed, disguise, names)
			}
		}
		if len(sdk.Recognize(printed)) > 1 {
			several++
			t.Logf("several known errors match %q", printed)
		}
	}
	t.Logf("%d pairs of a client and an error; %d match more than one known error", len(seen), several)
	if len(seen) < 100 {
		t.Error("that is too few pairs")
	}
}

// The table holds each distinct error that the real clients printed for our own cards.
func TestEveryErrorRecordedForOurCardsNamesItsClient(t *testing.T) {
	recognizeRows(t, "testdata/errors.tsv")
}

func TestEachClientsOwnErrorsLeadBackToIt(t *testing.T) {
	for _, client := range sdk.Clients() {
		for _, known := range client.Errors() {
			found := sdk.Recognize(strings.ReplaceAll(known.Message, "…", "x"))
			if !slices.ContainsFunc(found, func(k sdk.KnownError) bool { return k.Message == known.Message }) {
				t.Errorf("%q is taken for %v", known.Message, found)
			}
		}
	}
}

const (
	goTransports = "no compatible transports found: available transports - "
	go2          = "go-2.7.0 go-2.7.0+compat go-2.3.1"
	allJS        = "js-0.3.14 js-1.3.0 js-1.3.0+compat"
	dotnetLacks  = "JSON deserialization for type 'A2A.AgentCard' was missing required properties including: "

	pythonTraceback = `Traceback (most recent call last):
  File "/srv/app/.venv/lib/python3.12/site-packages/a2a/client/card_resolver.py", line 92, in get_agent_card
    agent_card = AgentCard.model_validate(agent_card_data)
pydantic_core._pydantic_core.ValidationError: 1 validation error for AgentCard

The above exception was the direct cause of the following exception:

  File "/srv/app/main.py", line 8, in main
    raise A2AClientJSONError(
a2a.client.errors.A2AClientJSONError: JSON Error: Failed to validate agent card structure from https://me:hunter2@
ferry.invalid/.well-known/agent-card.json?key=hunter2: [{"type":"missing","loc":["url"],"msg":"Field required"}]`

	javaTrace = `Exception in thread "main" io.a2a.spec.A2AClientJSONError: Could not unmarshal agent card response
	at io.a2a.client.http.A2ACardResolver.getAgentCard(A2ACardResolver.java:121)
Caused by: com.fasterxml.jackson.databind.exc.ValueInstantiationException: Cannot construct instance of ` +
		"`io.a2a.spec.AgentSkill`, problem: Parameter 'tags' may not be null\n\t... 2 more"
)

func TestTheMostSpecificCauseIsGiven(t *testing.T) {
	for _, test := range []struct{ pasted, clients, cause string }{
		{goTransports + "[]", "go-0.3.15", `no "preferredTransport"`},
		{goTransports + "[HTTP+JSON]", "go-0.3.15", "for which this client has no transport"},
		{goTransports + "[HTTP_JSON]", "go-0.3.15", `Write "HTTP+JSON"`},
		{goTransports + "[hunter2]", "go-0.3.15", "custom binding"},
		{goTransports + "[JSONRPC_0.3]", "go-2.7.0 go-2.3.1", "declared for 0.x"},
		{goTransports + "[JSONRPC_]", go2, `no "protocolVersion"`},
		{goTransports + "[JSONRPC_2.0]", go2, "newer than the client, or is that of JSON-RPC"},
		{goTransports + "[_1.0]", go2, `no "protocolBinding"`},
		{goTransports + "[jsonrpc_1.0]", go2, `Write "JSONRPC"`},
		{goTransports + "[GRPC_1.0]", go2, "has not turned on"},
		{"no compatible transports found.", "python-0.3.26 python-1.1.0", "JSONRPC"},
		{
			"no compatible transports found",
			"go-0.3.15 python-0.3.26 go-2.7.0 python-1.1.0 go-2.7.0+compat go-2.3.1", "",
		},
		{"No compatible transport found, available transports: JSONRPC,HTTP+JSON", allJS, "binding"},
		{dotnetLacks + "'preferredTransport'.", "dotnet-0.3.4", `no "preferredTransport"`},
		{dotnetLacks + "'supportedInterfaces'.", "dotnet-1.0.0", "written for 0.3"},
		{dotnetLacks + "'url', 'protocolVersion'.", "dotnet-0.3.4", "written for 1.0"},
		{dotnetLacks + "'skills', 'hunter2'.", "dotnet-0.3.4 dotnet-1.0.0", `"skills" is missing`},
		{
			"The JSON value could not be converted to A2A.StringList. Path: $.securityRequirements[0].schemes.hunter2",
			"dotnet-0.3.4 dotnet-1.0.0", "the 1.0 shape",
		},
		{
			"json: cannot unmarshal object into Go struct field AgentCard.securityRequirements.schemes of type " +
				"a2a.SecuritySchemeScopes", "go-2.3.1", "The card is right",
		},
		{"unknown security scheme type for hunter2: [type scheme]", "go-2.7.0 go-2.3.1", "wrapper"},
		{"missing field `tags`", "rust-0.2.4", `"tags" is missing`},
		{"skill.tags is required and must be an array", "js-1.3.0+compat", `"tags" is missing`},
		{"card parsing failed: invalid character '<' looking for beginning of value", "go-0.3.15 " + go2, "not JSON"},
		{"invalid character 'ï' looking for beginning of value", "go-0.3.15 " + go2, "byte order"},
		{"Error: Failed to fetch Agent Card from https://ferry.invalid/card: 404", allJS, "No card is at the path"},
		{"Failed to parse version field: expected string or bytes-like object", "python-1.1.0", `"version"`},
		{"failed to parse agent card: error decoding response body", "rust-0.2.4", "written for 0.3"},
		{pythonTraceback, "python-0.3.26", "written for 1.0"},
		{javaTrace, "java-0.3.3", `"tags" is missing`},
	} {
		known := sdk.Recognize(test.pasted)
		said := fmt.Sprint(known)
		if strings.Join(known.ClientNames(), " ") != test.clients || !strings.Contains(said, test.cause) {
			t.Errorf("%q gives %s", test.pasted, said)
		}
		if strings.Contains(said, "hunter2") || test.cause != "" && len(known) != 1 {
			t.Errorf("%q gives too much: %s", test.pasted, said)
		}
	}
}

func TestAnErrorOfAnotherProgramIsNotClaimed(t *testing.T) {
	for _, pasted := range []string{"", "\xff\x00", "disk full", "a login is required", "KeyError: 'transport'"} {
		if known := sdk.Recognize(pasted); known != nil {
			t.Errorf("%q gives %v", pasted, known)
		}
	}
	for pasted, doubtful := range map[string]bool{
		"TypeError: render is not a function":              true,
		"TypeError: compat.security.map is not a function": false,
	} {
		if known := sdk.Recognize(pasted); len(known) != 1 || known[0].Doubtful != doubtful {
			t.Errorf("%q gives %v", pasted, known)
		}
	}
}

func TestWhatAProfilePrintsIsRecognized(t *testing.T) {
	count := 0
	for _, path := range fixture.Glob(t, "testdata/cards/cases/*.json", "testdata/cards/served/*.json") {
		card, err := decode.Card(fixture.Read(t, path), decode.JSON)
		if err != nil {
			continue
		}
		for _, result := range sdk.Run(card, nil) {
			if result.Error == "" {
				continue
			}
			count++
			if names := sdk.Recognize(result.Error).ClientNames(); !slices.Contains(names, result.Client.Name) {
				t.Errorf("%s prints %q, which is put down to %v", result.Client.Name, result.Error, names)
			}
		}
	}
	if count < 100 {
		t.Errorf("only %d errors were tried", count)
	}
}
