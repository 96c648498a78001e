// Package findings is the Findings screen: what is wrong with a card, and what fixing it would do.
package findings

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// A listing is a report, with what trying all the safe fixes has shown.
type listing struct {
	screens.Subject
	report *check.Report
	fixes  *fix.Result // nil if the card cannot be fixed at all, as protobuf cannot
	left   map[ruleAt]fix.Fix
	source func() diff.Source
}

// A ruleAt identifies a finding in different reports on the same card.
type ruleAt struct{ rule, path string }

// Screen says each thing once, the worst first. The notes that ask for no change are folded away.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	l := listing{Subject: s, report: s.Report(), left: map[ruleAt]fix.Fix{}}
	l.source = sync.OnceValue(func() diff.Source { return diff.SourceOf(s.Card.Card, s.Edited()) })
	var sheet screens.Sheet
	if fixes, err := s.Card.Fixes(); err == nil {
		l.fixes = fixes
		for _, left := range fixes.Left {
			l.left[ruleAt{left.Finding.Rule, left.Finding.Path}] = left
		}
		if len(fixes.Fixed) > 0 {
			purpose := "to fix " + phrase.Count(len(fixes.Fixed), "finding")
			sheet.Next = view.Step{Key: action.FixAll.Name(), Purpose: purpose}.Pressed()
		}
	}
	sheet.Table = table.Table{
		Columns: []table.Column{
			{Title: view.Tally(l.report.Count), Share: 1, Nests: true},
			{Title: text.Strong("line")},
			{Title: text.Strong("fix")},
		},
		DetailLines: 7,
	}
	pressing, idle := view.WithoutIdle(l.report.Findings)
	sheet.Rows = l.rows(pressing)
	if pressing == nil {
		sheet.Rows = append(sheet.Rows, table.Across(view.Works, text.Plain("Nothing needs to change.")))
	}
	for _, notice := range s.Card.Notices() {
		sheet.Rows = append(sheet.Rows, table.Across(nil, view.Notice(notice)))
	}
	if idle != nil {
		sheet.Rows = append(sheet.Rows, table.Group("idle", text.Muted(view.IdleNotes(idle)), l.rows(idle)))
	}
	return sheet
}

// rows gives the findings that say the same one row, with their places inside it.
func (l listing) rows(findings []check.Finding) (rows []table.Row) {
	for _, group := range view.Groups(findings) {
		first := group[0]
		row := l.row(first, text.Plain(view.Fault(first)))
		rows = append(rows, row)
		if len(group) == 1 {
			continue
		}
		row.Columns[0].Text = text.Join(row.Columns[0].Text, text.Muted(" In "+phrase.Count(len(group), "place")+"."))
		for _, f := range group {
			row.Rows = append(row.Rows, l.row(f, text.Muted(f.Path)))
		}
	}
	return rows
}

func (l listing) row(f *check.Finding, words text.Line) *table.Entry {
	var line text.Line
	if f.Position.Line > 0 {
		line = text.Muted(strconv.Itoa(f.Position.Line)).Right(len("line"))
	}
	remedy := l.remedy(f)
	row := &table.Entry{
		Name:    f.Rule + f.Path,
		Columns: table.Texts(words, line, remedy),
		Is:      table.Traits{Wraps: true, Notable: f.Severity > check.Note},
		About: table.Focus{
			Topic:   f.Rule,
			Value:   func() string { return cmp.Or(f.JSON, f.Fix) },
			More:    func(ctx context.Context) []text.Line { return l.detail(ctx, f) },
			Actions: screens.ForFinding(f, l.Card.Card.Layout),
		},
	}
	row.Columns[0].Label = view.Mark(f.Severity)
	if !f.Elsewhere {
		row.About.Path = f.Path
		row.About.Line = f.Position.Line
	}
	if remedy == nil && len(row.About.Actions) > 0 {
		row.About.Actions[0].Hint = "" // The key stays bound, so that pressing it says why the fix is not applied.
	}
	return row
}

// remedy says whether a finding has a safe fix, a risky one, or a question. It returns nil if the finding has none
// of them, or only a fix that would do harm.
func (l listing) remedy(f *check.Finding) text.Line {
	left, isLeft := l.left[ruleAt{f.Rule, f.Path}]
	switch {
	case l.fixes == nil || f.Elsewhere:
		return nil
	case f.Repair != nil && f.Repair.Doubt == "" && !isLeft:
		return text.Good("safe")
	case f.Repair != nil && !left.Blocked:
		return text.Warn("risky")
	case f.Question != nil:
		return text.Accent("your answer")
	}
	return nil
}

// detail says whom a finding hurts and what to do. It then tries the repair, and shows its effect and its diff.
func (l listing) detail(ctx context.Context, f *check.Finding) (lines []text.Line) {
	if hurts := view.Hurts(l.report, f); hurts != "" {
		lines = append(lines, text.Plain("It "+hurts+"."))
	}
	rule := text.Muted(strings.TrimSpace(f.Rule + " " + f.Path))
	switch {
	case f.Elsewhere:
		const elsewhere = "It is in the card that the server gives to the other generation."
		return slices.Concat(lines, view.Advice(f), []text.Line{text.Plain(elsewhere), rule})
	case f.Repair == nil || l.fixes == nil:
		return slices.Concat(lines, view.Advice(f), l.around(f), []text.Line{rule})
	}
	card := l.Card
	options := fix.Options{Trail: card.Trail, Report: card.Report()}
	result, err := fix.One(ctx, card.Card, fix.Fix{Finding: *f, Repair: f.Repair}, options)
	if err != nil {
		lines = slices.Concat(lines, view.Advice(f), []text.Line{text.Warn(view.Sentence(model.MessageOf(err)))})
		return slices.Concat(lines, l.around(f), []text.Line{rule})
	}
	lines = append(lines, text.Labelled("fix", f.Fix))
	return slices.Concat(lines, view.Preview(card.Card, result), []text.Line{rule})
}

// around returns the card's lines around a finding. One that is about the whole card has none.
func (l listing) around(f *check.Finding) []text.Line {
	const context = 1
	if f.Path == "" {
		return nil
	}
	line := f.Position.Line
	if l.source().Caption != "" {
		line = l.source().LineOf(f.Path)
	}
	return l.source().Around(line, context, context).Draw()
}
