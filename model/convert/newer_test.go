package convert_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestANewerVersionIsCarriedOrNamedAsLost(t *testing.T) {
	const entry = `{"url":"https://a.example","protocolBinding":"JSONRPC","protocolVersion":"NEWER"}`
	const root = `"url":"https://a.example","protocolVersion":"NEWER"`
	older := strings.Replace(entry, "NEWER", "1.0", 1)
	layouts := []string{
		`"supportedInterfaces":[` + entry + `]`,
		`"supportedInterfaces":[` + entry + `,` + older + `]`,
		`"supportedInterfaces":[` + older + `],"protocolVersion":"NEWER"`,
		root,
		root + `,"supportedInterfaces":[` + older + `]`,
	}
	for _, version := range []string{"1.1", "1.12", "2.0"} {
		for _, layout := range layouts {
			text := `{"name":"A","capabilities":{"userArtifacts":true},` + strings.ReplaceAll(layout, "NEWER", version) + `}`
			for _, target := range targets {
				for _, speaks := range statements {
					plan, err := convert.Card(fixture.Parse(t, text), convert.Options{Target: target, Speaks: speaks})
					if err != nil {
						continue
					}
					namesIt := func(n convert.Note) bool { return strings.Contains(n.Text, version) }
					isNamed := slices.ContainsFunc(plan.Notes(convert.Lost), namesIt)
					result := plan.Doc.JSON()
					if !isNamed && !strings.Contains(result, `"`+version+`"`) || !strings.Contains(result, "userArtifacts") {
						t.Errorf("to %s, speaking %v, %s\nsilently becomes %s", target, speaks, text, result)
					}
				}
			}
		}
	}
}
