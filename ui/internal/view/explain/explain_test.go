package explain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/fork"
)

func TestEveryTopicAndNumberIsExplainedUnderAnyPair(t *testing.T) {
	definitions := append(schema.All(), fork.Definition(t, fork.Harbour))
	for _, left := range definitions {
		for _, right := range definitions {
			pair, topics := schema.Pair{left, right}, Topics()
			for _, change := range pair.Changes(schema.Root{}) {
				topics = append(topics, fmt.Sprintf("%s.%d", change.Message, change.Number))
			}
			for _, topic := range topics {
				lines, err := Topic(topic, pair)
				if err != nil || len(lines) < 3 {
					t.Fatalf("%s under %s and %s: %d lines (%v)", topic, left.Name, right.Name, len(lines), err)
				}
				for _, line := range lines {
					if text := line.String(); strings.HasSuffix(text, "JSON:") ||
						strings.HasSuffix(text, "Protobuf:") ||
						strings.HasSuffix(text, "do:") {
						t.Fatalf("%s under %s and %s leaves %q blank", topic, left.Name, right.Name, text)
					}
				}
			}
		}
	}
}
