package decode

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// mayBeProtoText reports whether a text starts with a field of a card, and has something that YAML would not have.
func mayBeProtoText(content string) bool {
	scanner := protoTextScanner{content: content}
	name := scanner.next()
	if !model.IsCardField(name) {
		return false
	}
	if hasProtoTextBlock(content) {
		return true
	}
	if scanner.next() != ":" {
		return false
	}
	// YAML puts a space after a colon, starts each key on a new line, and writes a list as a list.
	_, modes, _ := strings.Cut(content, "default_input_modes:")
	_, skills, _ := strings.Cut(content, "\nskills:")
	firstLine := content[scanner.at:lineEnd(content, scanner.at)]
	return strings.HasPrefix(firstLine, `"`) || strings.Contains(firstLine, `" `) ||
		strings.HasPrefix(strings.TrimLeft(modes, " "), `"`) || strings.HasPrefix(strings.TrimLeft(skills, " "), "{")
}

// hasProtoTextBlock reports whether a line opens a message of a card without a colon, as only this format does.
func hasProtoTextBlock(content string) bool {
	for _, line := range filledLines(content) {
		name, _, opens := strings.Cut(line, "{")
		if opens && model.IsCardField(strings.Trim(name, whitespace)) {
			return true
		}
	}
	return false
}

// protoTextCard reads protobuf text format under the first definition that knows all of its fields.
// The card is the JSON that this definition's generation publishes.
func (in input) protoTextCard() (*model.Card, error) {
	outline, err := outlineProtoText(in.source.Content)
	if err != nil {
		return nil, err
	}
	usual := schema.DefaultPair()
	candidates := slices.Concat(in.preferred, []*schema.Definition{usual[1], usual[0]}, schema.All())
	furthest := 0
	for i, definition := range candidates {
		if slices.Contains(candidates[:i], definition) {
			continue
		}
		message := definition.Card.Type.New().Interface()
		err := prototext.UnmarshalOptions{AllowPartial: true}.Unmarshal([]byte(in.source.Content), message)
		if err == nil {
			return in.cardOf(message, definition, outline)
		}
		furthest = max(furthest, protoTextFault(in.source.Content, err))
	}
	return nil, faultAt(in.source, furthest,
		"this looks like protobuf text format, but no definition of the card can read it past here",
		"check the field's name, type, quotes and braces, or give your own definition with --left or --right")
}

// protoTextFault returns where the library gave up. Its words change from build to build, so they are never shown.
func protoTextFault(content string, err error) (offset int) {
	var at model.Position
	_, place, _ := strings.Cut(err.Error(), "(line ")
	if _, err := fmt.Sscanf(place, "%d:%d", &at.Line, &at.Column); err != nil {
		return len(strings.TrimRight(content, whitespace))
	}
	return offsetOf(content, at)
}

// cardOf turns a message into a card by way of its bytes, so that it gets the same JSON as binary input does.
func (in input) cardOf(message proto.Message, writer *schema.Definition, outline *model.Value) (*model.Card, error) {
	data, err := proto.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(message)
	if err != nil {
		return nil, notACard("the protobuf text holds a value that protobuf cannot encode", "")
	}
	reading, err := read.Unknown(&model.Wire{Bytes: data, End: len(data)}, writer)
	if err != nil {
		return nil, err
	}
	doc, text, err := document(reading)
	if err != nil {
		return nil, err
	}
	note := "the card was read from protobuf text format, as " + writer.Name + "; paths are those of its JSON"
	return &model.Card{
		Layout: model.LayoutOf(doc),
		Doc:    doc,
		Text:   text,
		Notes:  []string{note},
		Container: &model.Container{
			Format: model.FormatProtoText,
			Cards:  1,
			Source: in.source,
			Locate: protoTextLocator(doc, outline),
		},
	}, nil
}
