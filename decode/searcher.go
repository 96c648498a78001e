package decode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

const (
	// maxCards bounds the cards in one input, sound or broken.
	maxCards = 20_000
	// maxLayers is how often JSON may have been put into a string for the search to look inside.
	maxLayers = 4
)

// A searcher walks a document and collects what is meant as a card.
type searcher struct {
	source *model.Text
	format model.Format
	wanted *string // if set, the pointer of the only value to take
	// broken holds the errors of the values that stand for lines that could not be read.
	broken map[*model.Value]error

	strings parser // reads the JSON in strings
	hits    []hit
	err     error // a limit that was passed
}

// A hit is a value that is meant as a card.
type hit struct {
	at     *place
	value  *model.Value // nil if err is set
	err    error
	weight int // the evidence that it is a card; see [shape.weight]
}

// A place is where a value lies in the input.
type place struct {
	parent *place // nil at the top
	key    string
	index  int // among the parent's members
	inList bool
	label  label  // what the nearest key above says about the value
	layer  *layer // nil outside any string
}

// child returns the place of the member at this index of the container v.
func (at *place) child(v *model.Value, index int) *place {
	below := &place{parent: at, key: v.Members[index].Key, index: index, inList: v.Kind == model.Array, layer: at.layer}
	below.label = at.label
	if !below.inList {
		below.label = labelOf(below.key)
	}
	return below
}

// pointer returns the place as a JSON Pointer.
func (at *place) pointer() string {
	var tokens []string
	for ; at.parent != nil; at = at.parent {
		key := at.key
		if at.inList {
			key = strconv.Itoa(at.index)
		}
		tokens = append(tokens, model.JoinPath("", key))
	}
	slices.Reverse(tokens)
	return strings.Join(tokens, "")
}

// search collects the hits in a document. It fails only at a limit.
func (s *searcher) search(doc *model.Value) error {
	if s.wanted != nil {
		s.follow(doc, *s.wanted)
		return s.err
	}
	s.visit(doc, &place{})
	return s.err
}

func (s *searcher) add(h hit) {
	if len(s.hits) == maxCards {
		s.err = overLimit("the input holds more than the limit of %d cards", maxCards)
		return
	}
	s.hits = append(s.hits, h)
}

// visit searches one value of any type.
func (s *searcher) visit(v *model.Value, at *place) {
	switch {
	case s.broken[v] != nil:
		s.add(hit{at: at, err: s.broken[v]})
	case v.Kind == model.Object:
		s.visitObject(v, at)
	case v.Kind == model.Array:
		first := len(s.hits)
		s.visitMembers(v, at, false)
		s.addPeers(v, at, first)
	case v.Kind == model.String:
		s.visitString(v, at, false)
	}
}

// visitMembers searches a list or an object. If that may be a card, the fields of a card are left alone.
func (s *searcher) visitMembers(v *model.Value, at *place, mayBeCard bool) {
	for i, m := range v.Members {
		if s.err != nil {
			return
		}
		mayHoldCard := len(m.Value.Members) > 0 || startsLikeJSON(m.Value.Str()) || s.broken[m.Value] != nil
		if mayHoldCard && (!mayBeCard || fieldNamed(m.Key) == 0) {
			s.visit(m.Value, at.child(v, i))
		}
	}
}

// visitObject decides between an object and what it holds. An object that looks like a card is an envelope all the
// same if it holds, outside the fields of a card, a better card or one that its key calls a card.
func (s *searcher) visitObject(v *model.Value, at *place) {
	fields := shapeOf(v)
	own := hit{at: at, value: v, weight: fields.weight()}
	if fields.certain() {
		s.add(own)
		return
	}
	mayBeCard := fields.likely() || at.label.vouchesFor(fields)
	first := len(s.hits)
	s.visitMembers(v, at, mayBeCard)
	outweighs := func(inner hit) bool {
		return inner.weight > own.weight || inner.err != nil || inner.at.label != unlabelled
	}
	if mayBeCard && !slices.ContainsFunc(s.hits[first:], outweighs) {
		s.hits = s.hits[:first]
		s.add(own)
		return
	}
	s.addPeers(v, at, first)
}
