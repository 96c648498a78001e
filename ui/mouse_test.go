package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// clicks presses and releases the left button on the first place where the screen shows a text.
func (d *driver) clicks(label string) *driver {
	d.t.Helper()
	for y, line := range strings.Split(d.View(), "\n") {
		if before, _, found := strings.Cut(line, label); found {
			return d.clicksAt(ansi.StringWidth(before), y)
		}
	}
	d.t.Fatalf("there is no %q to click:\n%s", label, d.View())
	return d
}

func (d *driver) clicksAt(x, y int) *driver {
	d.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
	return d.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionRelease})
}

func TestAClickSelectsARowAndASecondOpensIt(t *testing.T) {
	d := explore(t, "example:tide")
	d.clicks("capabilities").at("▸ capabilities")
	d.clicks("capabilities").at("▾ capabilities")
	d.clicks("0 Clients").clicks("go-0.3").at("go-0.3").sees("[0 Clients]")
	d.clicks("go-0.3").sees("[1 Fields]")
}

func TestTabsSwitchesAndHintsAreButtons(t *testing.T) {
	d := driveAt(t, Options{Sources: []string{"example:tide"}}, 120, 30)
	d.clicks("protobuf (w)").sees("[protobuf]")
	d.clicks("? help").sees("Help").clicks("esc back").sees("[1 Fields]")
	d.keys("x").sees("Explain").clicks("2 Bytes").sees("[2 Bytes]").lacks("Explain")
	d.keys("1 y").clicks("p the path").sees("copied /url")
	if d.keys("j").clicks("q quit"); !d.quit {
		t.Error("a click on quit did not quit")
	}
}

func TestMenusTheStartScreenAndTheTourTakeClicks(t *testing.T) {
	d := explore(t).clicks("example:messy").at("example:messy").clicks("example:messy").sees("[1 Fields]")
	d.keys("d").clicks("v0.2.6").clicks("v0.2.6").sees("on the right, beside v0.2.6")
	drive(t, Options{Lesson: 2}).clicks("it fails").sees("✓ Yes")
}

func TestAClickOnTheListUnfoldsAGroupAndOpensACard(t *testing.T) {
	d := listFleet(t).resize(100, 30)
	d.clicks("ferry.json").at("ferry.json").clicks("ferry.json").sees("[1 Fields]")
	d.keys("esc").clicks("sort: worst").sees("Sort the cards")
	d.keys("esc b j enter G").clicks("▸").at("▾")
}

func TestAClickDoesNotAnswerAQuestionOrOvertakeAJob(t *testing.T) {
	d := explore(t, "example:messy").keys("A q").sees("drop the unsaved fixes")
	d.clicks("y/N").clicks("2 Bytes").sees("drop the unsaved fixes", "[1 Fields]")

	d = explore(t, "example:tide")
	d.holding = true
	d.keys("3").clicks("2 Bytes").waits().clicks("esc cancel").releaseAll().sees("cancelled", "[1 Fields]")
}

func TestAClickOutsideTheFrameDoesNothing(t *testing.T) {
	d := explore(t, "example:tide")
	before := d.View()
	if d.clicksAt(500, 500).clicksAt(-1, -1).clicksAt(500, 0); d.View() != before {
		t.Errorf("the screen changed:\n%s", d.View())
	}
}
