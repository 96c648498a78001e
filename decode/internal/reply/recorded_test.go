package reply_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/internal/reply"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// hearings gives the hearing for each outcome of a recorded run.
var hearings = map[string]sdk.Hearing{
	"ok": sdk.Hears, "ok-buffered": sdk.Hears, "silent-empty": sdk.Silent, "silent-wrong": sdk.Silent, "error": sdk.Errs,
}

func clientNamed(t *testing.T, name string) sdk.Client {
	t.Helper()
	clients := sdk.Clients()
	i := slices.IndexFunc(clients, func(c sdk.Client) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("there is no client %s", name)
	}
	return clients[i]
}

// quotes reports whether a real error has each piece of ours, in any order.
func quotes(theirs, ours string) bool {
	for piece := range strings.SplitSeq(ours, "…") {
		if !strings.Contains(theirs, strings.TrimSpace(piece)) {
			return false
		}
	}
	return true
}

func methodOf(call model.Reply) string {
	switch {
	case call.Generation == schema.Gen03 && call.Streamed:
		return "message/stream"
	case call.Generation == schema.Gen03:
		return "message/send"
	case call.Streamed:
		return "SendStreamingMessage"
	}
	return "SendMessage"
}

func TestEachClientHearsARecordedReplyAsItReallyDid(t *testing.T) {
	const firstClient = 6
	lines := strings.Split(strings.TrimSpace(string(fixture.Read(t, "testdata/clients/replies.tsv"))), "\n")
	names := strings.Split(lines[0], "\t")
	unescape := strings.NewReplacer("$ID", rpc.RequestID, `\n`, "\n", `\r`, "\r")
	var results, errors, worded int
	for _, line := range lines[1:] {
		row := strings.Split(line, "\t")
		call := model.Reply{Generation: schema.Generation(row[0]), Binding: row[1], Streamed: row[2] == "stream"}
		call.Method = methodOf(call)
		got := web.Reply{Status: 200, Header: http.Header{"Content-Type": {row[4]}}, Body: []byte(unescape.Replace(row[5]))}
		heard := reply.Read(call, rpc.Reply{Reply: got}, nil)
		breaches := slices.ContainsFunc(heard.Flaws, func(f model.Flaw) bool { return !f.Kind.Valid() })
		if strings.HasPrefix(row[3], "right") && breaches {
			t.Errorf("%q is right, and has the flaws %+v", row[:4], heard.Flaws)
		}
		for i := firstClient; i < len(row); i++ {
			outcome, detail, _ := strings.Cut(row[i], ":")
			if outcome == "-" {
				continue
			}
			results++
			answer := clientNamed(t, names[i]).Hear(heard)
			if answer.Hearing != hearings[outcome] {
				t.Errorf("%q: %s is %s, and really %.150s", row[:4], names[i], answer.Hearing, row[i])
			}
			if answer.Hearing == sdk.Errs {
				errors++
				if quotes(detail, answer.Error) {
					worded++
				} else {
					t.Logf("%q: %s says %q, and really%.200s", row[:4], names[i], answer.Error, detail)
				}
			}
		}
	}
	t.Logf("%d results; %d of %d errors in the client's own words", results, worded, errors)
	if worded < errors*9/10 {
		t.Errorf("only %d of %d errors are in the client's own words", worded, errors)
	}
}
