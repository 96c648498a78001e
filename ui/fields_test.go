package ui

import (
	"encoding/base64"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestTheFirstScreenShowsTheThreeReusedNumbers(t *testing.T) {
	explore(t, "example:tide").sees("│≠ 3 │", "│≠13 │", "│≠14 │", "v0.3.0 reads it cleanly", "v1.0.1 finds no endpoint",
		"0.3 ✓ 5 of 5", "1.0 ✗ 0 of 5").
		at("url", "supported_interfaces", "✗ missing").
		sees(`As JSON, by name: v1.0.1 ignores "url" (line 5)`, "As protobuf, by number:", "at byte 40")
}

func TestOnlyProtobufSuffersFromNumbers(t *testing.T) {
	d := driveAt(t, Options{Sources: []string{"example:tide"}}, 120, 24).keys("/ preferred_t enter")
	d.at("icon_url", "https://").lacks("misread")
	d.keys("w").sees("[protobuf]", "fails at byte 40").at(`≠ "JSONRPC"`, "would be mis")
}

func TestNotSetFalseAndNullDiffer(t *testing.T) {
	d := explore(t, cardFile(t, `{"name":"n","url":"u","capabilities":{"streaming":false,"pushNotifications":null}}`))
	d.keys("/ streaming enter").at("false").keys("j").at("null").keys("j").at("not set")
}

func TestFolding(t *testing.T) {
	d := explore(t, "example:tide").keys("j").at("▸ provider").lacks(" organization ")
	d.keys("l").sees(" organization ").keys("j j h").at("▾ provider").keys("h").lacks(" organization ")
	d.keys("enter").sees(" organization ").keys("enter").lacks(" organization ")
	d.keys("e / token_url enter").at("token_url").keys("c").at("▸ security_schemes").lacks("▾")
}

func TestFindLooksInsideFoldsAndGoesRound(t *testing.T) {
	d := explore(t, "example:tide").keys("/ HARBOUR enter").at("organization")
	d.keys("n").at("description").keys("n").at("organization").keys("N").at("description")
	d.keys("/ kraken enter").sees(`no match for "kraken"`).at("description")
}

func TestNextChangeVisitsChangesAndProblems(t *testing.T) {
	d := explore(t, "example:tide")
	for _, row := range []string{"documentation_url", "streaming", "push_notifications", "extended_agent_card", "type"} {
		d.keys("]").at(row)
	}
	d.keys("[").at("extended_agent_card").keys("g [").at("│→17 │")
}

func TestOnlyDifferences(t *testing.T) {
	d := explore(t, "example:tide").keys("f").lacks("description").sees("│→16 │").at("url")
	d.keys("/ Answers enter").at("description")
}

func TestAPairWithoutDifferencesLeavesNoRows(t *testing.T) {
	same := schema.Gen10.Definition()
	drive(t, Options{Sources: []string{"example:tide-1.0"}, Pair: schema.Pair{same, same}}).lacks("│≠").
		keys("f j enter h z x esc w 2 1 f").sees("supported_interfaces")
}

func TestThePickerMovesTheHighlights(t *testing.T) {
	explore(t, "example:tide").keys("d").at("v0.3.0").keys("enter").at("v1.0.1").keys("k enter").
		sees("v1.0.0-rc", "│→ 3 │", "│≠13 │").lacks("│≠14 │")
}

func TestBytesThatFitAnotherDefinitionSaySo(t *testing.T) {
	explore(
		t,
		fixture.Path("testdata/cards/wire/served-by-go0.3.15.binpb"),
	).sees(
		"fit v0.3-sdk better than either side",
		"[protobuf]",
	)
}

func TestBytesFollowsTheFieldAndLeadsBack(t *testing.T) {
	d := driveAt(t, Options{Sources: []string{"example:tide"}}, 120, 24)
	d.keys("2").at("40", "74  t", "✗ a tag ends a group").sees("encoded under v0.3.0")
	d.keys("1 j j 2").at(`5 version "2.0.0"`).keys("k enter").sees("[1 Fields]").at("organization")
	d.keys("2 w").sees("encoded under v1.0.1")
}

func TestFastTypingIsSeparateKeys(t *testing.T) {
	d := explore(t, "example:tide").keys("jjj").at("documentation_url")
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("up")}).at("documentation_url")
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("qqq"), Paste: true})
	if d.keys("esc esc").quit {
		t.Error("a paste or esc quit the program")
	}
	if !d.keys("q").quit {
		t.Error("q did not quit")
	}
}

func TestTheWheelMoves(t *testing.T) {
	explore(t, "example:tide").send(tea.MouseMsg{Button: tea.MouseButtonWheelDown}).at("documentation_url")
}

func TestCopying(t *testing.T) {
	for keys, want := range map[string]string{
		"y y":                      "https://tide.example.com/a2a",
		"y p":                      "/url",
		"/ Harbour enter y p":      "/provider/organization",
		"/ default_in enter y y":   "[\n  \"text/plain\"\n]",
		"/ streaming enter w y y ": "true",
	} {
		var terminal strings.Builder
		d := explore(t, "example:tide")
		d.terminal.output = &terminal
		if d.keys(
			keys,
		); !strings.Contains(
			terminal.String(),
			"]52;c;"+base64.StdEncoding.EncodeToString([]byte(want))+"\a",
		) {
			t.Errorf("%s sent %q, want %q on the clipboard", keys, terminal.String(), want)
		}
	}
}

func TestZoomShowsTheWholeValue(t *testing.T) {
	explore(t, cardFile(t, `{"name":"n","url":"u","description":"`+strings.Repeat("long ", 500)+`END"}`)).
		keys("k").lacks("END").keys("z G").sees("END").keys("esc").at("description")
}

func TestFindGoesRoundOnAPage(t *testing.T) {
	d := explore(t, "example:tide").resize(80, 10).keys("? / reload enter").sees("r  reload")
	d.keys("n").sees("changed by a reload").lacks("r  reload").keys("n").sees("r  reload")
}

// columnOf returns the cell at which a text starts on the first line of the screen that has a label.
func (d *driver) columnOf(label, wanted string) (x, y int) {
	d.t.Helper()
	for y, line := range strings.Split(d.View(), "\n") {
		before, _, found := strings.Cut(line, wanted)
		if found && strings.Contains(line, label) {
			return ansi.StringWidth(before), y
		}
	}
	d.t.Fatalf("no line has both %q and %q:\n%s", label, wanted, d.View())
	return 0, 0
}

func TestValuesLineUpBesideLongNames(t *testing.T) {
	for _, width := range []int{80, 100, 120} {
		d := driveAt(t, Options{Sources: []string{"example:tide"}}, width, 24)
		want, _ := d.columnOf("version", `"2.0.0"`)
		for label, value := range map[string]string{"≠13": "true", "≠14": `"JSONRPC"`, "documentation_url": "not set"} {
			if got, _ := d.columnOf(label, value); got != want {
				t.Errorf("at width %d, %s starts in column %d, want %d:\n%s", width, value, got, want, d.View())
			}
		}
	}
}

func TestFieldsSaysWhereAValueWent(t *testing.T) {
	d := driveAt(t, Options{Sources: []string{"example:tide"}}, 120, 40)
	d.sees("old value → capabilities.extended_agent_card", "→ signatures, field 13")
	d.keys("/ protocol_version enter").at("→ supported_interfaces[].protocol_version", "ignored")
	d.keys("w").at("→ supported_interfaces[].protocol_version")
	d.keys("w / bearer enter l").sees("→ http_auth_security_scheme.scheme")
}

func TestTheSelectedRowIsWhole(t *testing.T) {
	description := strings.Repeat("潮 long ", 40) + "END"
	file := cardFile(t, `{"name":"n","description":"`+description+`","url":"u"}`)
	for _, width := range []int{60, 80, 120} {
		for _, keys := range []string{"k", "k 2"} {
			d := driveAt(t, Options{Sources: []string{file}}, width, 40).keys(keys)
			rows := d.View()[:strings.LastIndex(d.View(), "───")] // The detail pane does not count.
			if !strings.Contains(rows, `END"`) {
				t.Errorf("at width %d, after %q, the row is cut:\n%s", width, keys, d.View())
			}
		}
	}
}

func TestABlankSideLendsItsRoom(t *testing.T) {
	explore(t, "example:tide-1.0").keys("l j l").sees(`"https://tide.example.com/a2a" ›│`)
}

func TestAClickSelectsARowAndTurnsAFold(t *testing.T) {
	d := explore(t, "example:tide")
	press := func(label, wanted string) *driver {
		x, y := d.columnOf(label, wanted)
		return d.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
	}
	press("skills", "1 skill").at("▸ skills")
	press("provider", "▸").at("▾ provider").sees(" organization ")
	press("provider", "▾").at("▸ provider").lacks(" organization ")
	d.keys("2")
	press("version", "version").at("version")
}
