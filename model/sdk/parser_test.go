package sdk

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// No profile combines these settings yet, but one that is copied from a JS client may.
func TestAnUncheckedParserCanRequireFields(t *testing.T) {
	const members = `"name": 7, "description": "d", "version": "1", "capabilities": {},
		"defaultInputModes": [], "defaultOutputModes": [],
		"supportedInterfaces": [{"url": "https://tide.example", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]`
	settings := map[string]func(*parser){
		"requires":     func(p *parser) { p.requires = true },
		"alsoRequires": func(p *parser) { p.alsoRequires = []string{"skills"} },
	}
	for name, set := range settings {
		t.Run(name, func(t *testing.T) {
			strict := js1Parser
			set(&strict)
			client := Client{parser: &strict, chooser: &go2Chooser}
			read := func(text string) Result {
				r := run{sharedCard: newSharedCard(fixture.Parse(t, text), nil)}
				return r.start(client, []string{jsonRPC})
			}
			if got := read(`{` + members + `}`); got.Outcome != Rejects || got.Harms[0].Path != "/skills" {
				t.Errorf("a card without skills gives %s, with the harms %v", got.Outcome, got.Harms)
			}
			if got := read(`{` + members + `, "skills": []}`); got.Outcome != OK {
				t.Errorf("a card with skills gives %s, with the harms %v", got.Outcome, got.Harms)
			}
		})
	}
}
