//go:build shared

package probe

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestRecordedRepliesOfRealServersAreClassified(t *testing.T) {
	count := 0
	for line := range bytes.Lines(fixture.Read(t, "../shared/a2a/probe-replies.jsonl")) {
		var row struct {
			Server      string         `json:"server"`
			Request     string         `json:"request"`
			Status      jsontext.Value `json:"status"` // HTTP's number, or gRPC's name
			ContentType string         `json:"contentType"`
			Body        string         `json:"body"`
			Speaks      model.Speech   `json:"speaks"`
		}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		reply := rpc.Reply{Code: strings.Trim(string(row.Status), `"`), Message: row.Body}
		if status, err := strconv.Atoi(string(row.Status)); err == nil {
			reply = httpReply(status, row.ContentType, row.Body)
		}
		if speaks, why := classify(reply); speaks != row.Speaks {
			t.Errorf("%s, %s: got %s (%s), want %s", row.Server, row.Request, speaks, why, row.Speaks)
		}
		count++
	}
	if t.Logf("%d replies", count); count == 0 {
		t.Error("there are none")
	}
}
