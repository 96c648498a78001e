package read

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A wireReader accepts and rejects what proto.Unmarshal does, and adds the
// places. Past a failure it goes on, to show what would have been read.
type wireReader struct {
	tree
	data      []byte
	text      string               // data again, for strings to share
	failed    bool                 // a parser would have given up by now
	live      map[slot]*model.Node // what a later record merges into or replaces
	records   []scope              // every message, to check its required fields at the end
	remaining int                  // fields before the limit
	tooDeep   bool
}

// A slot is a place that holds one value: a field, a oneof or a map entry.
type slot struct {
	parent *model.Node
	field  *schema.Field
	oneof  protoreflect.OneofDescriptor
	key    string
}

// A scope is the message that the reader is inside.
type scope struct {
	node    *model.Node
	message *schema.Message
	written *schema.Message // what the writer meant here, if known
	misread *model.Node     // set inside bytes that were never this message
	indent  int             // of its spans
	depth   int             // in JSON levels
}

// readWire reads the bytes under a definition. With a writer it also finds what is misread or missing.
func readWire(wire *model.Wire, definition, writer *schema.Definition, maxFields int) (*model.Reading, error) {
	r := wireReader{
		tree:      newTree(definition, wire.Root),
		data:      wire.Bytes,
		text:      string(wire.Bytes),
		live:      map[slot]*model.Node{},
		remaining: maxFields,
	}
	r.reading.Wire = wire
	top := scope{node: r.reading.Root, message: r.reading.Message}
	top.node.Offset = int32(wire.Start)
	top.node.End = int32(wire.End)
	if writer != nil {
		top.written = writer.Root(wire.Root)
	}
	r.span(top, model.Frame, nil, 0, 0, wire.Start)
	r.records = append(r.records, top)
	r.scan(top, wire.Start, wire.End, r.field)
	r.span(top, model.Frame, nil, wire.End, wire.End, len(wire.Bytes))
	switch {
	case r.tooDeep:
		return nil, model.TooDeep()
	case r.remaining < 0:
		return nil, model.OverLimit("the input holds more than the limit of %d protobuf fields", maxFields)
	}
	if writer != nil && !r.failed {
		r.requireAll()
	}
	r.finish()
	if r.paths > model.MaxPaths {
		return nil, model.PathsTooLong()
	}
	return r.reading, nil
}

// span records what the bytes from start to end are, unless there are none. Their content starts at body.
func (r *wireReader) span(in scope, role model.SpanRole, n *model.Node, start, body, end int) {
	if start < end {
		r.reading.Spans = append(r.reading.Spans, model.Span{
			Node:      n,
			Start:     int32(start),
			Body:      int32(body),
			End:       int32(end),
			Depth:     uint8(min(in.indent, math.MaxUint8)),
			Role:      role,
			Unreached: r.failed,
		})
	}
}

// scan passes each record between two offsets to read, until the bytes break or a limit is reached.
func (r *wireReader) scan(in scope, start, end int, read func(scope, record)) {
	r.tooDeep = r.tooDeep || in.depth > model.MaxDepth
	for start < end && !r.tooDeep && r.remaining >= 0 {
		r.remaining--
		rec, fault := nextRecord(r.data[:end], start)
		if fault != nil {
			rec.end = end
			field := in.message.ByNumber(int(rec.number))
			r.giveUp(in, r.node(in.node, field, rec), rec, fault)
			return
		}
		read(in, rec)
		start = rec.end
	}
}

// giveUp records that a parser fails in a record. Inside a misread field, that field is blamed, as the cause.
func (r *wireReader) giveUp(in scope, n *model.Node, rec record, fault *wireFault) {
	n.Kind = model.String
	n.Text = fault.reason
	r.span(in, model.Header, n, rec.start, fault.offset, fault.offset)
	r.span(in, model.Broken, n, fault.offset, fault.offset, fault.offset+1)

	verb := " gives up"
	blamed := n
	if r.failed {
		verb = " would also give up"
	}
	message := fmt.Sprintf("%s%s at byte %d: %s", r.name(), verb, fault.offset, fault.reason)
	if in.misread != nil {
		blamed = in.misread
		message = fmt.Sprintf("%s parses field %d as %s and%s at byte %d: %s",
			r.name(), blamed.Number, parsedAs(blamed.Field), verb, fault.offset, fault.reason)
	}
	if blamed.Problem == nil || blamed.Problem.Kind != model.Fails {
		problem := flag(blamed, model.Fails, model.Malformed, message)
		problem.Offset = fault.offset
	}
	r.failed = true
	r.span(in, model.Skipped, n, fault.offset+1, fault.offset+1, rec.end)
}

// parsedAs names what a parser takes a field's bytes for.
func parsedAs(field *schema.Field) string {
	if field.Message == nil {
		return field.TypeName()
	}
	return field.Message.Name
}

// node adds the node for a record.
func (r *wireReader) node(parent *model.Node, field *schema.Field, rec record) *model.Node {
	n := r.add(parent, field)
	n.Number = int32(rec.number)
	n.Offset = int32(rec.start)
	n.End = int32(rec.end)
	n.Unreached = r.failed
	return n
}

// occupy puts a node in its slot, and drops the one that was there.
func (r *wireReader) occupy(place slot, n *model.Node) {
	if earlier := r.live[place]; earlier != nil && !r.failed {
		message := fmt.Sprintf("%s reads %s, then overwrites it at byte %d", r.name(), earlier.Field.Name, n.Offset)
		flag(earlier, model.Dropped, model.Repeated, message)
	}
	r.live[place] = n
}

func slotOf(parent *model.Node, field *schema.Field) slot {
	if field.Oneof {
		return slot{parent: parent, oneof: field.Descriptor.ContainingOneof()}
	}
	return slot{parent: parent, field: field}
}

// field reads one record of a message.
func (r *wireReader) field(in scope, rec record) {
	field := in.message.ByNumber(int(rec.number))
	if field == nil || !takes(field, r.data, rec) {
		r.unknown(in, field, rec)
		return
	}
	n := r.nodeFor(in, field, rec)
	inner := r.enter(in, n, field)
	if field.Shape == schema.Map && field.Type != schema.Other {
		r.entry(in, inner, rec)
	} else {
		r.value(in, inner, rec)
	}
}

// nodeFor returns the node that a record's value goes into. By protobuf's rules, a record of a field that was seen
// before adds an item to a list, merges into a message, and replaces anything else.
func (r *wireReader) nodeFor(in scope, field *schema.Field, rec record) *model.Node {
	place := slotOf(in.node, field)
	n := r.live[place]
	switch {
	case field.Type == schema.Other:
		if n != nil && n.Field == field && (field.Shape != schema.Single || field.Descriptor.Message() != nil) {
			delete(r.live, place) // this record adds to the earlier one
		}
		n = r.node(in.node, field, rec)
		r.occupy(place, n)
	case field.Shape != schema.Single:
		if n == nil {
			n = r.node(in.node, field, rec)
			n.Form = model.List
			r.live[place] = n
		}
		n.End = int32(rec.end)
		n = r.node(n, field, rec)
	case n == nil || n.Field != field || field.Message == nil: // a second message merges into the first
		n = r.node(in.node, field, rec)
		r.occupy(place, n)
	}
	return n
}

// enter returns the scope inside a field, and flags the field if the writer meant something else by its number.
func (r *wireReader) enter(in scope, n *model.Node, field *schema.Field) scope {
	inner := scope{node: n, message: field.Message, misread: in.misread, indent: in.indent + 1, depth: in.depth}
	if field.Message != nil && !wrapsStructValue(field) {
		inner.depth++
	}
	switch meant := in.written.ByNumber(field.Number); {
	case meant == nil:
	case meant.Same(field):
		inner.written = meant.Message
	default:
		inner.misread = n
		if n.Problem == nil {
			message := fmt.Sprintf("%s %s field %d as %s, with no error; it was written as %s",
				r.name(), r.tense("reads", "would read"), field.Number, field.Name, meant.Name)
			flag(n, model.Misread, model.Reused, message)
		}
	}
	return inner
}

// wrapsStructValue reports whether the field holds google.protobuf.Value, which adds no JSON level.
func wrapsStructValue(field *schema.Field) bool {
	return field.Message.Name == "Value" && field.Descriptor.ParentFile().Package() == "google.protobuf"
}

// tense picks the verb for a message: past a failure, a parser only would do something.
func (r *wireReader) tense(does, would string) string {
	if r.failed {
		return would
	}
	return does
}

// value reads a record's content into the node of the inner scope.
func (r *wireReader) value(in, inner scope, rec record) {
	n := inner.node
	switch n.Field.Type {
	case schema.Nested, schema.Freeform:
		r.span(in, model.Header, n, rec.start, rec.body, rec.body)
		if n.Form != model.Record {
			n.Form = model.Record
			r.records = append(r.records, inner)
		}
		r.scan(inner, rec.body, rec.end, r.field)
		return
	case schema.String:
		text, ok := r.stringIn(in, n, rec)
		if !ok {
			return
		}
		n.Kind = model.String
		n.Text = text
	case schema.Bool:
		bit, _ := protowire.ConsumeVarint(r.data[rec.body:])
		n.Kind = model.Bool
		n.Text = strconv.FormatBool(bit != 0)
	case schema.Other:
		text, err := otherFromWire(n.Field, r.data[rec.start:rec.end])
		if err != nil {
			reason := fmt.Sprintf("field %d is not %s", n.Field.Number, n.Field.TypeName())
			r.giveUp(in, n, rec, &wireFault{offset: rec.start, reason: reason})
			return
		}
		n.Kind = model.Number
		n.Text = text
	}
	r.span(in, model.Whole, n, rec.start, rec.body, rec.end)
}

// stringIn returns a record's content as a string. It gives up, and reports false, if that is not UTF-8.
func (r *wireReader) stringIn(in scope, n *model.Node, rec record) (string, bool) {
	text := r.text[rec.body:rec.end]
	if utf8.ValidString(text) {
		return text, true
	}
	at := validPrefix(text)
	reason := fmt.Sprintf("0x%02x is not UTF-8, which the string %s must be", text[at], n.Field.Name)
	r.giveUp(in, n, rec, &wireFault{offset: rec.body + at, reason: reason})
	return "", false
}

// validPrefix returns the number of bytes at the start of a text that are UTF-8.
func validPrefix(text string) (length int) {
	for length < len(text) {
		character, size := utf8.DecodeRuneInString(text[length:])
		if character == utf8.RuneError && size == 1 {
			break
		}
		length += size
	}
	return length
}

// entry reads one entry of a map: a little message of key = 1 and value = 2.
func (r *wireReader) entry(in, inner scope, rec record) {
	n := inner.node
	n.Parent.Form = model.Table
	r.span(in, model.Header, n, rec.start, rec.body, rec.body)
	parts := scope{node: n, misread: inner.misread, indent: inner.indent, depth: in.depth}
	inner.indent++
	r.scan(parts, rec.body, rec.end, func(parts scope, part record) {
		switch {
		case part.number == 1 && part.wireType == protowire.BytesType:
			if key, ok := r.stringIn(parts, n, part); ok {
				n.Key = key
				r.span(parts, model.MapKey, n, part.start, part.body, part.end)
			}
		case part.number == 2 && part.wireType == wireTypeOf(n.Field):
			r.value(parts, inner, part)
		default:
			r.unknown(parts, nil, part)
		}
	})
	switch { // an entry without a value holds the default
	case n.Field.Message != nil:
		n.Form = model.Record
	case n.Field.Type == schema.String:
		n.Kind = model.String
	case n.Text == "":
		n.Kind = model.Bool
		n.Text = "false"
	}
	r.occupy(slot{parent: n.Parent, key: n.Key}, n)
}

// unknown drops a record. mismatched is the field of that number, if there is one and its wire type differs.
func (r *wireReader) unknown(in scope, mismatched *schema.Field, rec record) {
	n := r.node(in.node, nil, rec)
	n.Kind = model.String
	n.Text = r.text[rec.body:rec.end]
	if rec.wireType == protowire.VarintType {
		value, _ := protowire.ConsumeVarint(r.data[rec.body:])
		n.Kind = model.Number
		n.Text = strconv.FormatUint(value, 10)
	}
	if in.misread != nil {
		r.span(in, model.StrayTag, n, rec.start, rec.body, rec.body)
		r.span(in, model.StrayValue, n, rec.body, rec.body, rec.end)
		return
	}
	r.span(in, model.Whole, n, rec.start, rec.body, rec.end)

	subject := fmt.Sprintf("%s %s field %d", r.name(), r.tense("drops", "would drop"), rec.number)
	if meant := in.written.ByNumber(int(rec.number)); meant != nil {
		subject += ", written as " + meant.Name
	}
	if mismatched == nil {
		flag(n, model.Dropped, model.Unknown, subject+": it has no such number")
		return
	}
	message := fmt.Sprintf("%s: it is %s, which %s cannot be, and a mismatch is no error",
		subject, wireTypeName(rec.wireType), mismatched.Name)
	flag(n, model.Dropped, model.WrongType, message)
}

// wireTypeOf returns the wire type of a field whose type is not [schema.Other].
func wireTypeOf(field *schema.Field) protowire.Type {
	if field.Type == schema.Bool {
		return protowire.VarintType
	}
	return protowire.BytesType
}

// takes reports whether the field accepts the record's wire type.
func takes(field *schema.Field, data []byte, rec record) bool {
	switch {
	case field.Type == schema.Other:
		return otherTakes(field, data[rec.start:rec.end])
	case field.Shape == schema.Map:
		return rec.wireType == protowire.BytesType
	}
	return rec.wireType == wireTypeOf(field)
}

// requireAll flags the required fields that no record set. It runs last, because a later record may add to a message.
func (r *wireReader) requireAll() {
	for _, in := range r.records {
		for _, field := range in.message.Fields {
			// An empty map is a proper value, and leaves no trace on the wire.
			required := field.Required && field.Shape != schema.Map
			if required && in.misread == nil && r.live[slotOf(in.node, field)] == nil {
				r.missing(in.node, field, field.JSONName)
			}
		}
	}
}
