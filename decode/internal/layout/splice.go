package layout

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// Splices turns edits into changes of the card's text, in order. It reports false if the new text alone
// would pass [model.MaxInput].
func Splices(card *model.Card, edits []model.Edit) ([]model.Splice, bool) {
	s := splicer{
		printer:  printerFor(card),
		touched:  map[*model.Value]bool{},
		removed:  map[*model.Value]bool{},
		renamed:  map[*model.Value]string{},
		replaced: map[*model.Value]*model.Value{},
		arrivals: map[gap][]model.Member{},
	}
	for _, edit := range edits {
		s.plan(edit)
	}
	s.keep(0, card.Doc.Origin.Start)
	s.edited(card.Doc)
	s.keep(card.Doc.Origin.End, card.Doc.Origin.End)
	return s.splices, s.hasRoom(0)
}

// A gap is the place in front of a container's member, or after its last.
type gap struct {
	container *model.Value
	index     int
}

// A splicer walks the source in order. It keeps some ranges and prints new text, and what lies between
// two kept ranges is a splice.
type splicer struct {
	printer
	touched  map[*model.Value]bool // the containers with an edit somewhere inside
	removed  map[*model.Value]bool
	renamed  map[*model.Value]string
	replaced map[*model.Value]*model.Value
	arrivals map[gap][]model.Member // new and moved members, by where they go

	splices []model.Splice
	kept    int32 // where the last kept range ends
	spliced int   // how much of the printed text is in splices
}

// plan records an edit, for the walk through the source to find.
func (s *splicer) plan(edit model.Edit) {
	to := gap{edit.Slot.Container, edit.Slot.Index}
	switch {
	case edit.Kind == model.EditDelete:
		s.removed[edit.Subject] = true
	case edit.Kind == model.EditRename:
		s.renamed[edit.Subject] = edit.Slot.Key
	case edit.Kind == model.EditMove:
		s.removed[edit.Subject] = true
		s.arrivals[to] = append(s.arrivals[to], model.Member{Key: edit.Slot.Key, Value: edit.Subject})
	case edit.Subject != nil:
		s.replaced[edit.Subject] = edit.Value
	default:
		s.arrivals[to] = append(s.arrivals[to], model.Member{Key: edit.Slot.Key, Value: edit.Value})
	}
	s.touch(edit.Slot.Container)
	if edit.Subject != nil {
		s.touch(edit.Subject.Origin.Parent)
	}
}

// touch marks a container, and those around it, as having an edit inside.
func (s *splicer) touch(container *model.Value) {
	for ; container != nil && !s.touched[container]; container = container.Origin.Parent {
		s.touched[container] = true
	}
}

// keep leaves a range of the source as it is. Whatever was skipped or printed since the last kept range becomes a
// splice.
func (s *splicer) keep(start, end int32) {
	if start > s.kept || len(s.out) > s.spliced {
		splice := model.Splice{Start: int(s.kept), End: int(start), Text: string(s.out[s.spliced:])}
		s.splices = append(s.splices, splice)
		s.spliced = len(s.out)
	}
	s.kept = end
}

// edited writes a value of the source with its edits.
func (s *splicer) edited(v *model.Value) {
	replacement := s.replaced[v]
	switch {
	case replacement != nil:
		s.value(replacement, s.indentAt(v.Origin.Start), s.spread(v))
	case s.touched[v]:
		s.editedContainer(v)
	default:
		s.keep(v.Origin.Start, v.Origin.End)
	}
}

// editedContainer keeps a container's brackets, and writes its remaining and new members between them.
func (s *splicer) editedContainer(v *model.Value) {
	s.keep(v.Origin.Start, v.Origin.Start+1)
	written := 0
	for i := range len(v.Members) + 1 {
		for _, m := range s.arrivals[gap{v, i}] {
			s.newMember(gap{v, i}, m, written == 0)
			written++
		}
		if i < len(v.Members) && !s.removed[v.Members[i].Value] {
			s.oldMember(gap{v, i}, written == 0)
			written++
		}
	}
	closing := v.Origin.End - 1
	if written > 0 && len(v.Members) > 0 {
		closing = v.Members[len(v.Members)-1].Value.Origin.End
	}
	s.keep(closing, v.Origin.End)
}

// oldMember writes a member that stays, with the comma and the spacing in front of it.
func (s *splicer) oldMember(at gap, first bool) {
	members := at.container.Members
	v := members[at.index].Value
	switch {
	case first:
		s.keepOpening(at.container)
	case at.index > 0:
		s.keep(members[at.index-1].Value.Origin.End, v.Origin.KeyStart)
	default: // it was the first member, and so has no comma of its own
		s.out = append(s.out, ","+s.spacingAt(at)...)
	}
	keyEnd := v.Origin.KeyStart
	if key, isRenamed := s.renamed[v]; isRenamed {
		s.out = model.AppendQuoted(s.out, key)
		keyEnd += int32(strings.LastIndexByte(s.source[v.Origin.KeyStart:v.Origin.Start], '"') + 1)
	}
	s.keep(keyEnd, v.Origin.Start)
	s.edited(v)
}

// newMember writes a member that is new in its container, spaced like its neighbours.
func (s *splicer) newMember(at gap, m model.Member, first bool) {
	spacing := s.spacingAt(at)
	if first {
		s.keepOpening(at.container)
	} else {
		s.out = append(s.out, ","+spacing...)
	}
	if at.container.Kind == model.Object {
		s.out = model.AppendQuoted(s.out, m.Key)
		s.out = append(s.out, s.colon...)
	}
	indent, onOwnLine := strings.CutPrefix(spacing, s.newline)
	if !onOwnLine {
		indent = s.indentAt(at.container.Origin.Start)
	}
	s.value(m.Value, indent, onOwnLine)
}

// keepOpening keeps the spacing between a container's bracket and its first member.
func (s *splicer) keepOpening(container *model.Value) {
	if len(container.Members) > 0 {
		s.keep(container.Origin.Start+1, container.Members[0].Value.Origin.KeyStart)
	}
}

// spacingAt returns what follows the comma in front of a new member: the same as for its neighbour.
func (s *splicer) spacingAt(at gap) string {
	members := at.container.Members
	usual := strings.TrimPrefix(s.comma, ",")
	if len(members) == 0 {
		return usual
	}
	// The second member is a better model than the first, which follows a bracket and not a comma.
	index := min(max(at.index, 1), len(members)-1)
	neighbour := members[index].Value.Origin.KeyStart
	spacing := s.spaceBefore(neighbour)
	switch {
	case strings.ContainsAny(spacing, "\r\n"):
		return s.newline + s.indentAt(neighbour)
	case len(members) > 1:
		return spacing
	}
	return usual
}
