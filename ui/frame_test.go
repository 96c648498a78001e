package ui

import (
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

func TestTheFirstScreenDoesNotDependOnWhenTheSizeComes(t *testing.T) {
	options := Options{Sources: []string{"example:tide"}}
	early := driveAt(t, options, 120, 36)
	late := driveAt(t, options, 80, 24).resize(120, 36)
	if early.View() != late.View() {
		t.Errorf("with the size first:\n%s\nwith the card first:\n%s", early.View(), late.View())
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	options := Options{Sources: []string{"example:messy"}}
	drawn := drive(t, options)
	undrawn := newApp(t.Context(), options, new(theme.Theme))
	undrawn.terminal.output = io.Discard
	undrawn.work.spinner.after = drawn.work.spinner.after
	var deliver func(tea.Cmd)
	deliver = func(command tea.Cmd) {
		if command == nil {
			return
		}
		message := command()
		if batch, ok := message.(tea.BatchMsg); ok {
			for _, part := range batch {
				deliver(part)
			}
			return
		}
		_, next := undrawn.Update(message)
		deliver(next)
	}
	deliver(undrawn.Init())
	for _, key := range strings.Fields("pgdown ctrl+d k 2 pgdown 3 ] pgdown 4 G pgup ? pgdown esc 1 pgup") {
		drawn.keys(key)
		deliver(func() tea.Msg { return keyNamed(key) })
	}
	if drawn.View() != undrawn.View() {
		t.Errorf("drawn after every key:\n%s\ndrawn once:\n%s", drawn.View(), undrawn.View())
	}
}

func TestKeysWaitForAJobAndThenApply(t *testing.T) {
	d := explore(t, "example:tide")
	d.holding = true
	d.keys("3 ] ]").sees("[1 Fields]").releaseAll().at("3 of 7")
}

func TestTheSpinnerComesLateAndEscCancels(t *testing.T) {
	d := explore(t, "example:tide")
	d.holding = true
	d.keys("3 ]").lacks("converting").waits().sees("converting", "esc cancel")
	d.keys("esc").sees("Cancelled").releaseAll().sees("[1 Fields]")
	d.keys("3").at("1 of 7")
}

func TestQuittingDoesNotWaitForAJob(t *testing.T) {
	for keys, quits := range map[string]bool{"q": true, "j j q": true, "ctrl+c": true, "/ q": false, ": q": false} {
		d := explore(t, "example:tide")
		d.holding = true
		d.keys("3")
		d.holding = false
		if d.waits().keys(keys); d.quit != quits {
			t.Errorf("after %q: quit is %v", keys, d.quit)
		}
	}
}

func TestEscGoesBackOnePlaceAtATime(t *testing.T) {
	d := explore(t, "example:tide").keys("4 ?").sees("Help")
	d.keys("esc").sees("[4 Findings]")
	d.keys("esc j").sees("[1 Fields]").at("provider")
	d.keys("esc").at("back to", "example:tide")
	d.keys("esc esc enter").sees("[1 Fields]").at("provider")
	if d.quit {
		t.Error("esc quit")
	}
}

func TestClosingACardEndsItsWork(t *testing.T) {
	file := cardFile(t, fixture.Example(t, "tide"))
	d := drive(t, Options{Sources: []string{file}, Watch: true}).awaits("[1 Fields]")
	if d.keys("esc").at("back to"); len(d.work.tasks()) > 0 {
		t.Error("the closed card is still being watched")
	}
}

func TestEveryKeyThatOpensAPromptSaysSo(t *testing.T) {
	for _, tab := range strings.Fields("1 2 3 4 5 6") {
		open := func() *driver { return explore(t, "example:signed").keys(tab) }
		for _, offered := range open().actions() {
			if key := offered.Key; key != nil && key != action.Open && !key.Prompts && open().keys(key.Name()).prompt != nil {
				t.Errorf("on screen %s, %s opens a prompt", tab, key.Name())
			}
		}
	}
}

func TestHelpExplainsEveryKeyOnOneScreen(t *testing.T) {
	d := explore(t, "example:messy").keys("F")
	var keys []string
	for _, tab := range strings.Fields("1 2 3 4 5") {
		for _, offered := range d.keys(tab).actions() {
			if offered.Key != nil && offered.Name != "" {
				keys = append(keys, text.KeyLabel(offered.Key.Name()))
			}
		}
	}
	page := d.keys("?").View()
	if d.keys("G").View() != page {
		t.Errorf("the help does not fit:\n%s", page)
	}
	for _, key := range keys {
		d.says(" " + key + " ")
	}
}

func TestFastTypingIsSeparateKeys(t *testing.T) {
	d := explore(t, "example:tide").keys("jjj").at("documentationUrl")
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("up")}).at("documentationUrl")
	if d.keys("esc esc").quit {
		t.Error("esc quit the program")
	}
	if !d.keys("q").quit {
		t.Error("q did not quit")
	}
}

func TestTheMenuIsFilteredAsYouType(t *testing.T) {
	d := explore(t, "example:tide").keys(":").sees("Unfold every row", "Take the tour")
	d.keys("prtbf").at("protobuf").lacks("Take the tour").keys("enter").sees("fails at byte 40")
	d.keys(": zzz enter").sees("[1 Fields]")
}

func TestClicksSelectOpenAndPressKeys(t *testing.T) {
	d := explore(t, "example:tide")
	d.clicks("capabilities").at("capabilities ▸").clicks("capabilities").at("capabilities ▾")
	d.clicks("▾").lacks("▾").clicks("press 3").sees("[3 Convert]").clicks("[2] Bytes").sees("[2 Bytes]")
	d.clicks("? help").sees("Help").clicks("esc back").clicks(": more").clicks("Take the").clicks("Take the")
	d.sees("Choose a track").keys("esc 1 g").send(tea.MouseMsg{Button: tea.MouseButtonWheelDown}).at("provider")
	before := d.View()
	if d.clicksAt(500, 500).clicksAt(-1, -1).clicksAt(500, 0); d.View() != before {
		t.Errorf("a click outside the frame changed it:\n%s", d.View())
	}
}

func TestAClickDoesNotPassAQuestionOrOvertakeAJob(t *testing.T) {
	explore(t, "example:messy").keys("F q").clicks("[2] Bytes").sees("Drop the unsaved fixes", "[1 Fields]")
	d := explore(t, "example:tide")
	d.holding = true
	d.keys("3").clicks("[2] Bytes").waits().clicks("esc cancel").releaseAll().sees("Cancelled", "[1 Fields]")
}
