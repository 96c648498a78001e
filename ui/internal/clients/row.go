package clients

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// stagesOf lists the table's columns of marks. Only a probe fetches and calls as each client does, so without one
// those two stages have a column only if a client is known to stop there.
func stagesOf(results []sdk.Result, probed bool) (stages []sdk.Stage) {
	stopsAtFetch := func(r sdk.Result) bool { return r.Stage == sdk.Fetch && !r.Outcome.Through() }
	stopsAtCall := func(r sdk.Result) bool { return r.Outcome == sdk.CallFails }
	if probed || slices.ContainsFunc(results, stopsAtFetch) {
		stages = append(stages, sdk.Fetch)
	}
	stages = append(stages, sdk.Parse, sdk.Choose)
	if probed || slices.ContainsFunc(results, stopsAtCall) {
		stages = append(stages, sdk.Call)
	}
	return stages
}

// Marks returns a probed client's mark for each stage. It has none for the stages after the one where it stops.
func Marks(result sdk.Result, path *sdk.Result) map[sdk.Stage]text.Line {
	return row{Result: result, walk: path}.marks(stagesOf(nil, true))
}

// marks returns the row's mark for each of the stages, up to the stage at which the client stops.
func (r row) marks(stages []sdk.Stage) map[sdk.Stage]text.Line {
	marks := map[sdk.Stage]text.Line{}
	result := r.Result
	for i, stage := range stages {
		// A fault that shows only in a later stage than the table has is put in the last column.
		faulty := stage == result.Stage || i == len(stages)-1 && !slices.Contains(stages, result.Stage)
		passed := !faulty || result.Outcome.Through()
		switch {
		case passed && r.untried(stage):
			marks[stage] = unwalked.mark()
		case passed:
			marks[stage] = through.mark()
		case result.Outcome.Reaches():
			marks[stage] = unauthenticated.mark()
		case result.Enabled != nil:
			marks[stage] = text.Accent("*")
			if r.walk != nil && r.walk.Called != nil { // the probe made the call with the binding on
				marks[sdk.Call] = standingOf(result).mark()
			}
			return marks
		default:
			marks[stage] = standingOf(result).mark()
			return marks
		}
	}
	return marks
}

// untried reports whether a stage needs a request that nobody has made as this client.
func (r row) untried(stage sdk.Stage) bool {
	switch stage {
	case sdk.Fetch:
		return r.walk == nil || r.walk.Fetched == nil
	case sdk.Call:
		return r.walk == nil || r.walk.Called == nil
	}
	return false
}

// marks shows how far a client gets, with each mark under the middle of its stage's name.
func (t *table) marks(r row) (line text.Line) {
	marks := r.marks(t.stages)
	for _, stage := range t.stages {
		cell := text.Join(text.Space((len(stage)-1)/2), marks[stage])
		line = text.Join(line, text.Space(1), cell.Pad(len(stage)))
	}
	return text.Join(line, text.Space(1))
}

// happens says in a width what a client calls, or else what its user reads.
func happens(r row, width int) text.Line {
	result := r.Result
	var lead text.Line
	if !result.Client.Ran {
		lead = text.Muted("not run: ")
	} else if r.unwalked() {
		lead = text.Muted("not walked: ")
	}
	if result.Needs != "" {
		lead = text.Join(lead, text.Accent("needs "+result.Needs+" on: "))
	}
	if fallsBack(result) {
		lead = text.Join(lead, text.Accent("speaks "+result.Best().Version), text.Muted(" · "))
	}
	room := width - lead.Width()
	best := result.Best()
	switch {
	case best.Outcome.Through():
		return text.Join(lead, calls(best, room)).Clip(width)
	case best.Outcome == sdk.Unconfirmed && !r.unwalked():
		return text.Join(lead, text.Accent("unconfirmed: "), text.Plain(best.Why)).Clip(width)
	case best.Outcome.Reaches():
		return text.Join(lead, text.Warn(best.Why)).Clip(width)
	case best.Error == "":
		return text.Join(lead, Reason(best, room)).Clip(width)
	default:
		return text.Join(lead, abridge(best.Error, room)).Clip(width)
	}
}

// Reason says why a client stops. In too little room it leaves out the address, which would hide the reason itself.
func Reason(result sdk.Result, width int) text.Line {
	whole := text.Plain(result.Why)
	if whole.Width() <= width {
		return whole
	}
	return text.Plain(strings.TrimPrefix(result.Why, "calls "+result.URL+" and "))
}

// calls says where a client that gets through connects, and how it authenticates.
func calls(result sdk.Result, width int) text.Line {
	whole := text.Join(text.Muted("calls "), findings.Endpoint(result.Binding, result.URL, result.Authentication))
	if whole.Width() <= width {
		return whole
	}
	return findings.ShortEndpoint(result.URL, result.Authentication, width)
}

var (
	// exceptionNames matches the names of exceptions at the start of an error.
	exceptionNames = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([\w.]*(Error|Exception): )+`)
	})
	// quotedEnd matches a last word in quotes, which is how errors name the field at fault.
	quotedEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(" ['\"`][^ ]+$")
	})
)

// abridge fits an error into a width. It keeps the first words, by which users know it, and a field's name at its end.
func abridge(message string, width int) text.Line {
	message = text.Safe(oneLine(message)) // a secret is masked before any cut
	if text.Bad(message).Width() > width {
		message = exceptionNames().ReplaceAllString(message, "")
	}
	end := quotedEnd().FindString(message)
	field := text.Bad(end)
	if field.Width() > width*2/3 {
		return text.Bad(message).Clip(width)
	}
	return text.Join(text.Bad(strings.TrimSuffix(message, end)).Clip(width-field.Width()), field)
}

// oneLine turns each run of spaces and line breaks into one space.
func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }
