package findings

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Findings screen.
type Screen struct {
	screen.Sheet
	effect  Effect
	listing listing
	rows    []*check.Finding // the findings of the first rows; the rows after them hold the verdicts
	gain    text.Line        // what applying the safe fixes would do for the clients, or nil

	panes     map[*check.Finding]*pane // of the findings that the cursor has been on
	preparing bool                     // a job is making a pane
}

// An Effect says what the change from one card to another does for the clients.
type Effect func(before, after []sdk.Result) text.Line

// New returns an empty screen.
func New(effect Effect) *Screen { return &Screen{effect: effect} }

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
			remedies: TryFixes(subject.Card),
			groups:   Groups(report.Findings),
			unfolded: map[int]bool{},
		}
		entries, rows := next.entries(ctx, s.fold)
		gain := next.remedies.gain(s.effect)
		return screen.Local(func() {
			hadFindings := shown != nil && len(shown.Findings) > 0
			s.listing = next
			s.rows = rows
			s.panes = map[*check.Finding]*pane{}
			s.gain = gain
			s.Title = next.title()
			s.EnterHint = "the field"
			s.Set(entries)
			if !hadFindings {
				s.Select(0)
			} else if len(rows) > 0 { // A fix of the last finding must not leave the cursor on a verdict.
				s.Select(min(s.Selected(), len(rows)-1))
			}
		})
	}
}

// title counts the findings and those that have a safe fix.
func (l listing) title() text.Line {
	tally := Tally(l.report.Count)
	if l.remedies.safe == 0 {
		return tally
	}
	fixable := text.Join(text.Good(fmt.Sprintf("%d can be fixed", l.remedies.safe)), text.Accent(" (A)"))
	return text.Join(tally, text.Muted(" ─ "), fixable.Presses("A"))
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
	panes := s.panes
	job := func(ctx context.Context) screen.Finish {
		prepared := newPane(ctx, card, finding, s.effect)
		return screen.Local(func() {
			s.preparing = false
			panes[finding] = prepared
		})
	}
	return screen.Work{Job: job, Background: true, Cancelled: func() { s.preparing = false }}
}

// Actions lists the row's keys. It hides the hint for a repair that has turned out to be blocked,
// which for an unsafe repair is known only once its pane has tried it.
func (s *Screen) Actions() []screen.Action {
	actions := s.Sheet.Actions()
	prepared := s.panes[s.current()]
	if prepared == nil || !prepared.blocked || s.current().Question != nil {
		return actions
	}
	for i := range actions {
		if slices.Contains(actions[i].Keys, "a") {
			actions[i].Hint = ""
		}
	}
	return actions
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
	const roomForADiff = 13 // A row's message wraps only into lines that the detail does not need.
	room := rowRoom(size)
	if s.rows != nil {
		entries := len(s.rows) + 1 + len(s.listing.report.Clients) // the findings, a blank row and the verdicts
		room = min(room, max(entries, size.Height-2-roomForADiff))
	}
	panes := s.Panes(size, room)
	room = min(len(panes.Rows), room)
	titleWithGain := text.Join(s.Title, text.Muted(": "), s.gain)
	if s.gain != nil && titleWithGain.Width()+3 <= size.Width {
		panes.Top = text.Rule(titleWithGain, size.Width)
	}
	if prepared := s.panes[s.current()]; prepared != nil {
		panes.Detail = prepared.fit(size.Width-screen.Margins, size.Height-2-room)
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
