package explain

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// trueCauses has, for each row of the table in order, our words for its model-labelled cause.
var trueCauses = []string{
	"development or inner address", "its own timeout", "longer than the client's timeout", "No card is at the path",
	"The port speaks gRPC", "others drop it", "written for the other generation", "written for 1.0",
	"client's own list of transports", "knows only the 0.3 layout", "a 0.3 server says this to a 1.0 client",
	"1.0 servers say it to a 0.3 client", "no A2A-Version header", "no whole JSON-RPC envelope",
	"another generation or binding", "not wrapped or tagged", "A field of the reply is missing",
	"a field that A2A does not define", "something else than server-sent events", "such as a 401",
	"A proxy answered with an error", "empty taskId or contextId", "The executor starts with an update",
	"made up a taskId", "0.3 runs on 1.x", "credentials are missing, or were refused", "still publishes 0.3 objects",
	"1.0 call with a 0.3 reply", "still publishes 0.3 events", "has only the 0.3 service", "read under the other",
	"canonical form that this SDK checks", "Code for 0.3 builds", "No card is at the path", "No card is at the path",
}

func said(t *testing.T, pasted string) string {
	t.Helper()
	lines, err := Answer(pasted, schema.DefaultPair())
	if err != nil {
		t.Errorf("%q: %v", pasted, err)
	}
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(line.String() + "\n")
	}
	return all.String()
}

func TestEachErrorFromAPublicThreadGetsItsTrueCause(t *testing.T) {
	rows := fixture.Table(t, "testdata/faults/errors.tsv")
	if len(rows) != len(trueCauses) {
		t.Fatalf("there are %d rows and %d causes", len(rows), len(trueCauses))
	}
	for i, row := range rows {
		if answer := said(t, row["error"]); !strings.Contains(answer, trueCauses[i]) {
			t.Errorf("%q: %s But the answer is:\n%s", row["error"], row["true cause (model-labelled)"], answer)
		}
	}
}

func TestWordsAndStatusesOutrankCodes(t *testing.T) {
	for _, test := range []struct{ pasted, want, unwanted string }{
		{"JSON-RPC error: Agent should enqueue Task before X event (Code: -32603)", "starts with an update", "-32603"},
		{"JSON-RPC error: Streaming is not supported (Code: -32603)", "claim streaming", "The server failed"},
		{`HTTP error for SendMessage! Status: 403 Forbidden. Response: {"code":-32603}`, "Status 403", "-32603"},
		{"JSON-RPC error: 'hunter2' (Code: -32603)", "The server failed", "hunter2"},
		{"MCP error -32602: no such tool", doubt, "Cause:"},
		{"TASK_NOT_FOUND", "-32001", doubt},
	} {
		answer := said(t, test.pasted)
		if !strings.Contains(answer, test.want) || strings.Contains(answer, test.unwanted) {
			t.Errorf("%q gives:\n%s", test.pasted, answer)
		}
	}
}
