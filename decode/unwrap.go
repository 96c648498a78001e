package decode

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/decode/internal/capture"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// These bound the work on one input. Wrappers nest, and some make more bytes than they are given.
const (
	maxWrappers  = 8
	maxUnwrapped = 2 * model.MaxInput
)

// An unwrapper looks for cards inside the layers of a capture.
type unwrapper struct {
	preferred []*schema.Definition
	inString  bool // the capture is a string in a document
	parts     int
	unwrapped int   // the bytes of all parts so far
	limit     error // one that was passed
	miss      error // why the likeliest content is no card
}

// open returns the cards under the first wrapper that has any. The layers in taken are off already.
func (u *unwrapper) open(outer capture.Part, taken []string, picked bool) (found []Found) {
	if len(taken) == maxWrappers || u.limit != nil {
		return nil
	}
	if text := model.DecodeText(outer.Data); text.Mark != model.NoMark {
		outer.Data = []byte(text.Content)
	}
	for _, wrapper := range capture.Wrappers {
		if wrapper.ForJSON && u.inString && taken == nil {
			continue
		}
		layers := append(slices.Clone(taken), wrapper.Name)
		for _, part := range wrapper.Undo(outer.Data) {
			part.Cut = part.Cut || outer.Cut
			found = append(found, u.read(part, layers, picked || wrapper.Picks)...)
		}
		if found != nil || u.limit != nil {
			break
		}
	}
	return found
}

// read returns the cards in one part: as it is, or else under further layers.
// A part that was picked out of a longer text needs more evidence than one that is all of it.
func (u *unwrapper) read(part capture.Part, taken []string, picked bool) []Found {
	u.unwrapped += len(part.Data)
	if len(part.Data) > model.MaxInput || u.unwrapped > maxUnwrapped {
		u.limit = model.OverLimit("unpacked, the input is larger than the limit of %d MiB", model.MaxInput>>20)
	}
	u.parts++
	if u.parts > capture.MaxParts {
		u.limit = model.OverLimit("the input has more than the limit of %d encoded values", capture.MaxParts)
	}
	if u.limit != nil {
		return nil
	}
	label := model.SomeCard
	switch {
	case picked || u.inString:
		label = model.Unlabelled
	case part.Cut: // The signs of a card may lie in what is missing.
		label = model.Chosen
	}
	found, err := u.content(part.Data, label)
	if soundness(found) < sound {
		if deeper := u.open(part, taken, picked); soundness(deeper) > soundness(found) {
			return deeper
		}
	}
	if found == nil {
		u.noteMiss(err, part, taken, picked)
	}
	for _, f := range found {
		if card := f.Card; card != nil {
			card.Capture = slices.Concat(taken, card.Capture)
			// Only protobuf can end early without showing it.
			card.Cut = card.Cut || part.Cut && card.Wire != nil
		}
	}
	return found
}

// content returns the cards, or the messages, that some bytes are without any wrapper.
func (u *unwrapper) content(data []byte, label model.Label) ([]Found, error) {
	if !startsLikeMessage(data) && !looksLikeText(data) { // Most long words of a log decode to noise.
		return nil, nil
	}
	found, err := input{data: data, preferred: u.preferred}.search("")
	if closed := closedJSON(data); err != nil && closed != nil {
		if card, _ := jsonCard(model.NewText(string(closed))); card != nil {
			card.Cut = true
			found = []Found{{Card: card}}
		}
	}
	for _, f := range found {
		if f.Card != nil && f.Card.Container == nil {
			f.Card.Label = label
		}
	}
	if soundness(found) == unusable {
		return nil, err
	}
	return found, nil
}

// startsLikeMessage reports whether bytes start with a gRPC frame, or with a field that is a string or a message.
func startsLikeMessage(data []byte) bool {
	_, wireType, _ := protowire.ConsumeTag(data)
	return wireType == protowire.BytesType || bytes.HasPrefix(data, []byte{0})
}

func looksLikeText(data []byte) bool {
	const sample = 64
	start := model.DecodeText(data[:min(len(data), sample)]).Content
	return !strings.ContainsFunc(start, isBinaryControl)
}

// These rank what a search has found.
const (
	unusable = iota // nothing, or the stand-in for an input that holds neither a card nor a message
	damaged         // Protobuf reads much noise without an error, so there may be a better reading.
	sound
)

func soundness(found []Found) int {
	if len(found) == 0 {
		return unusable
	}
	switch card := found[0].Card; {
	case card == nil:
		return sound
	case !card.Evidence().IsCard() && card.Root.IsCard():
		return unusable
	case card.Cut, card.Wire != nil && len(card.Wire.Lost) > 0:
		return damaged
	}
	return sound
}

// noteMiss keeps the best reason why a capture gives no card: a fault in something that is meant as a card, or else
// the layers that were certainly there.
func (u *unwrapper) noteMiss(err error, part capture.Part, taken []string, picked bool) {
	inside := "inside " + phrase.Enumerate(taken) + ", "
	failure, _ := errors.AsType[*model.Error](err)
	earlier, _ := errors.AsType[*model.Error](u.miss)
	switch {
	case earlier != nil && !earlier.Unrelated:
	case failure != nil && !failure.Unrelated && (!picked || looksLikeText(part.Data)):
		failure.Message = inside + failure.Message
		failure.Position = model.Position{} // It counts in the part, and not in the input.
		u.miss = failure
	case part.Status > "299":
		u.miss = unrelated(notACard("this HTTP reply has the status "+part.Status+", and holds no Agent Card", ""))
	case earlier != nil || picked:
	case part.Cut:
		message := inside + "the capture is cut after " + phrase.Count(len(part.Data), "byte")
		u.miss = notACard(message+", before anything can be read", "capture all of it, for example as hex")
	default:
		u.miss = unrelated(notACard(inside+"there is no Agent Card", model.CardHint))
	}
}

// closedJSON returns JSON that ends too early with the brackets that it lacks, after its last whole value.
// It returns nil for any other data.
func closedJSON(data []byte) []byte {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(bytes.TrimSpace(data)), jsontext.AllowDuplicateNames(true))
	var open []byte // the closing bracket of each container, the outermost first
	var end, depth int
	for {
		token, err := decoder.ReadToken()
		if err != nil && (depth == 0 || !errors.Is(err, io.ErrUnexpectedEOF)) {
			return nil
		}
		if err != nil {
			slices.Reverse(open[:depth])
			return slices.Concat(bytes.TrimSpace(data)[:end], open[:depth])
		}
		if closing := map[jsontext.Kind]byte{'{': '}', '[': ']'}[token.Kind()]; closing != 0 {
			open = append(open[:decoder.StackDepth()-1], closing)
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		if isKey := container == '{' && length%2 == 1; !isKey {
			end = int(decoder.InputOffset())
			depth = decoder.StackDepth()
		}
	}
}

// numbered gives each of several cards in one capture a pointer of its own. Beside cards, messages are left out.
func numbered(found []Found) []Found {
	isMessage := func(f Found) bool { return f.Card != nil && !f.Card.Root.IsCard() }
	if cards := slices.DeleteFunc(slices.Clone(found), isMessage); len(cards) > 0 {
		found = cards
	}
	seen := map[string]bool{}
	for _, f := range found {
		seen[f.Pointer] = true
	}
	if len(seen) < len(found) {
		for i := range found {
			found[i].Pointer = "/" + strconv.Itoa(i)
		}
	}
	return found
}

// visitEncoded adds the cards that a string holds as base64 or the like, as in a HAR file or a Kubernetes Secret.
func (s *searcher) visitEncoded(v *model.Value, at *place) {
	s.unwrapper.inString = true
	found := s.unwrapper.open(capture.Part{Data: []byte(v.Text)}, nil, false)
	if i := slices.IndexFunc(found, func(f Found) bool { return f.Card != nil && f.Card.Root.IsCard() }); i >= 0 {
		s.add(hit{at: at, value: found[i].Card.Doc, unwrapped: found[i].Card})
	}
}

// isHAR reports whether a document is a browser's or a proxy's archive of requests.
func isHAR(doc *model.Value) bool {
	entries := doc.Get("log").Get("entries").Items()
	return len(entries) > 0 && entries[0].Get("response") != nil
}
