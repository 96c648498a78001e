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

func TestWhatIsNewerThanOurModelsIsSaid(t *testing.T) {
	for topic, want := range map[string]string{
		"go-2.7.0": "go-2.9 (reported", "java": "java-0.3.4 (read", "java-1.2.0": "java-1.5 (read",
		"python-1.1.0": "python-1.3.0", "rust": "rust-0.4.2", "1.1": "release candidate",
		"python": "a2a-sdk[http-server]>=1.1.0,<2", "dotnet": "github.com/a2aproject/a2a-dotnet",
	} {
		lines, err := Topic(topic, schema.DefaultPair())
		var page string
		for _, line := range lines {
			page += line.String() + "\n"
		}
		if err != nil || !strings.Contains(page, want) {
			t.Errorf("%s lacks %q (%v):\n%s", topic, want, err, page)
		}
	}
}
