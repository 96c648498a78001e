package decode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/capture"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

	unwrapper unwrapper // reads the captures in strings
	strings   parser    // reads the JSON in strings
	hits      []hit
	signed    map[*model.Value]bool // the envelopes that have been looked at
	err       error                 // a limit that was passed
}

// A hit is a value that is meant as a card.
type hit struct {
	at    *place
	value *model.Value // nil if err is set
	err   error
	link  string      // the address that a catalog gives in the place of a card
	label model.Label // that it was found with
	// These are set for a card that a string holds as a capture: the card, and its pointer in there.
	unwrapped *model.Card
	inside    string
}

// A place is where a value lies in the input.
type place struct {
	parent *place // nil at the top
	key    string
	index  int // among the parent's members
	inList bool
	holder *model.Value // the list or the object that the value is a member of
	label  model.Label  // what the nearest key above says about the value
	layer  *layer       // nil outside any string
}

// child returns the place of the member at this index of the container v.
func (at *place) child(v *model.Value, index int) *place {
	below := &place{parent: at, holder: v, key: v.Members[index].Key, index: index, layer: at.layer}
	below.inList = v.Kind == model.Array
	below.label = at.label
	if !below.inList {
		below.label = model.LabelOf(below.key)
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
		s.err = model.OverLimit("the input holds more than the limit of %d cards", maxCards)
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
	case startsLikeJSON(v.Str()):
		s.visitString(v, at, false)
	case v.Kind == model.String:
		s.visitEncoded(v, at)
	}
}

// visitMembers searches a list or an object. If that may be a card, the fields of a card are left alone.
func (s *searcher) visitMembers(v *model.Value, at *place, mayBeCard bool) {
	for i, m := range v.Members {
		if s.err != nil {
			return
		}
		mayHoldCard := len(m.Value.Members) > 0 || s.broken[m.Value] != nil ||
			startsLikeJSON(m.Value.Str()) || capture.MayBeIn(m.Value.Str())
		if mayHoldCard && (!mayBeCard || !model.IsCardField(m.Key)) {
			s.visit(m.Value, at.child(v, i))
		}
	}
}

// visitObject decides between an object and what it holds. An object that looks like a card is an envelope all the
// same if it holds, outside the fields of a card, a better card or one that its key calls a card.
func (s *searcher) visitObject(v *model.Value, at *place) {
	own := hit{at: at, value: v, label: at.label}
	evidence := model.Weigh(v, at.label)
	// An envelope repeats what a catalogue shows of a card, and the default modes are not among that.
	if evidence.IsCertain() && evidence.Has("defaultInputModes") {
		s.add(own)
		return
	}
	if IsCatalog(v) {
		s.visitCatalog(v, at)
		return
	}
	first := len(s.hits)
	s.visitMembers(v, at, evidence.IsCard())
	outweighs := func(inner hit) bool {
		isBetter := model.Weigh(inner.value, inner.label).Weight() > evidence.Weight()
		return isBetter || inner.err != nil || inner.at.label != model.Unlabelled
	}
	if evidence.IsCard() && !slices.ContainsFunc(s.hits[first:], outweighs) {
		s.hits = s.hits[:first]
		s.add(own)
		return
	}
	s.addPeers(v, at, first)
}

// holdsSignature reports whether a member of an envelope may vouch for the exact content beside it.
func holdsSignature(m model.Member) bool {
	key := phrase.Fold(m.Key)
	words := []string{"signature", "attestation", "digest", "checksum", "sha256", "cardhash", "contenthash"}
	isInKey := func(word string) bool { return strings.Contains(key, word) }
	isShortName := slices.Contains([]string{"proof", "jws", "sig"}, key)
	return !m.Value.Empty() && (isShortName || slices.ContainsFunc(words, isInKey))
}

// isSigned reports whether an envelope around a place has a signature.
func (s *searcher) isSigned(at *place) bool {
	if at.parent == nil {
		return false
	}
	signed, known := s.signed[at.holder]
	if !known { // Thousands of cards may share one envelope.
		signed = slices.ContainsFunc(at.holder.Entries(), holdsSignature) || s.isSigned(at.parent)
		s.signed[at.holder] = signed
	}
	return signed
}
