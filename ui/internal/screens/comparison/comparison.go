// Package comparison is the Compare screen: how a card differs in meaning from an older one.
package comparison

import (
	"cmp"
	"context"

	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Screen lists the differences, the worst first.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	const nameWidth = 40
	comparison := view.Compare(s.Older.Card, s.Card.Card)
	title := text.Join(text.Strong("what changed since "), view.SourceName(s.Older.Name, nameWidth))
	t := table.Table{
		Columns:     []table.Column{{Title: text.Strong("for its clients")}, {Title: title, Share: 1}},
		DetailLines: 4,
	}
	for _, difference := range comparison.Differences {
		t.Rows = append(t.Rows, row(difference))
	}
	swap := screens.Inspect{Card: s.Older, Older: s.Card.Result}
	return screens.Sheet{
		Table:   t,
		Summary: comparison.Summary(),
		Actions: []action.Action{action.Named("Swap the old and the new card", swap)},
	}
}

// row returns the row of one difference. Its detail has the old and the new value.
func row(d compare.Difference) *table.Entry {
	const mostBytes = 100_000
	entry := &table.Entry{
		Name:    d.Path + d.Message,
		Columns: table.Texts(view.Impact(d), text.Plain(d.Message)),
		Is:      table.Traits{Wraps: true, Notable: d.Impact > compare.Compatible},
		About: table.Focus{
			Path:  d.Path,
			Topic: "impacts",
			Value: cmp.Or(d.New, d.Old).JSON,
			More:  func(context.Context) []text.Line { return append(view.Values(d, mostBytes), text.Muted(d.Path)) },
		},
	}
	if d.New == nil && d.Old != nil {
		gone := action.Tell("This is only in the old card, at " + d.Path + ".")
		entry.About.Actions = []action.Action{action.Open.Does("", gone)}
	}
	return entry
}
