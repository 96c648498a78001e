package findings

import (
	"context"
	"maps"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Findings screen.
type Screen struct {
	screen.Sheet
	listing listing
}

// A listing is a report and the groups of its findings that are unfolded.
// Nothing that it points to ever changes, so a job can read it.
type listing struct {
	report   *check.Report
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
		next := listing{report: report, groups: Groups(report.Findings), unfolded: map[int]bool{}}
		entries := next.entries(ctx, s.fold)
		title := Tally(report.Count)
		return screen.Local(func() {
			s.listing = next
			s.Title = title
			s.EnterHint = "go to the field"
			s.Set(entries)
			if shown == nil && len(report.Findings) > 0 {
				s.Select(len(report.Clients) + 1)
			}
		})
	}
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
		entries := next.entries(ctx, s.fold)
		return screen.Local(func() {
			s.listing = next
			s.Set(entries)
		})
	}
	return screen.Work{Doing: "listing the findings", Job: job}
}

// entries returns the rows, or nil if the context ends first. The rows' keys call fold.
func (l listing) entries(ctx context.Context, fold func(group int, unfolded bool) screen.Request) []screen.Entry {
	var entries []screen.Entry
	for _, client := range l.report.Clients {
		entries = append(entries, verdictEntry(client))
	}
	entries = append(entries, screen.Heading(nil))
	if len(l.groups) == 0 {
		return append(entries, screen.Heading(text.Good(" Nothing to report.")))
	}
	for index, group := range l.groups {
		if ctx.Err() != nil {
			return nil
		}
		entries = append(entries, groupEntry(group, func(unfolded bool) screen.Request { return fold(index, unfolded) }))
		if !l.unfolded[index] {
			continue
		}
		for _, finding := range group[1:] {
			if ctx.Err() != nil {
				return nil
			}
			entries = append(entries, placeEntry(finding))
		}
	}
	return entries
}

// groupEntry returns the row that stands for all the findings of a group.
func groupEntry(group []*check.Finding, fold func(unfolded bool) screen.Request) screen.Entry {
	if len(group) == 1 {
		return Entry(group[0], 0)
	}
	entry := Entry(group[0], len(group))
	entry.Actions = append(entry.Actions,
		screen.Bind("l right", "list every place", "every place", func() screen.Request { return fold(true) }),
		screen.Bind("h left", "fold the places", "", func() screen.Request { return fold(false) }),
	)
	return entry
}

// placeEntry returns the row for a further place of an unfolded group.
func placeEntry(finding *check.Finding) screen.Entry {
	entry := Entry(finding, 0)
	entry.Line = text.Muted("    and " + Place(finding))
	entry.Prose = nil
	return entry
}
