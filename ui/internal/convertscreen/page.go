package convertscreen

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A page holds everything that is costly to make for one place in a walk. It never changes once it is made.
type page struct {
	diff    []diffLine
	beside  [][2]int
	summary []text.Line // only the result's page has one
	detail  []text.Line
}

// notesByWeight is the order in which a step's notes are listed.
var notesByWeight = []convert.NoteKind{
	convert.Lost, convert.Warning, convert.Server, convert.Defaulted, convert.Mended, convert.Moved,
}

func (w walk) newPage(ctx context.Context) *page {
	m := w.migration
	p := new(page)
	switch edit := w.edit(); {
	case ctx.Err() != nil:
		return p
	case w.atResult():
		p.summary = summary(m, m.Notes(convert.Lost))
	case edit == nil:
		p.diff = diff(ctx, m.From.Card.Doc, m.Doc)
	default:
		p.diff = diff(ctx, edit.Before, edit.After)
	}
	if ctx.Err() == nil {
		p.beside = beside(p.diff)
		p.detail = w.explanation()
	}
	return p
}

// explanation returns the lines of the detail pane.
func (w walk) explanation() []text.Line {
	const (
		refused   = "This conversion cannot keep its promises, so it is refused. t, p and O choose another."
		unchanged = "There is nothing to change: the card has this layout, and needs no repair."
		toRecipe  = "enter leads on to the recipe for your server's SDK: its code and its files."
		howToSave = "s saves this one card: as JSON, or as protobuf if the name ends in .binpb."
	)
	m := w.migration
	switch edit := w.edit(); {
	case edit != nil:
		counts := shift(m, w.done()-1, w.done()) // on a small screen, the notes matter more than the clients' names
		return slices.Concat([]text.Line{why(edit.Step)}, counts[:1], notesOf(edit), counts[1:])
	case m.Refusal != nil:
		return []text.Line{text.Bad(refused)}
	case len(m.Edits) == 0 && w.atResult():
		return []text.Line{text.Good(unchanged), text.Plain(toRecipe)}
	case len(m.Edits) == 0:
		return append([]text.Line{text.Good(unchanged)}, shift(m, 0, 0)...)
	case w.atResult():
		return []text.Line{text.Plain(toRecipe), text.Plain(howToSave)}
	}
	steps := phrase.Count(len(m.Edits), "step")
	opening := text.Plain("This is the whole change. → takes it in " + steps + "; Fields and Bytes follow.")
	return append([]text.Line{opening}, shift(m, 0, len(m.Edits))...)
}

func notesOf(edit *convert.Edit) (lines []text.Line) {
	for _, kind := range notesByWeight {
		for _, note := range edit.Notes {
			if note.Kind == kind {
				lines = append(lines, Note(note))
			}
		}
	}
	return lines
}
