package ui

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestEveryBeatOfTheTourFits(t *testing.T) {
	d := drive(t, Options{Lesson: 1})
	var frames []string
	for d.touring() {
		frames = append(frames, d.View())
		if tabs := strings.Split(d.View(), "\n")[5]; !strings.Contains(tabs, "Fields") {
			t.Errorf("the narration is longer than four lines:\n%s", d.View())
		}
		d.keys("space")
	}
	d.sees("That was the tour")
	fixture.Golden(t, "testdata/screens/tour.txt", strings.Join(frames, "\n\n")+"\n")
}

func TestTheDecoderMarksEachPrediction(t *testing.T) {
	for _, c := range []struct {
		lesson              int
		before, right, tell string
	}{
		{2, "", "d", "it fails"}, {3, "", "c", `icon is now "JSONRPC"`}, {4, "", "b", "it drops it"}, {5, "", "c", "it misreads it"}, {6, "space", "b", "it sends nothing"},
	} {
		drive(t, Options{Lesson: c.lesson}).keys(c.before).sees("reads …?").lacks("As protobuf").keys(c.right).sees("✓ Yes", c.tell).lacks("reads …?")
		drive(t, Options{Lesson: c.lesson}).keys(c.before + " a").sees("✗ No")
	}
}

func TestTheLearnerCanGoBackJumpLeaveAndReturn(t *testing.T) {
	d := drive(t, Options{Lesson: 2}).keys("backspace").sees("Lesson 1 of 8").keys("L G k enter").sees("Lesson 8 of 8", "[3 Convert]")
	d.keys("esc").lacks("Lesson").keys("1 j j").sees("[1 Fields]").keys("L").sees("Lesson 8 of 8", "[3 Convert]")
}

func TestTheTourGivesBackTheCardThatWasOpen(t *testing.T) {
	explore(t, "example:legacy").keys("L").sees("Lesson 1").keys("L G k enter space space space space").sees("Ferry Times")
	explore(t, "example:legacy").keys("L esc o example:looks-open enter L L G enter").sees("Lock Keeper").lacks("Lesson")
}
