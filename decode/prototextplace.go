package decode

import (
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A protoTextScanner splits protobuf text format into tokens. The library reads the values, but gives no places.
type protoTextScanner struct {
	content   string
	start, at int // of the last token, and after it
	fields    int // counted against the limit
}

// next returns a word, a string with its quotes or one other character, and "" at the end.
func (s *protoTextScanner) next() string {
	s.start = skipComments(s.content, s.at)
	s.at = s.start
	for s.at < len(s.content) && (isWordByte(s.content[s.at]) || strings.IndexByte("+-.", s.content[s.at]) >= 0) {
		s.at++
	}
	switch {
	case s.at > s.start || s.at == len(s.content):
	case isQuoted(s.content[s.at:]):
		s.at = quoteEnd(s.content, s.at)
	default:
		s.at++
	}
	return s.content[s.start:s.at]
}

func isQuoted(token string) bool { return startsWithAny(token, `"`, "'") }

// outlineProtoText returns the fields of a text with their places, a repeated field once for each value.
// It takes any text, and enforces the limits before the library builds anything.
func outlineProtoText(content string) (*model.Value, error) {
	scanner := protoTextScanner{content: content}
	root := &model.Value{Kind: model.Object}
	root.Origin.Start = int32(skipComments(content, 0))
	root.Origin.KeyStart = root.Origin.Start
	return root, scanner.message(root, 1)
}

// message adds fields to v until its closing bracket, or the end of the text.
func (s *protoTextScanner) message(v *model.Value, depth int) error {
	if depth > model.MaxDepth {
		return model.TooDeep()
	}
	var name string
	var nameStart int
	inList := false
	expectsValue := false
	for token := s.next(); token != "" && token != "}" && token != ">"; token = s.next() {
		opens := token == "{" || token == "<"
		switch {
		case token == "[" || token == "]":
			inList = token == "["
			expectsValue = false
		case token == ":":
			expectsValue = true
		case token == "," || token == ";":
		case opens || expectsValue || inList || isQuoted(token):
			s.fields++
			if s.fields > model.MaxFields {
				return model.OverLimit("the input holds more than the limit of %d protobuf fields", model.MaxFields)
			}
			field := &model.Value{Text: strings.Trim(token, `"'`)}
			field.Origin = model.Origin{KeyStart: int32(nameStart), Start: int32(s.start), End: int32(s.at)}
			v.Members = append(v.Members, model.Member{Key: name, Value: field})
			expectsValue = false
			if !opens {
				continue
			}
			field.Kind = model.Object
			if err := s.message(field, depth+1); err != nil {
				return err
			}
		default:
			name = token
			nameStart = s.start
		}
	}
	v.Origin.End = int32(s.at)
	return nil
}

// protoTextLocator returns a function that turns an offset in a card's JSON into one in the text it was made from.
func protoTextLocator(doc, outline *model.Value) func(offset int) int {
	placed := sync.OnceValue(func() *model.Value { return placeByOutline(doc, outline, nil) })
	return func(offset int) int { return originalOffset(doc, placed(), offset) }
}

// placeByOutline returns a tree of the same form as v, with the origins of the fields that v was made from.
// A value with no field of its name gets the place of the nearest one above it.
// If v is a list or a map, repeats holds the field once for each of its entries.
func placeByOutline(v, field *model.Value, repeats []*model.Value) *model.Value {
	placed := &model.Value{Origin: field.Origin, Members: make([]model.Member, len(v.Members))}
	if len(v.Members) == 0 {
		return placed
	}
	byName := fieldsByName(field, repeats)
	for i, m := range v.Members {
		inner := &model.Value{Origin: field.Origin}
		var innerRepeats []*model.Value
		switch {
		case v.Kind == model.Array && i < len(repeats):
			inner = repeats[i]
		case v.Kind == model.Object && len(byName[phrase.Fold(m.Key)]) > 0:
			innerRepeats = byName[phrase.Fold(m.Key)]
			inner = innerRepeats[0]
		}
		placed.Members[i].Value = placeByOutline(m.Value, inner, innerRepeats)
	}
	return placed
}

// fieldsByName returns the fields of a message by their folded names, or the values of a map by their folded keys.
func fieldsByName(field *model.Value, repeats []*model.Value) map[string][]*model.Value {
	byName := map[string][]*model.Value{}
	for _, entry := range repeats {
		key := entry.Get("key")
		value := entry.Get("value")
		if key != nil && value != nil {
			byName[phrase.Fold(key.Text)] = []*model.Value{value}
		}
	}
	if len(byName) > 0 {
		return byName
	}
	for _, m := range field.Members {
		name := phrase.Fold(m.Key)
		byName[name] = append(byName[name], m.Value)
	}
	return byName
}
