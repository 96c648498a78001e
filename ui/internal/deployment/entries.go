package deployment

import (
	"context"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// topic is what explain is asked about for an interface or a request.
const topic = "probing"

// A snapshot is what is known about a deployment at one moment. Nothing that it points to changes.
type snapshot struct {
	source     *load.Result
	trail      *model.Trail // holds only the trail until there has been a probe
	interfaces []model.Interface
	exchanges  []*model.Exchange // the requests that have ended
	result     *probe.Result     // nil until a probe has finished
	remedies   findings.Remedies
	probing    bool
}

// A listing is a snapshot that is ready for the screen.
type listing struct {
	snapshot
	title   text.Line
	entries []screen.Entry
}

// list makes the screen's rows. They are incomplete once the context is cancelled.
func (s snapshot) list(ctx context.Context) listing {
	sections := [][]screen.Entry{
		s.causeEntries(),
		s.pathEntries(),
		s.interfaceEntries(ctx),
		s.trailEntries(),
		s.requestEntries(),
	}
	var entries []screen.Entry
	for _, section := range sections {
		if entries != nil && section != nil {
			entries = append(entries, screen.Heading(nil))
		}
		entries = append(entries, section...)
	}
	return listing{snapshot: s, title: s.title(), entries: entries}
}

// title says whether a probe is running, has finished or has not been asked for.
func (s snapshot) title() text.Line {
	switch {
	case s.probing && len(s.exchanges) == 0:
		return text.Warn("probing…")
	case s.probing:
		return text.Join(text.Warn("probing…"), text.Muted(" "+phrase.Count(len(s.exchanges), "request")+" so far"))
	case s.result == nil:
		const promise = " looks up a task that does not exist, and changes nothing"
		return text.Join(text.Plain("not probed yet: "), text.Key("p"), text.Plain(promise))
	}
	tally := findings.Tally(s.result.Report.Count)
	return text.Join(text.Plain("probed: "), tally, text.Muted(" (Findings lists them all)").Presses("4"))
}

// causeEntries gives each cause a row. The detail pane has its fix, and what the server said.
func (s snapshot) causeEntries() (entries []screen.Entry) {
	if s.result == nil {
		return nil
	}
	causes, _ := causesOf(s.result.Report)
	labelWidth := 0
	for _, group := range findings.Groups(causes) {
		entry := findings.Entry(s.result.Report, s.remedies, group[0])
		if entry.Enter == nil {
			entry.Enter = screen.Send(screen.Read{Title: group[0].Rule, Lines: entry.Focus.Detail(true)})
		}
		labelWidth = max(labelWidth, entry.Line.Width())
		entries = append(entries, entry)
	}
	for index := range entries {
		entries[index].Line = entries[index].Line.Pad(labelWidth)
	}
	return entries
}

// searchWidth is the width at which a row is drawn for searching, so that no address is cut.
const searchWidth = 1000

// columnsHeading returns the titles of a table's columns. They stand over the rows' text, past the cursor's cell.
func columnsHeading(titles func(width int) text.Line) screen.Entry {
	draw := func(width int) text.Line { return text.Join(text.Space(1), titles(width-1)) }
	return screen.Entry{Draw: draw, Heading: true}
}

// pathEntries returns the table of the clients' paths, once a probe has finished.
func (s snapshot) pathEntries() []screen.Entry {
	if s.result == nil {
		return nil
	}
	table := newPathTable(s.result)
	entries := []screen.Entry{screen.Heading(pathsHeading(s.trail)), columnsHeading(table.titles)}
	for index := range s.result.Report.SDKs {
		entries = append(entries, pathEntry(table, index))
	}
	if len(s.result.NotTested) > 0 {
		entries = append(entries, screen.Heading(text.Muted(" "+notTested(s.result))))
	}
	return entries
}

// pathEntry returns one client's row. Copying it gives the commands that repeat the client's requests.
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

// interfaceEntries sets the versions that each interface declares beside those that it answered in.
func (s snapshot) interfaceEntries(ctx context.Context) []screen.Entry {
	waiting := "·"
	if s.probing {
		waiting = "…"
	}
	addresses := interfaceShortener(s.trail, s.interfaces)
	entries := []screen.Entry{
		screen.Heading(text.Strong("Declared against observed")),
		screen.Heading(text.Join(text.Space(1), columnTitles)),
	}
	for _, i := range s.interfaces {
		if ctx.Err() != nil {
			break
		}
		entries = append(entries, interfaceEntry(i, waiting, addresses))
	}
	return entries
}

// requestEntries lists every request of a probe, the control requests included.
func (s snapshot) requestEntries() []screen.Entry {
	if len(s.exchanges) == 0 {
		return nil
	}
	entries := []screen.Entry{screen.Heading(text.Strong("Every request"))}
	const widestPurpose = 36
	purposeWidth := 0
	for _, exchange := range s.exchanges {
		purposeWidth = max(purposeWidth, min(len(exchange.Purpose), widestPurpose))
	}
	addresses := newShortener(originOf(s.trail), nil)
	for _, exchange := range s.exchanges {
		lines := exchangeLines(exchange)
		purpose := text.Plain(exchange.Purpose).Pad(purposeWidth)
		label := text.Join(text.Muted(status(exchange)+" "), purpose, text.Space(2))
		// The end of a path is often a random id, so the row is cut there and not in its middle.
		row := text.Join(label, addresses.short(exchange.URL, searchWidth))
		entries = append(entries, screen.Entry{
			Line:  text.Join(label, text.Plain(exchange.URL)),
			Draw:  func(int) text.Line { return row },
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

// trailEntries lists the requests that looked for the card.
func (s snapshot) trailEntries() []screen.Entry {
	trail := s.trail
	entries := []screen.Entry{screen.Heading(trailHeading(trail))}
	for _, attempt := range trail.Exchanges {
		if !attempt.AsksForCard() {
			continue
		}
		entries = append(entries, s.attemptEntry(attemptRow(attempt, trail), attempt))
	}
	return entries
}

// attemptEntry returns the row for a request for the card. If it got a card, its keys open and compare that card.
func (s snapshot) attemptEntry(line text.Line, attempt *model.Exchange) screen.Entry {
	entry := screen.Entry{Line: line, Focus: screen.Focus{
		Topic:  topic,
		Detail: screen.Details(attemptDetail(attempt)...),
		Value:  func() string { return attempt.URL },
	}}
	if attempt.Card == nil {
		return entry
	}
	other := s.source.With(attempt)
	var open screen.Request = screen.Inspect{Card: other, Over: true}
	var compare screen.Request = screen.Inspect{Card: other, Older: s.source, Over: true}
	if other == s.source { // this request found the card that is open
		open = screen.Goto{Tab: screen.Fields}
		compare = compareWith(other)
	}
	entry.Enter = screen.Send(open)
	entry.Actions = []screen.Action{
		screen.Bind("=", "compare the open card with this one", "compare", screen.Send(compare)),
	}
	return entry
}

// interfaceEntry returns an interface's row. The waiting mark stands in for the answers that have not come.
func interfaceEntry(i model.Interface, waiting string, addresses shortener) screen.Entry {
	detail := func(whole bool) []text.Line { return interfaceDetail(i, whole) }
	entry := screen.Entry{
		Line:  interfaceRow(i, waiting, addresses, searchWidth),
		Draw:  func(width int) text.Line { return interfaceRow(i, waiting, addresses, width) },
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

// interfaceDetail gives the reason for each of an interface's answers. The whole detail has the requests too.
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
		return []text.Line{text.Warn("A probe will not ask this interface: " + i.Skip + ".")}
	case lines == nil || whole:
		return lines
	}
	return append(lines, text.Join(
		text.Key("enter"), text.Muted(" shows each request and reply; "),
		text.Accent("yy"), text.Muted(" copies commands that repeat them"),
	))
}
