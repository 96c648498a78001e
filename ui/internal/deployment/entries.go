package deployment

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// topic is what explain is asked about for an interface or a request.
const topic = "probing"

// knowledge is what is known about a deployment at one moment. Nothing that it points to changes.
type knowledge struct {
	source     *load.Result
	survey     *model.Survey // holds only the trail until there has been a probe
	interfaces []model.Interface
	report     *check.Report // nil until a probe has finished
	probing    bool
}

// A listing is knowledge that is ready for the screen.
type listing struct {
	knowledge
	title   text.Line
	entries []screen.Entry
}

// list makes the screen's rows. They are incomplete once the context is cancelled.
func (k knowledge) list(ctx context.Context) listing {
	waiting := "·"
	if k.probing {
		waiting = "…"
	}
	entries := []screen.Entry{
		screen.Heading(text.Strong("Declared against observed")),
		screen.Heading(text.Join(text.Space(1), columnTitles)),
	}
	for _, i := range k.interfaces {
		if ctx.Err() != nil {
			break
		}
		entries = append(entries, interfaceEntry(i, waiting))
	}
	entries = append(entries, k.findingEntries()...)
	entries = append(entries, k.trailEntries()...)
	return listing{knowledge: k, title: k.title(), entries: entries}
}

func (k knowledge) title() text.Line {
	switch {
	case k.probing:
		return text.Warn("probing…")
	case k.report == nil:
		const promise = " looks up a task that does not exist, and changes nothing"
		return text.Join(text.Plain("not probed yet: "), text.Accent("p"), text.Plain(promise))
	}
	return text.Join(text.Plain("probed: "), findings.Tally(k.report.Count), text.Muted(" (Findings lists them all)"))
}

// findingEntries lists a probe's findings on the deployment, and leaves out those on the card alone.
func (k knowledge) findingEntries() (entries []screen.Entry) {
	if k.report == nil {
		return nil
	}
	for i := range k.report.Findings {
		finding := &k.report.Findings[i]
		if group := check.Lookup(finding.Rule).Group; group == check.GroupFetching || group == check.GroupProbing {
			entries = append(entries, findings.Entry(finding, 0))
		}
	}
	return entries
}

func (k knowledge) trailEntries() []screen.Entry {
	trail := k.survey.Trail
	entries := []screen.Entry{
		screen.Heading(nil),
		screen.Heading(text.Join(text.Strong("How the card was found"), text.Muted(", from "+trail.Typed))),
	}
	for _, attempt := range trail.Attempts {
		entries = append(entries, k.attemptEntry(attemptRow(attempt, trail), attempt))
	}
	for _, lookup := range k.survey.Lookups {
		entries = append(entries, k.attemptEntry(lookupRow(lookup), lookup.Attempt))
	}
	return entries
}

func (k knowledge) attemptEntry(line text.Line, attempt *model.Attempt) screen.Entry {
	entry := screen.Entry{Line: line, Focus: screen.Focus{
		Topic:  topic,
		Detail: screen.Details(attemptDetail(attempt)...),
		Value:  func() string { return attempt.URL },
	}}
	if attempt.Card == nil {
		return entry
	}
	other := k.source.With(attempt)
	var open screen.Request = screen.Inspect{Card: other, Over: true}
	var compare screen.Request = screen.Inspect{Card: other, Older: k.source, Over: true}
	if other == k.source { // this request found the card that is open
		open = screen.Goto{Tab: screen.Fields}
		compare = compareWith(other)
	}
	entry.Enter = screen.Send(open)
	entry.Actions = []screen.Action{
		screen.Bind("=", "compare the open card with this one", "compare", screen.Send(compare)),
	}
	return entry
}

func interfaceEntry(i model.Interface, waiting string) screen.Entry {
	detail := func(whole bool) []text.Line { return interfaceDetail(i, whole) }
	entry := screen.Entry{
		Line:  interfaceRow(i, waiting),
		Enter: screen.Send(screen.ShowField(i.Path)),
		Focus: screen.Focus{Path: i.Path, Topic: topic, Detail: detail},
	}
	if i.Answers[0].Command != "" || i.Answers[1].Command != "" {
		entry.Enter = func() screen.Request {
			return screen.Read{Title: i.Binding + " " + i.Shown, Lines: detail(true)}
		}
		entry.Focus.Value = func() string { return i.Answers[0].Command + "\n" + i.Answers[1].Command }
	}
	return entry
}

func interfaceDetail(i model.Interface, whole bool) (lines []text.Line) {
	for _, answer := range i.Answers {
		if answer.Speaks == "" {
			continue
		}
		lines = append(lines, reason(i, answer))
		if whole {
			lines = append(lines, exchange(answer)...)
		}
	}
	switch {
	case lines == nil && i.Skip != "":
		return []text.Line{text.Warn("It will not be asked: " + i.Skip + ".")}
	case lines == nil || whole:
		return lines
	}
	return append(lines, text.Join(
		text.Accent("enter"), text.Muted(" shows each request and reply; "),
		text.Accent("yy"), text.Muted(" copies commands that repeat them"),
	))
}
