package schema

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Message is a protobuf message, indexed for reading by number and by name.
type Message struct {
	Name     string
	Role     string   // the name in the newest definition, shared by all its versions
	Fields   []*Field // by number
	JSONOnly []*Field // members of 0.3 JSON that this definition gives no number
	Reserved []int
	Tagged   bool                     // see [Root]
	Type     protoreflect.MessageType // set for those that can be a whole input

	byKey map[string]*Field
}

// A Type is what one value of a field holds.
type Type uint8

// The built-in cards use the first four types.
const (
	String Type = iota
	Bool
	Nested   // a message
	Freeform // google.protobuf.Struct: any JSON object
	Other    // numbers, enums and the like, which the protobuf library reads for us
)

// A Shape is how many values a field holds.
type Shape uint8

// Map keys are always strings; a map with other keys has the type [Other].
const (
	Single Shape = iota
	List
	Map
)

// A Field is one field of a [Message].
type Field struct {
	Parent     *Message
	Number     int // 0 for a field that only JSON has
	Name       string
	JSONName   string
	Shape      Shape
	Type       Type
	Message    *Message // set for the types Nested and Freeform
	Values     []string // of an enum, as JSON spells them, by their numbers
	Optional   bool     // an explicit default differs from "not set"
	Oneof      bool
	Deprecated bool
	Required   bool // by the proto's own marks
	// RequiredInJSON differs from Required in generation 0.3, whose JSON has a schema of its own.
	RequiredInJSON bool
	Descriptor     protoreflect.FieldDescriptor // nil for a field that only JSON has

	meaning string // the same for all fields that carry one fact; see meaningOf
}

// ByNumber returns the field with this number, or nil. A nil message has no fields.
func (m *Message) ByNumber(number int) *Field {
	if m == nil {
		return nil
	}
	for _, f := range m.Fields {
		if f.Number == number {
			return f
		}
	}
	return nil
}

// ByKey returns the field that a JSON key names, in camelCase or snake_case, or nil.
func (m *Message) ByKey(key string) *Field {
	if m == nil {
		return nil
	}
	return m.byKey[key]
}

// FullName returns the name with its message's, as in "AgentCard.url".
func (f *Field) FullName() string { return f.Parent.Name + "." + f.Name }

// TypeName returns the type in words, as in "a list of AgentInterface".
func (f *Field) TypeName() string {
	element := "string"
	switch {
	case f.Type == Other && f.Shape != Map && namedType(f.Descriptor) != nil:
		element = string(namedType(f.Descriptor).Name())
	case f.Type == Other:
		element = f.Descriptor.Kind().String()
	case f.Type == Bool:
		element = "bool"
	case f.Type == Freeform:
		element = "Struct"
	case f.Message != nil:
		element = f.Message.Name
	}
	switch {
	case f.Shape == List:
		return "a list of " + element
	case f.Shape == Map:
		return "a map of " + element
	case f.Optional:
		return "an optional " + element
	}
	return phrase.WithArticle(element)
}
