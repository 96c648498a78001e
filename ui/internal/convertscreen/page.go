package convertscreen

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A page holds everything that is costly to make for one place in a walk. It never changes once it is made.
type page struct {
	diff   []diffLine
	beside [][2]int // the diff in two columns
	// widest holds the width of the widest line with each sign, to share out the room between two columns.
	widest  map[byte]int
	summary []text.Line // only the result's page has one
	detail  []text.Line
	notes   []text.Line // what a step lost, warned of or moved; the detail has these lines too
	// detailWithoutNotes is the detail for a screen that has shown the notes below the diff.
	detailWithoutNotes []text.Line
}

// notesByWeight is the order in which a step's notes are listed.
var notesByWeight = []convert.NoteKind{
	convert.Lost, convert.Warning, convert.Server, convert.Defaulted, convert.Mended, convert.Moved,
}

// newPage makes the page at which the walk stands. The page is incomplete if the context ends first.
func (w walk) newPage(ctx context.Context) *page {
	m := w.migration
	p := new(page)
	edit := w.edit()
	switch {
	case ctx.Err() != nil:
		return p
	case w.atResult():
		p.summary = summary(m, m.Notes(convert.Lost))
	case edit == nil:
		p.diff = diff(ctx, m.From.Card.Doc, m.Doc)
	default:
		p.diff = diff(ctx, edit.Before, edit.After)
	}
	if ctx.Err() != nil {
		return p
	}
	p.beside = beside(p.diff)
	p.widest = widestLines(p.diff)
	if edit == nil {
		p.detail = w.explanation()
		return p
	}
	reason := []text.Line{why(edit.Step)}
	clients := shift(m, w.done()-1, w.done())
	p.notes = notesOf(edit)
	// On a small screen the notes matter more than the clients' names, which follow the line with their tallies.
	p.detail = slices.Concat(reason, clients[:1], p.notes, clients[1:])
	p.detailWithoutNotes = slices.Concat(reason, clients)
	return p
}

// explanation returns the detail of the overview or of the result.
func (w walk) explanation() []text.Line {
	const (
		refused   = "This conversion is refused, for the reason above. t, p and O choose another."
		noChange  = "There is nothing to change: the card has this layout, and needs no repair."
		toRecipe  = "enter leads on to the recipe for your server's SDK: its code and its files."
		howToSave = "s saves this one card: as JSON, or as protobuf if the name ends in .binpb."
	)
	m := w.migration
	switch {
	case m.Refusal != nil:
		return []text.Line{text.Bad(refused)}
	case len(m.Edits) == 0 && w.atResult():
		return []text.Line{text.Good(noChange), text.Plain(toRecipe)}
	case len(m.Edits) == 0:
		return append([]text.Line{text.Good(noChange)}, shift(m, 0, 0)...)
	case w.atResult():
		return []text.Line{text.Plain(toRecipe), text.Plain(howToSave)}
	}
	steps := phrase.Count(len(m.Edits), "step")
	opening := text.Plain("This is the whole change. → takes it in " + steps + "; Fields and Bytes follow.")
	return append([]text.Line{opening}, shift(m, 0, len(m.Edits))...)
}

// notesOf returns a step's notes, the gravest first.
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
