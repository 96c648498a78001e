package findings

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Findings screen.
type Screen struct {
	screen.Sheet
	effect  Effect
	listing listing
	rows    []*check.Finding // the finding of each row, or nil

	panes     map[*check.Finding]*pane // of the findings that the cursor has been on
	preparing bool                     // a job is making a pane
}

// An Effect says what the change from one card to another does for the clients.
type Effect func(before, after []sdk.Result) text.Line

// New returns an empty screen.
func New(effect Effect) *Screen { return &Screen{effect: effect} }

// A listing is a report and the groups of its findings that are unfolded.
// Nothing that it points to ever changes, so a job can read it.
type listing struct {
	card     *analysis.Analysis
	report   *check.Report
	remedies remedies
	groups   [][]*check.Finding
	unfolded map[int]bool // by the group's index
}

// Show opens on the first finding. For a later report it keeps the cursor's place.
func (s *Screen) Show(subject screen.Subject, _ screen.Target) screen.Job {
	shown := s.listing.report
	return func(ctx context.Context) screen.Finish {
		report := subject.Report()
		if report == shown {
			return screen.Send(nil)
		}
		next := listing{
			card:     subject.Card,
			report:   report,
			remedies: remediesOf(ctx, subject.Card, s.effect),
			groups:   Groups(report.Findings),
			unfolded: map[int]bool{},
		}
		entries, rows := next.entries(ctx, s.fold)
		title := Tally(report.Count)
		if safe := next.remedies.safe; safe > 0 {
			title = text.Join(title, text.Muted(" ─ "), text.Good(fmt.Sprintf("%d can be fixed", safe)), text.Accent(" (A)"))
		}
		return screen.Local(func() {
			hadFindings := shown != nil && len(shown.Findings) > 0
			s.listing = next
			s.rows = rows
			s.panes = map[*check.Finding]*pane{}
			s.Title = title
			s.EnterHint = "the field"
			s.Set(entries)
			if !hadFindings && len(report.Findings) > 0 {
				s.Select(len(report.Clients) + 1)
			}
		})
	}
}

// current returns the finding under the cursor, or nil.
func (s *Screen) current() *check.Finding {
	if s.Selected() >= len(s.rows) {
		return nil
	}
	return s.rows[s.Selected()]
}

// rowRoom leaves a little over half of the screen to the source lines, unless it is too small to show any.
func rowRoom(size screen.Size) int {
	const leastHeight = 12
	if size.Height < leastHeight {
		return size.RowRoom()
	}
	return (size.Height - 2) * 9 / 20
}

// Fit scrolls the cursor into sight, and prepares its finding's pane in the background.
// One job runs at a time, so a cursor that moves fast skips the findings on its way.
func (s *Screen) Fit(size screen.Size) screen.Request {
	s.FitRows(rowRoom(size))
	finding := s.current()
	if finding == nil || s.preparing || s.panes[finding] != nil {
		return nil
	}
	s.preparing = true
	card := s.listing.card
	remedy := s.listing.report.Remedy(*finding)
	panes := s.panes
	job := func(ctx context.Context) screen.Finish {
		prepared := newPane(ctx, card, finding, remedy, s.effect)
		return screen.Local(func() {
			s.preparing = false
			panes[finding] = prepared
		})
	}
	return screen.Work{Job: job, Background: true, Cancelled: func() { s.preparing = false }}
}

// Focus adds the source lines to the detail, once they are ready.
func (s *Screen) Focus() screen.Focus {
	focus := s.Sheet.Focus()
	if prepared := s.panes[s.current()]; prepared != nil {
		focus.Detail = prepared.whole
	}
	return focus
}

// View draws the rows, and gives the lines that they leave to the detail.
func (s *Screen) View(size screen.Size) []text.Line {
	const roomForADiff = 13 // a row's message wraps only into lines that the detail does not need
	room := rowRoom(size)
	if s.rows != nil {
		room = min(room, max(len(s.rows), size.Height-2-roomForADiff))
	}
	panes := s.Panes(size, room)
	room = min(len(panes.Rows), room)
	if gain := s.listing.remedies.gain; gain != nil {
		if title := text.Join(s.Title, text.Muted(": "), gain); title.Width()+3 <= size.Width {
			panes.Top = text.Rule(title, size.Width)
		}
	}
	if prepared := s.panes[s.current()]; prepared != nil {
		panes.Detail = prepared.fit(size.Width-2, size.Height-2-room)
	}
	return panes.Split(size, room)
}

// fold returns the work of listing a group's places, or of folding them into one row.
func (s *Screen) fold(group int, unfolded bool) screen.Request {
	old := s.listing
	if old.unfolded[group] == unfolded {
		return nil
	}
	job := func(ctx context.Context) screen.Finish {
		next := old
		next.unfolded = maps.Clone(old.unfolded)
		next.unfolded[group] = unfolded
		entries, rows := next.entries(ctx, s.fold)
		return screen.Local(func() {
			s.listing = next
			s.rows = rows
			s.Set(entries)
		})
	}
	return screen.Work{Doing: "listing the findings", Job: job}
}

// entries returns the rows and the finding of each, or nil if the context ends first. The rows' keys call fold.
func (l listing) entries(
	ctx context.Context, fold func(group int, unfolded bool) screen.Request,
) (entries []screen.Entry, rows []*check.Finding) {
	for _, client := range l.report.Clients {
		entries = append(entries, verdictEntry(client))
	}
	entries = append(entries, screen.Heading(nil))
	if len(l.groups) == 0 {
		return append(entries, screen.Heading(text.Good(" Nothing to report."))), nil
	}
	rows = make([]*check.Finding, len(entries))
	anyMarked := slices.ContainsFunc(l.report.Findings, func(f check.Finding) bool { return l.mark(&f) != nil })
	add := func(entry screen.Entry, finding *check.Finding) {
		if anyMarked {
			entry.Line = text.Join(l.mark(finding).Pad(markWidth), entry.Line)
		}
		entries = append(entries, entry)
		rows = append(rows, finding)
	}
	for index, group := range l.groups {
		if ctx.Err() != nil {
			return nil, nil
		}
		add(l.groupEntry(group, func(unfolded bool) screen.Request { return fold(index, unfolded) }), group[0])
		if !l.unfolded[index] {
			continue
		}
		for _, finding := range group[1:] {
			if ctx.Err() != nil {
				return nil, nil
			}
			add(l.placeEntry(finding), finding)
		}
	}
	return entries, rows
}

// groupEntry returns the row that stands for all the findings of a group.
func (l listing) groupEntry(group []*check.Finding, fold func(unfolded bool) screen.Request) screen.Entry {
	if len(group) == 1 {
		return Entry(l.report, group[0], 0)
	}
	entry := Entry(l.report, group[0], len(group))
	entry.Actions = append(entry.Actions,
		screen.Bind("l right", "list every place", "every place", func() screen.Request { return fold(true) }),
		screen.Bind("h left", "fold the places", "", func() screen.Request { return fold(false) }),
	)
	return entry
}

// placeEntry returns the row for a further place of an unfolded group.
func (l listing) placeEntry(finding *check.Finding) screen.Entry {
	entry := Entry(l.report, finding, 0)
	entry.Line = text.Muted("    and " + Place(finding))
	entry.Prose = nil
	return entry
}
