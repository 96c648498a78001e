// Package recipes_test follows the JS and Go recipes with the commands and the code that cardscope prints,
// and calls the servers with the official clients of both generations.
package recipes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/interop"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

func eachServer(t *testing.T, test func(t *testing.T, p *project, hasExtendedCard bool)) {
	for _, sdk := range []string{"js", "go"} {
		for _, hasExtendedCard := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s, extended card %v", sdk, hasExtendedCard), func(t *testing.T) {
				test(t, newProject(t, sdk, hasExtendedCard), hasExtendedCard)
			})
		}
	}
}

// migrate converts the cards and writes the server's code.
func (p *project) migrate(hasExtendedCard bool) {
	p.t.Helper()
	convert := p.command("--server")
	printCode := p.command("--code >")
	if !hasExtendedCard {
		convert = strings.Replace(convert, "--extended-card ext.json", "", 1)
		printCode += " --no-extended-card"
	}
	p.run(convert)
	p.run(printCode)
}

func TestARecipeServesBothGenerations(t *testing.T) {
	eachServer(t, func(t *testing.T, p *project, hasExtendedCard bool) {
		p.migrate(hasExtendedCard)
		p.start()
		caller := live.StartCaller(t)
		for _, c := range slices.Concat(oldClients, newClients) {
			checkConversation(t, p, caller, c, hasExtendedCard)
		}
		report := p.run(p.command("probe") + " --fail-on warning")
		if strings.Contains(report, "extended-") {
			t.Errorf("the probe has a finding about the extended card:\n%s", report)
		}
	})
}

func TestRetiringLeavesOnlyTheNewClients(t *testing.T) {
	eachServer(t, func(t *testing.T, p *project, hasExtendedCard bool) {
		p.migrate(hasExtendedCard)
		p.run(p.command("--write card-v1.json"))
		printCode := p.command("--retired")
		if hasExtendedCard {
			p.run(p.command("--write ext-v1.json"))
		} else {
			printCode += " --no-extended-card"
		}
		p.run(printCode + " > " + p.source)
		p.run("rm *-dual.json")
		p.start()
		caller := live.StartCaller(t)

		for _, c := range newClients {
			checkConversation(t, p, caller, c, hasExtendedCard)
		}
		for _, c := range oldClients {
			_, err := p.converse(caller, c)
			if err == nil {
				t.Fatalf("%v still gets through", c)
			}
			p.write("error.log", err.Error())
			if answer := p.run("cardscope explain - < error.log"); !strings.Contains(answer, c.name) {
				t.Errorf("the error of %v is not explained as its own:\n%s", c, answer)
			}
		}
		p.run("cardscope probe URL --for 1.0 --auth 'Bearer TOKEN' --fail-on warning")
		if report, err := p.try(p.command("probe")); err == nil {
			t.Errorf("the probe says that 0.3 is still served:\n%s", report)
		}
	})
}

func checkConversation(t *testing.T, p *project, caller *live.Caller, c client, hasExtendedCard bool) {
	t.Helper()
	card := live.Card{
		Skills:       1,
		Schemes:      map[string]string{"bearer": "http", "oauth": "oauth2"},
		Requirements: []interop.Requirement{{"bearer": nil}, {"oauth": {"read"}}},
	}
	extended := card
	if hasExtendedCard {
		extended.Skills = 2
	}
	if hasExtendedCard && p.sdk == "go" && c == (client{"js-0.3.14", "HTTP+JSON"}) {
		// The recipe lists this under "What still fails".
		extended.Requirements = []interop.Requirement{{}, {}}
	}
	reply := live.Reply{Events: []live.Event{{Kind: "message", Role: "agent", Parts: []string{"high tide"}}}}
	want := live.Conversation{Cards: []live.Card{card, extended}, Replies: []live.Reply{reply, reply}}
	got, err := p.converse(caller, c)
	// Printing makes no difference between nil and an empty list of scopes.
	if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%v saw\n%+v, want\n%+v (error: %v)", c, got, want, err)
	}
}
