package view

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Word returns a generation's verdict for programs, which is "unconfirmed" if only unconfirmed clients keep it
// from being better.
func Word(c check.Client) check.Verdict {
	tally := c.Tally
	if c.Verdict != check.Fails && tally.Unconfirmed > 0 &&
		(tally.Reach == 0 || tally.Through+tally.Unconfirmed == tally.Total) {
		return check.Verdict(sdk.Unconfirmed)
	}
	return c.Verdict
}

// A clause says how one generation fares. In its words, {g} stands for the generation and {can} for the verb.
type clause struct {
	generation schema.Generation
	rank       int // the better, the lower
	mark       text.Line
	words      string
}

// A Summary is what a header says, in short sentences.
type Summary []text.Line

// Line returns the summary on one line.
func (s Summary) Line() text.Line { return text.JoinWith(text.Space(2), s...) }

// Fit returns the summary on one line if it fits a width, and otherwise breaks it between its sentences.
func (s Summary) Fit(width int) (lines []text.Line) {
	for _, sentence := range s {
		last := len(lines) - 1
		if last >= 0 && (Summary{lines[last], sentence}).Line().Width() <= width {
			lines[last] = Summary{lines[last], sentence}.Line()
		} else {
			lines = append(lines, sentence.Wrap(width)...)
		}
	}
	return lines
}

// Verdict says who can use a card, with any next step at its end.
func Verdict(report *check.Report, next text.Line) Summary {
	if report.Bytes != nil {
		return verdictOnBytes(report.Bytes, next)
	}
	return verdictOn(report, "can "+ability(report), nil, next)
}

// verdictOnBytes says who can read some protobuf, and where the others stumble.
func verdictOnBytes(readings []*model.Reading, next text.Line) (summary Summary) {
	var stumbling Summary
	for _, reading := range readings {
		who := string(reading.Definition.Generation) + " SDKs "
		if problem, clause := check.Stumble(reading); problem != nil {
			stumbling = append(stumbling, Marked(Fails, who+clause))
		} else {
			summary = append(summary, Marked(Works, who+"can read these bytes"))
		}
	}
	summary = append(summary, stumbling...)
	for i := range summary {
		if i == len(summary)-1 && next != nil {
			summary[i] = text.Join(summary[i], text.Plain(": "), next)
		}
		summary[i] = text.Join(summary[i], text.Plain("."))
	}
	return summary
}

// ability says what is known to work, which depends on what has been tried.
func ability(report *check.Report) string {
	fails := func(answer func(sdk.Result) *sdk.Answer) bool {
		return slices.ContainsFunc(
			report.SDKs,
			func(r sdk.Result) bool { return r.Counted() && answer(r.Best()).Failed() },
		)
	}
	switch {
	case !Probed(report):
		return "use this card"
	case !report.Sent():
		return "reach the agent"
	case fails(func(r sdk.Result) *sdk.Answer { return r.Stream }) &&
		!fails(func(r sdk.Result) *sdk.Answer { return r.Send }):
		return "get a streamed answer"
	}
	return "get an answer"
}

// AwaitsMessage reports whether a probe has left only a message to be tried.
func AwaitsMessage(report *check.Report) bool {
	reaches := func(r sdk.Result) bool { return r.Counted() && r.Best().Confirmed }
	return !report.Sent() && slices.ContainsFunc(report.SDKs, reaches)
}

// Probed reports whether a report has the results of a probe.
func Probed(report *check.Report) bool {
	return slices.ContainsFunc(report.SDKs, func(r sdk.Result) bool { return r.Fetched != nil || r.LeftOut })
}

// verdictOn is [Verdict] with any verb. The server is only assumed to speak some of the generations.
func verdictOn(report *check.Report, can string, assumed []schema.Generation, next text.Line) Summary {
	var clauses []clause
	for _, verdict := range report.Clients {
		c := clauseOn(report, verdict)
		if slices.Contains(assumed, c.generation) && verdict.Verdict != check.Fails {
			c.rank++
			c.words += ", once the server speaks " + string(c.generation)
		}
		clauses = append(clauses, c)
	}
	slices.SortStableFunc(clauses, func(a, b clause) int { return a.rank - b.rank })
	first := clauses[0]
	second := clauses[1]
	say := func(c clause, generation, can string) text.Line {
		words := strings.ReplaceAll(c.words, "{g} ", generation)
		return Marked(c.mark, strings.ReplaceAll(words, "{can}", can))
	}
	stop := text.Plain(".")
	ending := stop
	if next != nil {
		ending = text.Join(text.Plain(": "), next, stop)
	}
	if first.words == second.words {
		return Summary{text.Join(say(first, "", can), ending)}
	}
	opening := text.Join(say(first, string(first.generation)+" ", can), stop)
	if strings.Contains(first.words, "{can}") {
		can = "can"
	}
	return Summary{opening, text.Join(say(second, string(second.generation)+" ", can), ending)}
}

func clauseOn(report *check.Report, verdict check.Client) clause {
	c := clause{generation: verdict.Generation, rank: 1, mark: Degraded}
	among := func(test func(sdk.Result) bool) []sdk.Client {
		return current(report.SDKs, c.generation, func(r sdk.Result) bool { return !r.LeftOut && test(r) })
	}
	working := among(sdk.Result.Works)
	others := among(func(r sdk.Result) bool { return !r.Works() })
	anonymous := among(func(r sdk.Result) bool { return r.Best().Outcome == sdk.LosesAuth && !r.Best().FallsBack() })
	switch word := Word(verdict); {
	case word == check.Fails && verdict.Tally.Unconfirmed > 0:
		return clause{generation: c.generation, rank: 3, mark: Fails, words: "No {g} SDK that could be judged {can}"}
	case word == check.Fails:
		return clause{generation: c.generation, rank: 3, mark: Fails, words: "No {g} SDK {can}"}
	case word == check.Works:
		c.rank = 0
		c.mark = Works
	case len(working) > 0 && verdict.Tally.Unconfirmed > 0:
		c.words = "Of the {g} SDKs, " + phrase.Enumerate(families(working)) + " {can}"
		return c
	case word != check.Degraded:
		c.mark = Unconfirmed
		c.words = "The {g} SDKs could not be confirmed"
		return c
	case len(working) == 0 && len(anonymous) == len(others):
		c.words = "Every {g} SDK connects, but without its authentication"
		return c
	case len(working) == 0:
		c.words = "Of the {g} SDKs, only " + phrase.Enumerate(families(anonymous)) + " can connect, " +
			"without its authentication"
		return c
	case len(anonymous) > len(working):
		c.words = "Most {g} SDKs miss its authentication"
		return c
	}
	switch {
	case len(others) >= len(working):
		c.words = "Of the {g} SDKs, only " + phrase.Enumerate(families(working)) + " {can}"
	case len(others) > 0:
		c.words = "Every {g} SDK {can}, except " + phrase.Enumerate(families(others))
	case len(working) < len(current(report.SDKs, c.generation, always)):
		c.words = "Every {g} SDK that was tried {can}"
	default:
		c.words = "Every {g} SDK {can}"
	}
	optsIn := func(r sdk.Result) bool { return r.Needs != "" && slices.Contains(working, r.Client) }
	if i := slices.IndexFunc(report.SDKs, optsIn); i >= 0 {
		once := " once " + bindingName(report.SDKs[i].Needs) + " is turned on"
		c.words = strings.Replace(c.words, "{can}", "{can}"+once, 1)
	}
	return c
}

func bindingName(binding string) string { return strings.Replace(binding, "GRPC", "gRPC", 1) }

// A Step is what the user should do next: a key in the explorer, or a command.
type Step struct{ Key, Command, Purpose string }

// Pressed words the step for the explorer, as in "press 3 to convert it".
func (s Step) Pressed() text.Line {
	return text.Join(text.Plain("press "), text.Key(s.Key), text.Plain(" "+s.Purpose)).Presses(s.Key)
}

// Typed words the step for a command's output.
func (s Step) Typed() text.Line {
	if s.Command == "" {
		return nil
	}
	return text.Join(text.Plain("run "), text.Accent("cardscope "+s.Command), text.Plain(" "+s.Purpose))
}

// These are the steps for a served card whose agent nobody has tried, and then for one that clients reach.
var (
	ProbeStep = Step{Key: "p", Command: "probe", Purpose: "to try the running agent"}
	SendStep  = Step{Key: "m", Purpose: "to send it a message"}
)

// NextStep returns the step that does most for a card: mending what it is meant for, then serving the others.
func NextStep(card *analysis.Analysis, report *check.Report) Step {
	meantToWork := false
	unserved := false
	for _, verdict := range report.Clients {
		if verdict.Verdict != check.Works {
			unserved = true
			meantToWork = meantToWork || card.Card.Layout.Addresses(verdict.Generation)
		}
	}
	switch {
	case report.Bytes != nil && report.Count(check.Error) == 0:
		return Step{Key: "2", Command: "show --bytes", Purpose: "to see them"}
	case meantToWork || unserved && report.Count(check.Error) > 0:
		return Step{Key: "4", Command: "check", Purpose: "to see why"}
	case report.Count(check.Error) > 0:
		return Step{Key: "4", Command: "check", Purpose: "to see " + phrase.Count(report.Count(check.Error), "error")}
	case unserved:
		return Step{Key: "3", Command: "convert --to dual", Purpose: "to convert it"}
	case card.Trail != nil && !Probed(report):
		return ProbeStep
	case AwaitsMessage(report):
		return SendStep
	case report.Count(check.Warning) > 0:
		return Step{
			Key:     "4",
			Command: "check",
			Purpose: "to see " + phrase.Count(report.Count(check.Warning), "warning"),
		}
	}
	return Step{Key: "5", Purpose: "to see what each one calls"}
}
