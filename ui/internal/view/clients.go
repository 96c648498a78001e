package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Clients is the table of what each client does. It gains a column when more has been tried.
type Clients struct {
	Report *check.Report
	Trail  *model.Trail // nil for a local card
	// Unfolded opens the clients that are not counted, and the requests.
	Unfolded bool
	// ForCause and ForRequest, if set, return what can be done on a row with a finding, or with a request.
	ForCause   func(*check.Finding) []action.Action
	ForRequest func(*model.Exchange) []action.Action
	// OpenReply, if set, returns the request that opens one event of a reply under a name, at a path.
	OpenReply func(name string, event *model.Card, path string) action.Request
}

// FirstFailure is the path at which the table has the first client that does not get through.
const FirstFailure = "the first failure"

// Table gives the clients with the same result one row. It opens on the first that does not get through.
func (c Clients) Table() table.Table {
	var counted, others []sdk.Result
	for _, result := range c.Report.SDKs {
		if result.Client.Current {
			counted = append(counted, result)
		} else {
			others = append(others, result)
		}
	}
	t := table.Table{
		Columns: []table.Column{
			{Title: text.Strong("clients"), Share: 1, Least: len("1.0  JS, Go, Python, .NET"), Nests: true},
			{Title: text.Strong(strings.Join(c.stages(), " "))},
			{Title: text.Strong("what happens"), Share: 3},
		},
		Rows:        c.rows(counted),
		DetailLines: 5,
	}
	// The cursor opens on a client that the card is meant for, if one of those fails.
	first := slices.IndexFunc(counted, func(r sdk.Result) bool {
		return isFailing(r) && (r.Card == nil || r.Card.Layout.Addresses(r.Client.Generation))
	})
	t.Start = max(0, slices.IndexFunc(t.Rows, func(row table.Row) bool {
		return row.Traits().Notable && (first < 0 || row.ID() == counted[first].Client.Name)
	}))
	t.Locate = func(string) []int { return []int{t.Start} }
	if len(others) > 0 {
		title := fmt.Sprintf("%d older or optional clients, which are not counted", len(others))
		t.Rows = append(t.Rows, c.group("others", title, c.rows(others)))
	}
	if c.Trail != nil {
		t.Rows = append(t.Rows, c.deploymentRows()...)
	}
	return t
}

func isFailing(r sdk.Result) bool { return r.Counted() && !r.Best().Outcome.Through() }

func (c Clients) group(name, title string, rows []table.Row) *table.Entry {
	group := table.Group(name, text.Muted(title), rows)
	group.Is.Quiet = true
	if c.Unfolded {
		group.Is.Opens = table.Always
	}
	return group
}

// rows makes one row of the clients of a generation that show the same.
func (c Clients) rows(results []sdk.Result) (rows []table.Row) {
	shows := func(r sdk.Result) string {
		return string(r.Client.Generation) + text.Join(c.marks(r), happens(r)).String()
	}
	for len(results) > 0 {
		first := shows(results[0])
		var alike, rest []sdk.Result
		for _, result := range results {
			if shows(result) == first {
				alike = append(alike, result)
			} else {
				rest = append(rest, result)
			}
		}
		rows = append(rows, c.row(alike))
		results = rest
	}
	return rows
}

func (c Clients) row(alike []sdk.Result) *table.Entry {
	r := alike[0]
	best := r.Best()
	var names []string
	for _, result := range alike {
		names = append(names, result.Client.Name)
	}
	var clients []sdk.Client
	for _, result := range alike {
		clients = append(clients, result.Client)
	}
	who := text.Plain(strings.Join(families(clients), ", "))
	switch {
	case !r.Client.Current:
		who = text.Muted(ClientNames(names))
	case len(alike) == len(current(c.Report.SDKs, r.Client.Generation, always)):
		who = text.Plain("all five")
	}
	entry := &table.Entry{
		Name:    r.Client.Name,
		Columns: table.Texts(who, c.marks(r), happens(r)),
		Is:      table.Traits{Notable: isFailing(r), Wraps: !r.Client.Current},
		About: table.Focus{
			Path:  cmp.Or(best.Path, best.Interface),
			Topic: r.Client.Name,
			Value: func() string { return cmp.Or(best.Error, r.Error, best.URL, best.Why) },
		},
	}
	entry.Columns[0].Label = text.Strong(string(r.Client.Generation))
	var cause *check.Finding
	if !best.Outcome.Through() {
		cause = c.Report.Cause(r)
	}
	entry.About.Detail = clientDetail(r, cause)
	for _, result := range alike {
		if note := result.MendNote(); note != "" {
			entry.About.Detail = append(entry.About.Detail, text.Muted(Sentence("the older "+note)))
		}
	}
	entry.About.Detail = append(entry.About.Detail, text.Muted(ClientNames(names)))
	entry.About.Detail = append(entry.About.Detail, NewerReleases(clients...)...)
	if cause != nil && cause.Elsewhere {
		entry.About.Path = ""
	}
	if cause != nil && c.ForCause != nil {
		entry.About.Actions = c.ForCause(cause)
	}
	entry.About.Actions = append(entry.About.Actions, c.exchangeActions(alike, ClientNames(names))...)
	return entry
}

// NewerReleases returns a quiet line with the releases that are newer than the profiles of some clients, if any are.
func NewerReleases(clients ...sdk.Client) []text.Line {
	var releases []string
	for _, c := range clients {
		if c.Newer.Version != "" {
			releases = append(releases, fmt.Sprintf("%s-%s (%s)", c.Family, c.Newer.Version, c.Newer.Known))
		}
	}
	if releases == nil {
		return nil
	}
	return []text.Line{text.Muted("newer, and not run: " + strings.Join(slices.Compact(releases), ", "))}
}

// stages names what has been tried.
func (c Clients) stages() []string {
	streamed := func(r sdk.Result) bool { return r.Best().Stream != nil }
	switch {
	case !Probed(c.Report):
		return []string{"card"}
	case !c.Report.Sent():
		return []string{"card", "call"}
	case !slices.ContainsFunc(c.Report.SDKs, streamed):
		return []string{"card", "call", "send"}
	}
	return []string{"card", "call", "send", "stream"}
}

func markOfAnswer(answer *sdk.Answer) text.Line {
	if answer.Sent == nil {
		return NotTried
	}
	marks := map[sdk.Hearing]text.Line{
		sdk.Hears:      Works,
		sdk.Silent:     Degraded,
		sdk.Errs:       Fails,
		sdk.MayNotHear: Unconfirmed,
	}
	return marks[answer.Hearing]
}

// markOf judges a client by the best that it can do, with any binding turned on that it needs.
func markOf(r sdk.Result) text.Line {
	outcome := r.Best().Outcome
	switch {
	case r.Works():
		return Works
	case outcome == sdk.Unconfirmed:
		return Unconfirmed
	case outcome.Reaches():
		return Degraded
	}
	return Fails
}

// marks shows how far a client gets, with each mark under the name of its stage.
func (c Clients) marks(r sdk.Result) text.Line {
	best := r.Best()
	marks := []text.Line{markOf(r)}
	switch {
	case !Probed(c.Report):
	case r.LeftOut:
		marks = append(marks, NotTried)
	case best.Send != nil:
		marks = []text.Line{Works, Works, markOfAnswer(best.Send)}
		if best.Outcome == sdk.LosesAuth || best.Outcome.Through() && !r.Works() {
			marks[0] = Degraded
		}
		if best.Stream != nil {
			marks = append(marks, text.Join(text.Space(1), markOfAnswer(best.Stream)))
		}
	case best.Stage == sdk.Call && !best.Outcome.Reaches() || best.Outcome == sdk.Unconfirmed:
		marks = []text.Line{Works, markOf(r)}
	case best.Outcome.Reaches():
		marks = append(marks, Works)
	}
	if r.LeftOut && best.Outcome == sdk.Unconfirmed {
		marks[0] = NotTried
	}
	return text.Join(text.Space(1), text.JoinWith(text.Space(len("card")), marks...))
}

// exceptionNames matches the names of exceptions at the start of an error.
var exceptionNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([…\w.]*(Error|Exception): )+…? ?`)
})

// happens says what a client calls, or else what its user reads.
func happens(r sdk.Result) text.Line {
	best := r.Best()
	var line text.Line
	switch {
	case r.LeftOut && best.Outcome != sdk.Rejects && best.Outcome != sdk.NoClient:
		return text.Muted("was not tried, because its requests are not known")
	case best.Outcome.Through() && best.FallsBack():
		line = text.Warn("falls back to speaking " + best.Version)
	case best.Outcome.Through():
		line = text.Join(text.Muted(bindingName(best.Binding)+" "), text.Plain(best.URL))
	case best.Outcome.Reaches():
		line = text.Warn(best.Why)
	case best.Error != "":
		line = text.Bad(exceptionNames().ReplaceAllString(oneLine(best.Error), ""))
	default:
		line = text.Plain(strings.TrimPrefix(best.Why, "calls "+best.URL+" and "))
	}
	if r.Needs != "" {
		return text.Join(text.Accent("once "+bindingName(r.Needs)+" is turned on: "), line)
	}
	return line
}

// oneLine turns each run of spaces and line breaks into one space. An error can quote a whole card, so it is cut.
func oneLine(message string) string {
	const longest = 2000
	return phrase.Shorten(strings.Join(strings.Fields(message), " "), longest)
}

// clientDetail explains a client's result. What matters most comes first, since a small terminal shows only that.
func clientDetail(r sdk.Result, cause *check.Finding) (lines []text.Line) {
	best := r.Best()
	if cause != nil {
		lines = append([]text.Line{text.Plain(Fault(cause))}, Advice(cause)...)
	}
	message := cmp.Or(best.Error, r.Error)
	switch {
	case message != "":
		lines = append(lines, text.Join(text.Accent("its user sees: "), text.Bad(oneLine(message))))
	case best.Outcome == sdk.Untyped:
		lines = append(lines, text.Plain("It hands the security schemes to its user as plain JSON."))
	case !best.Outcome.Through():
		lines = append(lines, text.Plain(Sentence("it "+best.Why)))
	case best.FallsBack():
		lines = append(
			lines,
			text.Plain("It connects, but not in "+string(r.Client.Generation)+", so it is not counted."),
		)
	}
	if best.Send != nil && best.Send.Hearing == sdk.Hears {
		lines = append(lines, text.Labelled("its user gets", oneLine(best.Send.Sent.Heard.Answer)))
	}
	if best.URL == "" {
		return lines
	}
	calls := best.URL + " over " + bindingName(best.Binding) + ", in protocol " + best.Version
	if best.Tenant != "" {
		calls += ", for the tenant " + phrase.Quote(best.Tenant)
	}
	return append(
		lines,
		text.Labelled("calls", calls),
		text.Labelled("authentication that it sees", best.Authentication),
	)
}
