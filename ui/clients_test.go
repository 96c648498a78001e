package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// withoutTransport is a 0.3 card that stops the .NET client of 0.3.
func withoutTransport(t *testing.T) string {
	t.Helper()
	return cardFile(t, strings.Replace(fixture.Example(t, "tide"), `"preferredTransport"`, `"x-transport"`, 1))
}

func (d *driver) finds(pasted string) *driver {
	return d.keys("/").send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(pasted), Paste: true}).keys("enter")
}

func TestTheHeaderNamesWhoWorks(t *testing.T) {
	d := explore(t, "example:tide").sees("[1 Fields]", "0.3 ✓ 5 of 5")
	d.sees("1.0 ✗ 0 of 5  ✓ python, speaking 0.3  ✗ js go")
	d.resize(140, 24).sees("✗ js  ✗ go  ✗ dotnet  ✗ rust")
	d.resize(80, 12).sees("0.3 ✓ 5 of 5   1.0 ✗ 0 of 5")
}

func TestClientsListsEveryClient(t *testing.T) {
	d := explore(t, "example:tide").keys("0").resize(80, 26).sees(sdk.Names(sdk.Clients())...)
	d.finds("java-1.2").at("java-1.2.0", "not run")
	d.finds("python-1").at("speaks 0.3")
}

func TestAClientLeadsToItsCauseAndItsField(t *testing.T) {
	d := explore(t, "example:looks-open").keys("0").at("js-1.3.0", "!").resize(200, 40)
	d.sees(`does not read "security"`, "fix: ", "That also mends go-2.7.0", "authentication that it sees: none")
	d.keys("enter").sees("[1 Fields]").at("security")
	d.keys("0 S").sees("[3 Convert]")
}

func TestAClientsWholeErrorCanBeCopied(t *testing.T) {
	d := explore(t, withoutTransport(t)).resize(200, 40).keys("0").finds("dotnet-0.3").keys("y y")
	d.sees("copied A2AException: Failed to parse JSON: ", "'preferredTransport'.")
}

func TestAPastedErrorFindsItsClient(t *testing.T) {
	for pasted, client := range map[string]string{
		"polymorphic": "",
		"missing required properties including: 'preferredTransport'": "dotnet-0.3.4",
		"2026/01/02 main.go:31: cannot start: card parsing failed: " +
			"unknown security scheme type for myOwnKey: [scheme type]\nexit status 1": "go-2.7.0",
	} {
		d := explore(t, withoutTransport(t)).keys("0 g").finds(pasted)
		if client == "" {
			d.sees("no match")
			continue
		}
		d.at(client)
	}
}

func TestAnErrorFromAnotherCardStillFindsItsClient(t *testing.T) {
	d := explore(t, "example:tide-dual").keys("0").finds("main.go:31: agent card has no supported interfaces")
	d.at("go-2.7.0").sees("not for this card")
}

func TestClientsFollowsTheConversion(t *testing.T) {
	d := explore(t, "example:looks-open").keys("3 ]]]]]] 0").sees("after step", "1.0 ✓ 5 of 5")
	d.keys("g").finds("js-1.3.0").at("auth: bearer")
	d.keys("esc").sees("1.0 ! 1 of 5", "[0 Clients]").at("js-1.3.0", "!")
}

func TestAClientThatNeedsABindingIsMarkedAndCounted(t *testing.T) {
	d := explore(t, fixture.Path("testdata/cards/cases/rest-only.json")).resize(120, 30).keys("0")
	d.sees("python*", "*with HTTP+JSON on", "needs HTTP+JSON on")
}
