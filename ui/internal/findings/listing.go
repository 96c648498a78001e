package findings

import (
	"context"
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A listing is a report and the groups of its findings that are unfolded.
// Nothing that it points to ever changes, so a job can read it.
type listing struct {
	card     *analysis.Analysis
	report   *check.Report
	remedies Remedies
	groups   [][]*check.Finding
	unfolded map[int]bool // by the group's index
}

// A foldFunc returns the work of unfolding a group, or of folding it into one row.
type foldFunc func(group int, unfolded bool) screen.Request

// columns holds the widths of the columns that stand before a finding's message. An empty column has the width 0.
type columns struct{ rule, line, remedy int }

// measure makes each column as wide as its widest cell, plus a gap.
func (l listing) measure() (widths columns) {
	widen := func(width *int, cell text.Line) {
		if cell != nil {
			*width = max(*width, cell.Width()+1)
		}
	}
	for index, group := range l.groups {
		widen(&widths.rule, l.groupLabel(index))
		for _, finding := range group {
			widen(&widths.line, lineLabel(finding))
			widen(&widths.remedy, l.remedies.label(finding))
		}
	}
	return widths
}

// entries returns the rows, and the finding of each row up to the last finding. The verdicts follow the findings,
// because the header has the gist of them. Both results are nil if the context ends first.
func (l listing) entries(ctx context.Context, fold foldFunc) (entries []screen.Entry, rows []*check.Finding) {
	widths := l.measure()
	for index, group := range l.groups {
		entries = append(entries, l.groupEntry(index, widths, fold))
		rows = append(rows, group[0])
		if !l.unfolded[index] {
			continue
		}
		for _, finding := range group[1:] {
			if ctx.Err() != nil {
				return nil, nil
			}
			entries = append(entries, l.placeEntry(finding, widths))
			rows = append(rows, finding)
		}
	}
	if len(l.groups) == 0 {
		entries = append(entries, screen.Heading(text.Good(" ✓ Nothing to report.")))
	}
	entries = append(entries, screen.Heading(nil))
	for _, verdict := range l.report.Clients {
		entries = append(entries, verdictEntry(verdict))
	}
	return entries, rows
}

// groupLabel names a group's rule. A group of several findings adds their number, and a mark that folds on a click.
func (l listing) groupLabel(index int) text.Line {
	group := l.groups[index]
	label := ruleLabel(group[0])
	if len(group) == 1 {
		return label
	}
	count := text.Muted(fmt.Sprintf(" ×%d", len(group)))
	if l.unfolded[index] {
		return text.Join(label, text.Join(count, text.Accent(" ▾")).Presses("left"))
	}
	return text.Join(label, text.Join(count, text.Accent(" ▸")).Presses("right"))
}

// entry returns a finding's row with its cells in the columns. The label goes in the rule's column.
func (l listing) entry(label text.Line, finding *check.Finding, widths columns) screen.Entry {
	entry := Entry(l.report, l.remedies, finding)
	entry.Line = text.Join(
		label.Pad(widths.rule),
		lineLabel(finding).Pad(widths.line),
		l.remedies.label(finding).Pad(widths.remedy),
		text.Space(1),
	)
	return entry
}

// groupEntry returns the row that stands for all the findings of a group.
func (l listing) groupEntry(index int, widths columns, fold foldFunc) screen.Entry {
	group := l.groups[index]
	entry := l.entry(l.groupLabel(index), group[0], widths)
	if len(group) == 1 {
		return entry
	}
	entry.Actions = append(entry.Actions,
		screen.Bind("l right", "list every place", "every place", func() screen.Request { return fold(index, true) }),
		screen.Bind("h left", "fold the places", "", func() screen.Request { return fold(index, false) }),
	)
	return entry
}

// placeEntry returns the row for a further place of an unfolded group. Its path stands in for the message.
func (l listing) placeEntry(finding *check.Finding, widths columns) screen.Entry {
	entry := l.entry(text.Muted("    and"), finding, widths)
	entry.Prose = text.Muted(phrase.Shorten(finding.Path, longestPath))
	return entry
}
