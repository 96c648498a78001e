package fields

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Fields screen.
type Screen struct {
	outline
	subject screen.Subject
	at      screen.Cursor

	// Until the user moves or folds anything, the folds follow from the opening outline and the room alone.
	opening  *outline
	fittedTo int // the number of rows for which the opening outline was last unfolded
}

// Show opens on the first number that changed meaning.
// For a later version of the card, it keeps the cursor and the folds.
func (s *Screen) Show(subject screen.Subject, target screen.Target) screen.Job {
	if subject == s.subject && target.Path == "" {
		return screen.Unchanged
	}
	old := s.outline
	oldCursor := s.at.At
	return func(ctx context.Context) screen.Finish {
		next := newOutline(subject.Staged(), marksOf(subject))
		if old.card == nil {
			next = next.reveal(ctx, next.tree().root)
			next.cursor = max(0, slices.IndexFunc(next.rows, (*row).reused))
		} else {
			next = next.following(ctx, old, old.row(oldCursor))
		}
		next = next.aimedAt(ctx, target)
		return screen.Local(func() {
			s.subject = subject
			s.take(next)
			if old.card == nil && target.Path == "" && target.Pose == nil {
				s.opening = &next
			}
		})
	}
}

// following returns the outline, in the state that the user left an earlier one in.
func (o outline) following(ctx context.Context, old outline, at *row) outline {
	if o.card == old.card {
		o.trees = old.trees
	}
	if o.trees[old.mode] != nil {
		o.mode = old.mode
	}
	return o.like(ctx, old, at)
}

// aimedAt returns the outline with its cursor on a target, and in the mode that the tour asks for.
func (o outline) aimedAt(ctx context.Context, target screen.Target) outline {
	if pose := target.Pose; pose != nil && pose.Protobuf {
		o = o.readAs(ctx, asProtobuf, o.row(o.cursor))
	}
	at := o.row(o.cursor)
	if target.Path != "" {
		at = o.nearest(target.Path)
		o.onlyDifferences = false
	}
	if target.Pose != nil {
		o.onlyDifferences = target.Pose.OnlyDifferences
	}
	return o.reveal(ctx, at)
}

// take puts an outline on the screen.
func (s *Screen) take(next outline) {
	s.outline = next
	s.opening = nil
	s.at.Count = len(next.rows)
	s.at.To(next.cursor)
}

// Fit unfolds as much as there is room for, until the user has made the screen their own.
func (s *Screen) Fit(size screen.Size) screen.Request {
	room := rowRoom(size)
	if s.at.At != s.cursor {
		s.opening = nil
	}
	if opening := s.opening; opening != nil && room != s.fittedTo {
		s.at = screen.Cursor{}
		s.take(opening.filling(unfoldingRoom(size)))
		s.opening = opening
		s.fittedTo = room
	}
	s.layout(s.painterFor(size), size).Fit()
	return nil
}

// unfoldingRoom returns how many rows the screen unfolds by itself.
// A tall screen keeps some lines back, for the names and values that would be cut.
func unfoldingRoom(size screen.Size) int {
	room := rowRoom(size)
	if room >= tallScreen {
		return room - room/8
	}
	return room
}

// current returns the cursor's row, or the root when there are no rows.
func (s *Screen) current() *row { return s.row(s.at.At) }

// Setting shows how the card is being read.
func (s *Screen) Setting() text.Line {
	return screen.Choice("read as", [2]string{"JSON", "protobuf"}, s.mode, "w")
}

// Legend explains the marks on the spine.
func (*Screen) Legend() text.Line { return legend() }

// Focus describes the cursor's row.
func (s *Screen) Focus() screen.Focus {
	o := s.outline
	r := s.current()
	if r.parent == nil { // the filter has left no row
		return screen.Focus{}
	}
	focus := screen.Focus{
		Path:  r.path(),
		Topic: r.topic(),
		Value: func() string { return o.copied(r) },
		Byte:  func() (int, bool) { return o.byteOf(r) },
	}
	if s.subject.Veiled == [2]bool{} {
		focus.Detail = func(whole bool) []text.Line { return o.detail(r, whole) }
	}
	if v := o.written(r); v != nil {
		focus.Line = o.card.Card.Position(int(v.Origin.KeyStart)).Line
	}
	return focus
}

// byteOf returns where a row lies in the card's bytes: where it fails, if it does.
func (o outline) byteOf(r *row) (offset int, known bool) {
	byNumber := o.trees[asProtobuf]
	if byNumber == nil {
		return 0, false
	}
	twin, _ := byNumber.twin(r)
	for _, n := range twin.nodes() {
		if n.Worst == model.Fails {
			return worstUnder(n).Offset, true
		}
		if n.Form != model.Absent && n.Parent != nil {
			offset = int(n.Offset)
			known = true
		}
	}
	return offset, known
}
