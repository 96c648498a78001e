package fields

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// The two ways to read a card.
const (
	asJSON = iota
	asProtobuf
)

// A Screen is the Fields screen.
type Screen struct {
	// Veiled hides what a side reads, until the learner has made a prediction.
	Veiled [2]bool

	study           *study.Study
	marks           *Marks
	trees           [2]*tree // by mode
	mode            int
	rows            []*row // those in sight
	cursor          screen.Cursor
	onlyDifferences bool
	settled         bool // the folds are the user's, or have been fitted to the screen
}

// New opens on the first number that changed meaning.
func New(card *study.Study, marks *Marks) *Screen {
	s := &Screen{study: card, marks: marks}
	s.ReadAs(card.Card.Wire != nil)
	s.cursor.To(slices.IndexFunc(s.rows, func(r *row) bool { return r.change != nil && r.change.Kind == schema.Reused }))
	return s
}

// Show replaces the card, and keeps the cursor and the folds.
func (s *Screen) Show(card *study.Study, marks *Marks) {
	old, at := s.tree(), s.current()
	s.study, s.marks, s.trees = card, marks, [2]*tree{}
	if _, err := s.treeFor(s.mode); err != nil {
		s.mode = asJSON
	}
	s.follow(old, at)
}

// ReadAs switches between JSON and protobuf.
func (s *Screen) ReadAs(protobuf bool) screen.Request {
	mode := asJSON
	if protobuf {
		mode = asProtobuf
	}
	old, at := s.tree(), s.current()
	if _, err := s.treeFor(mode); err != nil {
		s.follow(old, at)
		return screen.Fail("Cannot read it as protobuf", err)
	}
	s.mode = mode
	s.follow(old, at)
	return nil
}

func (s *Screen) follow(old *tree, at *row) {
	t := s.tree()
	t.copyFolds(t.root, old.root)
	twin, _ := t.twin(at)
	s.reveal(twin)
}

func (s *Screen) tree() *tree {
	t, _ := s.treeFor(s.mode) // the mode changes only once its tree exists
	return t
}

func (s *Screen) treeFor(mode int) (*tree, error) {
	if s.trees[mode] == nil {
		readings := s.study.JSON()
		if mode == asProtobuf {
			var err error
			if readings, err = s.study.Wire(s.study.Writer()); err != nil {
				return nil, err
			}
		}
		s.trees[mode] = newTree(readings)
	}
	return s.trees[mode], nil
}

// current returns the cursor's row, or the root when there are no rows.
func (s *Screen) current() *row {
	if len(s.rows) == 0 {
		return s.tree().root
	}
	return s.rows[s.cursor.At]
}

// reveal opens the way to a row and moves there, or as near as the filter allows.
func (s *Screen) reveal(target *row) {
	for r := target.parent; r != nil; r = r.parent {
		r.open = true
	}
	s.rows = s.flatten(s.rows[:0], s.tree().root)
	s.cursor.Count = len(s.rows)
	at := -1
	for r := target; r != nil && at < 0; r = r.parent {
		at = slices.Index(s.rows, r)
	}
	s.cursor.To(at)
}

func (s *Screen) flatten(rows []*row, parent *row) []*row {
	t := s.tree()
	for _, r := range t.children(parent) {
		if s.onlyDifferences && !t.differs(r) {
			continue
		}
		if rows = append(rows, r); r.open {
			rows = s.flatten(rows, r)
		}
	}
	return rows
}

// Go moves to the row nearest to a JSON Pointer.
func (s *Screen) Go(path string) {
	t, _ := s.treeFor(asJSON)
	found, _ := t.nearest(t.root, path, 0)
	twin, _ := s.tree().twin(found)
	s.onlyDifferences = false
	s.reveal(twin)
}

// Hold goes to a JSON Pointer, if one is given, and opens nothing else.
func (s *Screen) Hold(path string, onlyDifferences bool) {
	if path != "" {
		s.Go(path)
	}
	s.settled, s.onlyDifferences = true, onlyDifferences
	s.reveal(s.current())
}

// Byte returns where the cursor's row lies in the card's bytes: where it fails, if it does.
func (s *Screen) Byte() (offset int, known bool) {
	t, err := s.treeFor(asProtobuf)
	if err != nil {
		return 0, false
	}
	twin, _ := t.twin(s.current())
	for _, n := range twin.nodes() {
		if n.Worst == model.Fails {
			return worstUnder(n).Offset, true
		}
		if n.Form != model.Absent && n.Parent != nil {
			offset, known = int(n.Offset), true
		}
	}
	return offset, known
}

// Setting shows how the card is being read.
func (s *Screen) Setting() text.Line {
	return screen.Choice("read as", [2]string{"JSON", "protobuf"}, s.mode, "w")
}

// Legend explains the marks on the spine.
func (*Screen) Legend() text.Line { return legend() }

// Focus describes the cursor's row.
func (s *Screen) Focus() screen.Focus {
	r := s.current()
	if r.parent == nil { // the filter has left no row
		return screen.Focus{}
	}
	focus := screen.Focus{Path: r.path(), Topic: r.topic(), Value: func() string { return s.copied(r) }}
	if s.Veiled == [2]bool{} {
		focus.Detail = func(whole bool) []text.Line { return s.detail(r, whole) }
	}
	if v := s.written(r); v != nil {
		focus.Line = s.study.Card.Position(int(v.Origin.KeyStart)).Line
	}
	return focus
}

// topic returns what explain knows the row, or else its nearest ancestor, as.
func (r *row) topic() string {
	switch nodes := r.nodes(); {
	case r.parent == nil:
		return "AgentCard"
	case r.change != nil:
		return fmt.Sprintf("%s.%d", r.change.Message, r.change.Number)
	case len(nodes) > 0 && nodes[0].JSONOnly:
		return nodes[0].Field.FullName()
	}
	return r.parent.topic()
}
