package decode

import (
	"slices"
	"sort"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// results makes a card of each hit.
func (s *searcher) results() ([]Found, error) {
	found := make([]Found, len(s.hits))
	s.signed = map[*model.Value]bool{}
	var copies parser
	pointerBytes := 0
	work := 0
	for i, h := range s.hits {
		pointer := h.at.pointer() + h.inside
		pointerBytes += len(pointer)
		if pointerBytes > model.MaxPaths {
			return nil, model.PathsTooLong()
		}
		found[i] = Found{Pointer: pointer, Err: h.err, Link: h.link}
		if h.err == nil {
			found[i].Err = limitSize(h.value)
		}
		if found[i].Err != nil {
			continue
		}
		card, err := s.extract(h, &copies)
		if err != nil {
			return nil, err
		}
		if h.unwrapped == nil {
			card.Layout = model.LayoutOf(card.Doc)
			card.Label = h.label
			card.Notes = []string{s.whereFound(h, pointer)}
		}
		if record := recordAround(h.at); record != "" {
			card.Capture = slices.Insert(card.Capture, 0, record)
		}
		card.Container.Pointer = pointer
		found[i].Card, found[i].Err = withinLimits(card)
		if len(s.hits) > 1 {
			work += Work(card)
		}
		if work > MaxWork {
			return nil, TooMuchWork()
		}
	}
	return found, nil
}

// extract returns a hit as a card. One that does not stand in the input as JSON gets a text of its own.
func (s *searcher) extract(h hit, copies *parser) (*model.Card, error) {
	container := &model.Container{Format: s.format, Cards: len(s.hits), Source: s.source, Signed: s.isSigned(h.at)}
	inString := h.at.layer
	switch {
	case h.unwrapped != nil:
		h.unwrapped.Container = container
		return h.unwrapped, nil
	case inString == nil && s.format != model.FormatYAML:
		h.value.Origin.Parent = nil
		return &model.Card{Doc: h.value, Text: s.source, Container: container}, nil
	case inString != nil && h.value.Origin.Parent == nil:
		container.Locate = inString.locate
		return &model.Card{Doc: h.value, Text: inString.text, Container: container}, nil
	}
	data := Indented(h.value)
	text := model.NewText(string(data))
	doc, err := copies.document(data, text.Content, 0)
	if err != nil {
		return nil, brokenJSON{Text: text}.explain(err)
	}
	original := h.value
	container.Locate = func(offset int) int {
		offset = originalOffset(doc, original, offset)
		if inString != nil {
			return inString.locate(offset)
		}
		return offset
	}
	return &model.Card{Doc: doc, Text: text, Container: container}, nil
}

// originalOffset turns an offset in the text of a copy into one in the text of the value that was copied.
// The start of a key, and the start and the end of a value, are exact.
func originalOffset(copied, original *model.Value, offset int) int {
	switch {
	case offset < int(copied.Origin.Start) && copied.Origin.Parent != nil:
		return int(original.Origin.KeyStart)
	case offset >= int(copied.Origin.End):
		return int(original.Origin.End)
	}
	begun := sort.Search(len(copied.Members), func(i int) bool {
		return int(copied.Members[i].Value.Origin.KeyStart) > offset
	})
	if begun == 0 {
		return int(original.Origin.Start)
	}
	return originalOffset(copied.Members[begun-1].Value, original.Members[begun-1].Value, offset)
}

// whereFound returns the note that tells the user where in the input a card stood.
func (s *searcher) whereFound(h hit, pointer string) string {
	const longestPointer = 200
	format := string(s.format)
	place := "#" + phrase.Shorten(pointer, longestPointer)
	switch {
	case pointer == "" && h.at.layer == nil:
		return "the card was read from " + format + "; clients need it as JSON"
	case pointer == "":
		return "the card was found in a string that is the whole input"
	case h.at.layer != nil:
		return "the card was found at " + place + ", in a string of this " + format + " input; paths start at the card"
	}
	return "the card was found at " + place + " in this " + format + " input; paths start at the card"
}
