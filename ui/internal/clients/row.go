package clients

import (
	"regexp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// stagesOf lists the table's columns of marks. The call has one only if some client is known to stop there.
func stagesOf(results []sdk.Result) []sdk.Stage {
	stages := []sdk.Stage{sdk.Fetch, sdk.Parse, sdk.Choose}
	if slices.ContainsFunc(results, func(r sdk.Result) bool { return r.Outcome == sdk.CallFails }) {
		stages = append(stages, sdk.Call)
	}
	return stages
}

// marks shows how far a client gets, with each mark under the middle of its stage's name.
func (t *table) marks(result sdk.Result) (line text.Line) {
	ended := false
	for i, stage := range t.stages {
		mark := through.mark()
		// A fault that shows only in a later stage than the table has is put in the last column.
		faulty := stage == result.Stage || i == len(t.stages)-1 && !slices.Contains(t.stages, result.Stage)
		switch {
		case ended:
			mark = nil
		case !faulty || result.Outcome.Through():
			if stage == sdk.Fetch && !t.fetched {
				mark = text.Muted("·")
			}
		case result.Outcome.Reaches():
			mark = unauthenticated.mark()
		case result.Enabled != nil:
			mark = text.Accent("*")
			ended = true
		default:
			mark = standingOf(result).mark()
			ended = true
		}
		line = text.Join(line, text.Join(text.Space(1+(len(stage)-1)/2), mark).Pad(1+len(stage)))
	}
	return text.Join(line, text.Space(1))
}

// happens says in a width what a client calls, or else what its user reads.
func happens(result sdk.Result, width int) text.Line {
	var lead text.Line
	if !result.Client.Ran {
		lead = text.Muted("not run: ")
	}
	if result.Needs != "" {
		lead = text.Join(lead, text.Accent("needs "+result.Needs+" on: "))
	}
	if fallsBack(result) {
		lead = text.Join(lead, text.Accent("speaks "+result.Best().Version+": "))
	}
	room := width - lead.Width()
	switch best := result.Best(); {
	case best.Outcome.Through():
		return text.Join(lead, calls(best, room)).Clip(width)
	case best.Outcome.Reaches():
		return text.Join(lead, text.Warn(best.Why)).Clip(width)
	case best.Error == "":
		return text.Join(lead, text.Plain(best.Why)).Clip(width)
	default:
		return text.Join(lead, text.Bad(abridge(best.Error, room))).Clip(width)
	}
}

func calls(result sdk.Result, width int) text.Line {
	whole := text.Join(text.Muted("calls "), findings.Endpoint(result.Binding, result.URL, result.Authentication))
	if whole.Width() <= width {
		return whole
	}
	return findings.ShortEndpoint(result.URL, result.Authentication, width)
}

// exceptionName matches the names of exceptions at the start of an error.
var exceptionName = regexp.MustCompile(`^([\w.]+(Error|Exception): )+`)

// abridge fits an error into a width by leaving out words in its middle.
// Errors start with what failed and end with the field at fault, so both ends are worth more than the rest.
func abridge(message string, width int) string {
	const gap = "…"
	fits := func(words ...[]string) bool {
		return text.Plain(strings.Join(slices.Concat(words...), " ")).Width() <= width
	}
	words := strings.Fields(text.Safe(strings.Join(strings.Fields(message), " "))) // a secret is masked before any cut
	if fits(words) {
		return strings.Join(words, " ")
	}
	words = strings.Fields(exceptionName.ReplaceAllString(strings.Join(words, " "), ""))
	if fits(words) {
		return strings.Join(words, " ")
	}
	first := 1
	last := len(words)
	for grew := true; grew; {
		grew = false
		if first < last && fits(words[:first], []string{gap}, words[last-1:]) {
			last--
			grew = true
		}
		if first < last && fits(words[:first+1], []string{gap}, words[last:]) {
			first++
			grew = true
		}
	}
	return strings.Join(slices.Concat(words[:first], []string{gap}, words[last:]), " ")
}
