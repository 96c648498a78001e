package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// binaryCard decodes protobuf. The card's document is what the definition that fits best reads from the bytes.
// Bytes that fit no card may be a message or a task.
func binaryCard(data []byte, preferred []*schema.Definition) (*model.Card, error) {
	if len(data) == 0 {
		return nil, notACard("the input is empty", "")
	}
	card := &model.Card{Wire: &model.Wire{Bytes: data, End: len(data)}}
	unframe(card)
	card.Cut = card.Cut || endsInsideField(data[card.Wire.Start:card.Wire.End])
	usual := schema.DefaultPair()
	card, err := fitted(card, slices.Concat(preferred, usual[:], schema.All()))
	if err != nil || card.Evidence().IsCertain() {
		return card, err
	}
	if traffic := trafficIn(*card.Wire); traffic != nil {
		traffic.Notes = card.Notes
		traffic.Capture = card.Capture
		return traffic, nil
	}
	return card, nil
}

// fitted completes a card that has only its bytes, by the definition that fits them best.
func fitted(card *model.Card, candidates []*schema.Definition) (*model.Card, error) {
	best, err := fit(card.Wire, candidates)
	if err != nil {
		return nil, err
	}
	card.Wire.Lost = best.Problems
	writer := card.Wire.Writer
	card.Layout = model.Layout(writer.Generation)
	ofOtherGeneration := func(d *schema.Definition) bool { return d.Generation != writer.Generation }
	if slices.ContainsFunc(card.Wire.Fits, ofOtherGeneration) {
		card.Layout = model.LayoutUnknown
	}
	card.Doc, card.Text, err = document(best)
	return card, err
}

// unframe steps over the five bytes that gRPC puts before a message, which stay in sight so that offsets are those of
// the user's dump. No message starts with 0, since that would be a tag for field 0.
func unframe(card *model.Card) {
	const frameSize = 5
	wire := card.Wire
	if len(wire.Bytes) < frameSize || wire.Bytes[0] != 0 {
		return
	}
	length := int(min(binary.BigEndian.Uint32(wire.Bytes[1:]), math.MaxInt32))
	if length == 0 || length > model.MaxInput { // It is no frame after all.
		return
	}
	left := len(wire.Bytes) - frameSize
	wire.Start = frameSize
	wire.End = frameSize + min(length, left)
	card.Capture = []string{"a gRPC frame"}
	card.Cut = length > left
	if length != left {
		card.Notes = []string{fmt.Sprintf("the gRPC frame announces %d bytes, and %d follow", length, left)}
	}
}

// endsInsideField reports whether a message has a whole field, and then one that runs past its end.
func endsInsideField(message []byte) bool {
	for rest := message; len(rest) > 0; {
		_, _, length := protowire.ConsumeField(rest)
		if length < 0 {
			return len(rest) < len(message) && errors.Is(protowire.ParseError(length), io.ErrUnexpectedEOF)
		}
		rest = rest[length:]
	}
	return false
}

// fit finds which definition wrote the bytes, records that in the wire, and returns its reading.
// Protobuf often decodes without an error under the wrong definition, so every definition is scored.
// The earlier candidate wins a tie.
func fit(wire *model.Wire, candidates []*schema.Definition) (best *model.Reading, err error) {
	least := math.MaxInt
	for i, definition := range candidates {
		if slices.Contains(candidates[:i], definition) {
			continue
		}
		reading, err := read.Unknown(wire, definition)
		if err != nil {
			return nil, err
		}
		score := misfit(reading)
		switch {
		case score < least:
			least = score
			best = reading
			wire.Writer = definition
			wire.Fits = []*schema.Definition{definition}
		case score == least:
			wire.Fits = append(wire.Fits, definition)
		}
	}
	return best, nil
}

// misfit scores a reading: 0 for bytes that its definition could have written, and more for each sign against that.
func misfit(reading *model.Reading) int {
	score := implausible(reading.Root)
	for _, p := range reading.Problems {
		switch p.Kind {
		case model.Fails:
			score += model.MaxFields // worse than dropping every field
		case model.Dropped:
			score++
		}
	}
	return score
}

// implausible counts the strings at the top of a card that do not suit their field.
func implausible(card *model.Node) (count int) {
	for _, n := range card.Children {
		if n.Field == nil || n.Kind != model.String || n.Text == "" || n.Problem != nil {
			continue
		}
		address := strings.ContainsAny(n.Text, ":/.")
		switch name := n.Field.Name; {
		case name == "url" && strings.ContainsFunc(n.Text, unicode.IsControl),
			name == "icon_url" && !address,
			name == "preferred_transport" && address:
			count++
		}
	}
	return count
}

// document writes a wire reading as the JSON that its generation publishes.
func document(reading *model.Reading) (*model.Value, *model.Text, error) {
	data, err := read.ProtoJSON(reading)
	if err != nil {
		return nil, nil, notACard("the bytes hold a value that has no JSON form", "")
	}
	if len(data) > model.MaxInput { // an escape takes six bytes for one
		return nil, nil, model.OverLimit("as JSON, the input is larger than the limit of %d MiB", model.MaxInput>>20)
	}
	doc, err := parse(model.NewText(string(data)))
	if err != nil {
		return nil, nil, err
	}
	if reading.Definition.Generation == schema.Gen03 {
		doc = inDialect03(doc)
	}
	// It is printed and parsed once more, so that the origins are offsets in the text that the user sees.
	text := model.NewText(string(Indented(doc)))
	doc, err = parse(text)
	return doc, text, err
}
