package ui

import (
	"io"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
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
	for _, key := range strings.Fields("e pgdown ctrl+d k 2 pgdown 3 ] pgdown 4 G pgup ? pgdown esc 1 pgup") {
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
	d.keys("3 ] ]").sees("[1 Fields]").releaseAll().sees("step 2 of 7")
}

func TestTheSpinnerComesLateAndEscCancels(t *testing.T) {
	d := explore(t, "example:tide")
	d.holding = true
	d.keys("3 ]").lacks("converting").waits().sees("converting", "esc cancel")
	d.keys("esc").sees("cancelled").releaseAll().sees("[1 Fields]")
	d.keys("3").sees("step 0 of 7")
}

func TestQuittingDoesNotWaitForAJob(t *testing.T) {
	for keys, quits := range map[string]bool{"q": true, "j j q": true, "ctrl+c": true, "/ q": false, "/ a enter q": true} {
		d := explore(t, "example:tide")
		d.holding = true
		d.keys("3")
		d.holding = false
		if d.waits().keys(keys); d.quit != quits {
			t.Errorf("after %q: quit is %v", keys, d.quit)
		}
	}
}

func TestEveryKeyThatOpensAPromptIsKnown(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "signed")})
	var prompting []string
	for _, tab := range tabs {
		open := func() *driver { return explore(t, "example:tide", agent.URL).keys(tab.key) }
		for _, action := range open().actions() {
			key := action.Keys[0]
			if key != "p" && open().keys(key).prompt != nil && !slices.Contains(prompting, key) { // p would probe
				prompting = append(prompting, key)
			}
		}
	}
	if explore(t, "example:messy").keys("4 / wildcard-address enter a").prompt != nil { // only some findings ask
		prompting = append(prompting, "a")
	}
	slices.Sort(prompting)
	if known := slices.Sorted(slices.Values(promptKeys)); !slices.Equal(prompting, known) {
		t.Errorf("these keys open a prompt: %q; promptKeys has %q", prompting, known)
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

func TestAnErrorShowsWhereTheUserIsLooking(t *testing.T) {
	d := explore(t, "example:signed")
	d.keys("6 K missing.pem")
	d.holding = true
	d.keys("enter ?").sees("Help").releaseAll().sees("missing.pem", "no such file")
}

func TestClosingACardEndsItsWork(t *testing.T) {
	file := cardFile(t, fixture.Example(t, "tide"))
	d := drive(t, Options{Sources: []string{file}, Watch: true}).awaits("[1 Fields]")
	if d.keys("esc").at("back to"); len(d.work.tasks()) > 0 {
		t.Error("the closed card is still being watched")
	}
}
