package agentcard_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func TestAMissingCardIsAnError(t *testing.T) {
	if report := agentcard.Check(nil, nil); report.Err == nil || report.Count(check.Error) == 0 {
		t.Errorf("no card passes the check: %+v", report.Findings)
	}
	if _, err := agentcard.Protobuf(nil, schema.Gen10); err == nil {
		t.Error("no document was encoded without an error")
	}
}
