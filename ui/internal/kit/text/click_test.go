package text

import "testing"

func TestAButtonSurvivesJoiningWrappingAndClipping(t *testing.T) {
	line := Join(Plain("潮汐 then "), Hint("z", "shows more"))
	if got := line.TargetAt(9).Key; got != "" {
		t.Errorf("the text before the button presses %q", got)
	}
	for name, target := range map[string]Target{
		"joined":  line.TargetAt(10),
		"wrapped": line.Wrap(12)[1].TargetAt(0),
		"clipped": line.Clip(14).TargetAt(13),
	} {
		if target.Key != "z" {
			t.Errorf("once %s, the button presses %q", name, target.Key)
		}
	}
	if got := line.TargetAt(line.Width()).Key; got != "" {
		t.Errorf("the room after the button presses %q", got)
	}
}

func TestClipStartKeepsTheEnd(t *testing.T) {
	for width, want := range map[int]string{-1: "", 0: "", 1: "…", 6: "….json", 7: "….json", 8: "…汐.json", 9: "潮汐.json"} {
		if got := Plain("潮汐.json").ClipStart(width).String(); got != want {
			t.Errorf("at width %d: %q, not %q", width, got, want)
		}
	}
}
