// Package clients shows what each real client does with a card: on the Clients screen, in the header and as text.
//
// Start with table.go, which pairs each client's result with the finding that explains it. row.go draws a client's
// marks and what happens to it, detail.go explains the selected client, and screen.go holds the cursor and the keys.
// verdicts.go, tally.go and gains.go sum the clients up, for the header and for other screens.
package clients

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Tally says how many of a generation's clients get through with their authentication, as in "0.3 ! 3 of 5".
func Tally(tally sdk.Tally) text.Line {
	return text.Join(text.Strong(string(tally.Generation)+" "), score(tally))
}

// score is a tally without its generation.
func score(tally sdk.Tally) text.Line {
	count := fmt.Sprintf("%d of %d", tally.Through, tally.Total)
	switch verdictOf(tally) {
	case check.Fails:
		return text.Bad("✗ " + count)
	case check.Degraded:
		return text.Warn("! " + count)
	}
	return text.Good("✓ " + count)
}

// verdictOf returns the verdict that a tally alone would give.
func verdictOf(tally sdk.Tally) check.Verdict {
	switch {
	case tally.Reach == 0:
		return check.Fails
	case tally.Through < tally.Total:
		return check.Degraded
	}
	return check.Works
}

// Shift sets the tallies of two cards side by side, as in "0.3 ✓ 5 of 5 → ✗ 0 of 5   1.0 ✓ 5 of 5".
// A tally that is the same for both cards stands once.
func Shift(before, after []sdk.Result) (line text.Line) {
	for i, generation := range schema.Generations() {
		if i > 0 {
			line = text.Join(line, text.Space(3))
		}
		was := sdk.Count(before, generation)
		is := score(sdk.Count(after, generation))
		line = text.Join(line, Tally(was))
		if is.String() != score(was).String() {
			line = text.Join(line, text.Muted(" → "), is)
		}
	}
	return line
}
