package clients

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// A standing is how a client fares, in one mark. They are in the order in which a verdict names the clients.
type standing int

const (
	through standing = iota
	unconfirmed
	unauthenticated
	stopped
	uncounted // it ships none of the card's bindings
	unwalked  // a probe does not know its requests
)

// standings gives each standing the mark and the tone that it has on every screen.
var standings = [...]struct {
	mark string
	tone theme.Tone
}{
	through:         {"✓", theme.Good},
	unauthenticated: {"!", theme.Warn},
	unconfirmed:     {"?", theme.Accent},
	unwalked:        {"·", theme.Muted},
	stopped:         {"✗", theme.Bad},
	uncounted:       {"-", theme.Muted},
}

// standingOf judges a client by the best that it can do, with any binding turned on that it needs.
func standingOf(result sdk.Result) standing {
	outcome := result.Best().Outcome
	switch {
	case outcome.Through():
		return through
	case outcome == sdk.Unconfirmed:
		return unconfirmed
	case outcome.Reaches():
		return unauthenticated
	case result.LacksBinding:
		return uncounted
	}
	return stopped
}

// standing is the client's standing, unless a probe left the client out.
func (r row) standing() standing {
	if r.unwalked() {
		return unwalked
	}
	return standingOf(r.Result)
}

func (s standing) mark() text.Line { return text.In(standings[s].tone, standings[s].mark) }

// Header gives each generation a line of at most the width: who works, who does not, and what they call.
// The paths are a probe's, or nil.
func Header(report *check.Report, paths []sdk.Result, width int) (lines []text.Line) {
	const roomForEveryMark = 96
	everyMark := width >= roomForEveryMark
	for _, verdict := range report.Clients { // the repeated marks give way before any text is cut
		whole := text.Join(verdictLine(report, paths, verdict, true), text.Space(3), findings.Particulars(verdict))
		everyMark = everyMark && whole.Width() <= width
	}
	for _, verdict := range report.Clients {
		line := verdictLine(report, paths, verdict, everyMark)
		lines = append(lines, text.Join(line, text.Space(3), findings.Briefly(verdict, width-line.Width()-3)))
	}
	return lines
}

// Verdicts is [Header] for text that is printed. It cuts nothing: what does not fit the width gets a line of its own.
func Verdicts(report *check.Report, paths []sdk.Result, width int) (lines []text.Line) {
	for _, verdict := range report.Clients {
		line := verdictLine(report, paths, verdict, true)
		particulars := findings.Particulars(verdict)
		if whole := text.Join(line, text.Space(3), particulars); whole.Width() <= width {
			lines = append(lines, whole)
		} else {
			lines = append(lines, line, text.Join(text.Space(headWidth), particulars))
		}
	}
	return lines
}

// Tallies is the shortest form of the verdicts, as in "0.3 ! 3 of 5   1.0 ✗ 0 of 5".
func Tallies(report *check.Report) (line text.Line) {
	for _, verdict := range report.Clients {
		line = text.Join(line, head(verdict), text.Space(3))
	}
	return line
}

// headWidth is the width of a generation's tally, with the gap after it.
const headWidth = len("0.3 ! 3 of 5  ")

// head is a generation's tally. Where a verdict rests on more than the clients' profiles, such as a probe, it is the
// verdict's word.
func head(verdict check.Client) text.Line {
	if verdict.Tally.Total == 0 || findings.Word(verdict) != verdictOf(verdict.Tally) {
		return findings.Outcome(verdict)
	}
	return Tally(verdict.Tally)
}

// verdictLine returns a generation's tally, followed by its current clients and their marks.
func verdictLine(report *check.Report, paths []sdk.Result, verdict check.Client, everyMark bool) text.Line {
	var current []row
	for _, r := range rowsOf(report, paths) {
		if r.Client.Current && r.Client.Generation == verdict.Generation {
			current = append(current, r)
		}
	}
	// A verdict can fail although the profiles let clients through. Their marks would then contradict it.
	refuted := verdict.Verdict == check.Fails && verdict.Tally.Reach > 0 && paths == nil
	if refuted || current == nil {
		return head(verdict)
	}
	return text.Join(head(verdict), text.Space(2), rollCall(current, everyMark))
}

// rollCall names the clients, those that get furthest first. Without everyMark, those that fare alike share one mark.
func rollCall(rows []row, everyMark bool) (line text.Line) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.standing(), b.standing()) })
	var needed []string
	for i, r := range rows {
		result := r.Result
		standing := r.standing()
		switch {
		case i == 0:
			line = standing.mark()
		case everyMark || standing != rows[i-1].standing() || fallsBack(rows[i-1].Result) || fallsBack(result):
			line = append(line, text.Join(text.Space(2), standing.mark())...)
		}
		line = append(line, text.Plain(" "+result.Client.Family)...)
		if standing == unwalked {
			line = append(line, text.Muted(", not walked")...)
			continue
		}
		if result.Needs != "" {
			line = append(line, text.Accent("*")...)
			needed = append(needed, result.Needs)
		}
		if fallsBack(result) {
			line = append(line, text.Muted(", speaking "+result.Best().Version)...)
		}
	}
	if needed != nil {
		slices.Sort(needed)
		bindings := strings.Join(slices.Compact(needed), " or ")
		line = text.Join(line, text.Accent("  *"), text.Muted("with "+bindings+" on"))
	}
	return line
}

// fallsBack reports whether a client reaches the agent, but in the other generation's protocol.
func fallsBack(result sdk.Result) bool {
	best := result.Best()
	return (best.Outcome.Reaches() || best.Outcome == sdk.Unconfirmed) && best.FallsBack()
}
