package agentcard_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func TestAMissingDocumentIsNotEncoded(t *testing.T) {
	if _, err := agentcard.Protobuf(nil, schema.Gen10); err == nil {
		t.Error("no document was encoded without an error")
	}
}
