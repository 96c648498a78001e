package deployment

import (
	"context"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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
	exchanges  []*probe.Exchange // the requests that have ended
	result     *probe.Result     // nil until a probe has finished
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
	sections := [][]screen.Entry{
		k.causeEntries(),
		k.pathEntries(),
		k.interfaceEntries(ctx),
		k.trailEntries(),
		k.requestEntries(),
	}
	var entries []screen.Entry
	for _, section := range sections {
		if entries != nil && section != nil {
			entries = append(entries, screen.Heading(nil))
		}
		entries = append(entries, section...)
	}
	return listing{knowledge: k, title: k.title(), entries: entries}
}

func (k knowledge) title() text.Line {
	switch {
	case k.probing && len(k.exchanges) == 0:
		return text.Warn("probing…")
	case k.probing:
		return text.Join(text.Warn("probing…"), text.Muted(" "+phrase.Count(len(k.exchanges), "request")+" so far"))
	case k.result == nil:
		const promise = " looks up a task that does not exist, and changes nothing"
		return text.Join(text.Plain("not probed yet: "), text.Accent("p"), text.Plain(promise))
	}
	return text.Join(text.Plain("probed: "), findings.Tally(k.result.Report.Count), text.Muted(" (Findings lists them all)"))
}

// causeEntries lists the causes. The first one has rows for its fix and for what the server said.
func (k knowledge) causeEntries() (entries []screen.Entry) {
	if k.result == nil {
		return nil
	}
	causes, _ := causesOf(k.result.Report)
	for index, group := range findings.Groups(causes) {
		entry := findings.Entry(k.result.Report, group[0], 0)
		if entry.Enter == nil {
			entry.Enter = screen.Send(screen.Read{Title: group[0].Rule, Lines: entry.Focus.Detail(true)})
		}
		entries = append(entries, entry)
		if index > 0 {
			continue
		}
		entries = append(entries, below(entry, text.Join(text.Accent("fix: "), text.Plain(group[0].Fix))))
		if group[0].Said != "" {
			entries = append(entries, below(entry, findings.Said(group[0])))
		}
	}
	return entries
}

// below returns a further row of an entry. It has the same keys, and its own words in the detail pane.
func below(entry screen.Entry, line text.Line) screen.Entry {
	entry.Line = text.Space(2)
	entry.Prose = line
	entry.Focus.Detail = screen.Details(line)
	return entry
}

// searchWidth is the width at which a row is drawn for searching, so that no address is cut.
const searchWidth = 1000

// columnsHeading returns the titles of a table's columns. They stand over the rows' text, past the cursor's cell.
func columnsHeading(titles func(width int) text.Line) screen.Entry {
	draw := func(width int) text.Line { return text.Join(text.Space(1), titles(width-1)) }
	return screen.Entry{Draw: draw, Heading: true}
}

func (k knowledge) pathEntries() []screen.Entry {
	if k.result == nil {
		return nil
	}
	table := newPathTable(k.result)
	entries := []screen.Entry{screen.Heading(pathsHeading(k.survey.Trail)), columnsHeading(table.titles)}
	for index := range k.result.Paths {
		entries = append(entries, pathEntry(table, index))
	}
	if len(k.result.NotTested) > 0 {
		entries = append(entries, screen.Heading(text.Muted(" "+notTested(k.result))))
	}
	return entries
}

func pathEntry(table pathTable, index int) screen.Entry {
	name := table.Report.SDKs[index].Client.Name
	entry := screen.Entry{
		Line:  table.row(index, searchWidth),
		Draw:  func(width int) text.Line { return table.row(index, width) },
		Enter: func() screen.Request { return screen.Read{Title: name, Lines: table.detail(index, true)} },
		Focus: screen.Focus{Topic: name, Detail: func(whole bool) []text.Line { return table.detail(index, whole) }},
	}
	var commands []string
	for _, exchange := range table.exchanges(index) {
		commands = append(commands, exchange.Command)
	}
	if commands != nil {
		entry.Focus.Value = func() string { return strings.Join(commands, "\n") }
	}
	return entry
}

func (k knowledge) interfaceEntries(ctx context.Context) []screen.Entry {
	waiting := "·"
	if k.probing {
		waiting = "…"
	}
	book := interfaceAddresses(k.survey.Trail, k.interfaces)
	entries := []screen.Entry{
		screen.Heading(text.Strong("Declared against observed")),
		screen.Heading(text.Join(text.Space(1), columnTitles)),
	}
	for _, i := range k.interfaces {
		if ctx.Err() != nil {
			break
		}
		entries = append(entries, interfaceEntry(i, waiting, book))
	}
	return entries
}

// requestEntries lists every request of a probe, the control requests included.
func (k knowledge) requestEntries() []screen.Entry {
	if len(k.exchanges) == 0 {
		return nil
	}
	entries := []screen.Entry{screen.Heading(text.Strong("Every request"))}
	for _, exchange := range k.exchanges {
		lines := exchangeLines(exchange)
		entries = append(entries, screen.Entry{
			Line:  text.Join(text.Muted(status(exchange)+" "), text.Plain(exchange.Purpose), text.Muted(" · "+exchange.URL)),
			Enter: screen.Send(screen.Read{Title: exchange.URL, Lines: lines}),
			Focus: screen.Focus{
				Topic:  topic,
				Detail: screen.Details(lines[1:]...),
				Value:  func() string { return exchange.Command },
			},
		})
	}
	return entries
}

func (k knowledge) trailEntries() []screen.Entry {
	trail := k.survey.Trail
	entries := []screen.Entry{screen.Heading(trailHeading(trail))}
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

func interfaceEntry(i model.Interface, waiting string, book addressBook) screen.Entry {
	detail := func(whole bool) []text.Line { return interfaceDetail(i, whole) }
	entry := screen.Entry{
		Line:  interfaceRow(i, waiting, book, searchWidth),
		Draw:  func(width int) text.Line { return interfaceRow(i, waiting, book, width) },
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
			lines = append(lines, answerLines(answer)...)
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
