package decode

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
		if found != nil && !wrapper.Picks || u.limit != nil { // A log may hold cards in several forms.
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
		return u.noteMiss(err, part, taken, picked)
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
	if !startsLikeMessage(data) && !startsLikeDocument(data) { // Most long words of a log decode to noise.
		return nil, nil
	}
	u.parts++
	if u.parts > capture.MaxParts {
		u.limit = model.OverLimit("the input has more than the limit of %d encoded values", capture.MaxParts)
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
	rank := soundness(found)
	isChance := rank == damaged && label == model.Unlabelled && !found[0].Card.Evidence().IsCertain()
	if rank == unusable || isChance {
		return nil, err
	}
	return found, nil
}

// startsLikeMessage reports whether bytes start with a field that holds text or a message, perhaps in a gRPC frame.
func startsLikeMessage(data []byte) bool {
	const frameSize = 5
	if len(data) > frameSize && data[0] == 0 {
		data = data[frameSize:]
	}
	_, wireType, tagSize := protowire.ConsumeTag(data)
	if tagSize != 1 || wireType != protowire.BytesType {
		return false
	}
	value, _ := protowire.ConsumeBytes(data[tagSize:])
	isText := len(value) > 0 && utf8.Valid(value) && !bytes.ContainsFunc(value, isBinaryControl)
	return isText || startsLikeMessage(value)
}

// startsLikeDocument reports whether data starts as text does, with a brace or a key.
func startsLikeDocument(data []byte) bool {
	const sample = 1 << 10
	start := model.DecodeText(data[:min(len(data), sample)]).Content
	return strings.ContainsAny(start, "{:") && !strings.ContainsFunc(start, isBinaryControl)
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

// noteMiss takes a part that gives no card. If it is JSON that is meant as one, it returns that with its fault.
// Otherwise it keeps the best reason why the capture may turn out to hold none.
func (u *unwrapper) noteMiss(err error, part capture.Part, taken []string, picked bool) []Found {
	inside := "inside " + phrase.Enumerate(taken) + ", "
	failure, _ := errors.AsType[*model.Error](err)
	switch {
	case failure != nil && !failure.Unrelated && startsLikeJSON(string(part.Data)):
		failure.Message = inside + failure.Message
		failure.Position = model.Position{}
		if failure.Hint != "" {
			failure.Hint += " (lines count from the start of the JSON)"
		}
		return []Found{{Err: failure}}
	case part.Status >= 300:
		message := fmt.Sprintf("this HTTP reply has the status %d, and holds no Agent Card", part.Status)
		u.miss = unrelated(notACard(message, ""))
	case u.miss != nil || picked:
	case part.Cut:
		message := inside + "the capture is cut after " + phrase.Count(len(part.Data), "byte")
		u.miss = unrelated(notACard(message+", before anything can be read", "capture all of it, for example as hex"))
	default:
		u.miss = unrelated(notACard(inside+"there is no Agent Card", model.CardHint))
	}
	return nil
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
		switch token.Kind() {
		case '{':
			open = append(open[:decoder.StackDepth()-1], '}')
		case '[':
			open = append(open[:decoder.StackDepth()-1], ']')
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
	found := numbered(s.unwrapper.open(capture.Part{Data: []byte(v.Text)}, nil, false))
	for _, f := range found {
		switch {
		case f.Err != nil:
			s.add(hit{at: at, inside: f.Pointer, err: f.Err})
		case f.Card.Root.IsCard():
			s.add(hit{at: at, inside: f.Pointer, value: f.Card.Doc, unwrapped: f.Card})
		}
	}
	s.err = cmp.Or(s.err, s.unwrapper.limit)
}

// recordAround names the record of traffic that a place lies in, or returns "". Such a record is a capture.
func recordAround(at *place) (name string) {
	for ; at.parent != nil; at = at.parent {
		if at.inList || len(at.holder.Members) > maxRecordKeys {
			continue
		}
		has := func(keys ...string) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return at.holder.Get(key) != nil })
		}
		switch {
		case at.key == "entries" && at.parent.key == "log":
			return "a HAR file"
		case has("level", "severity") && has("msg", "message"), has("status", "statusCode") && has("headers"):
			name = "a log"
		}
	}
	return name
}

// maxRecordKeys tells a record from a map that has thousands of cards.
const maxRecordKeys = 100
