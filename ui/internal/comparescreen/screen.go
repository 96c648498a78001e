package comparescreen

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Compare screen. Its zero value is ready for [Screen.Show].
type Screen struct {
	screen.Sheet
	older, newer *load.Result
}

// Show compares the subject's older card with its own. The cursor keeps its place over a reload.
func (s *Screen) Show(subject screen.Subject, _ screen.Target) screen.Job {
	older := subject.Older
	newer := subject.Card.Result
	if older == nil || older == s.older && newer == s.newer {
		return screen.Unchanged
	}
	return func(ctx context.Context) screen.Finish {
		differences := compare.Cards(older.Card, newer.Card)
		title := tally(differences)
		entries := headings(older, newer)
		for _, difference := range differences {
			if ctx.Err() != nil {
				return screen.Send(nil)
			}
			entries = append(entries, differenceEntry(difference))
		}
		return screen.Local(func() {
			s.Title = title
			s.EnterHint = "go to the field"
			s.Set(entries)
			if newer == s.newer { // the user has chosen another card to compare with
				s.Select(0)
			}
			s.older = older
			s.newer = newer
		})
	}
}

// headings names the two cards, and counts the clients if those fare differently.
func headings(older, newer *load.Result) []screen.Entry {
	caption := func(age string, card *load.Result) screen.Entry {
		layout := text.Muted(" · " + string(card.Card.Layout) + " layout")
		return screen.Entry{
			Line:    text.Muted(" " + age).Pad(1 + labelWidth),
			Prose:   text.Join(text.Plain(card.Name), layout),
			Heading: true,
		}
	}
	entries := []screen.Entry{caption("old", older), caption("new", newer)}
	for _, line := range Clients(older.Card, newer.Card) {
		entries = append(entries, screen.Heading(text.Join(text.Space(1), line)))
	}
	return append(entries, screen.Heading(nil))
}

// differenceEntry returns the row of one difference. Its detail has the old and the new value.
func differenceEntry(d compare.Difference) screen.Entry {
	const mostBytesInPane = 600
	enter := screen.ShowField(d.Path)
	if d.New == nil && d.Old != nil {
		enter = screen.Say(text.Plain("this is only in the old card, at " + d.Path + "; w opens that card"))
	}
	caption := []text.Line{text.Join(text.Plain(d.Message), text.Space(2), pathOf(d))}
	inPane := slices.Concat(caption, values(d, mostBytesInPane)) // printing a big value is too slow for View
	detail := func(whole bool) []text.Line {
		if whole {
			return slices.Concat(caption, values(d, model.MaxInput))
		}
		return inPane
	}
	return screen.Entry{
		Line:  label(d),
		Prose: text.Plain(d.Message),
		Enter: screen.Send(enter),
		Focus: screen.Focus{Path: d.Path, Topic: "impacts", Value: d.New.JSON, Detail: detail},
	}
}

// Actions adds the key that turns the comparison round.
func (s *Screen) Actions() []screen.Action {
	swap := screen.Inspect{Card: s.older, Older: s.newer}
	return append(s.Sheet.Actions(), screen.Bind("w", "swap old and new", "swap", screen.Send(swap)))
}
