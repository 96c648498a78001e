package read

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A tag holds the wire type in its lowest bits, and the field number in the rest.
const (
	wireTypeBits = 3
	wireTypeMask = 1<<wireTypeBits - 1
)

// A record is one field on the wire: a tag, perhaps a length, and a value.
type record struct {
	number           protowire.Number
	wireType         protowire.Type
	start, body, end int // the offsets of the tag, of the content, and of the byte after that
}

// A wireFault is the byte at which a parser gives up, and why.
type wireFault struct {
	offset int
	reason string
}

// nextRecord reads the record at start by the rules of proto.Unmarshal. data ends where the message does.
func nextRecord(data []byte, start int) (record, *wireFault) {
	rec := record{start: start}
	fail := func(offset int, reason string) (record, *wireFault) {
		return rec, &wireFault{min(offset, len(data)-1), reason}
	}
	tag, size := protowire.ConsumeVarint(data[start:])
	if size < 0 {
		return fail(start, "a tag never ends")
	}
	number := tag >> wireTypeBits
	if number < uint64(protowire.MinValidNumber) || number > uint64(protowire.MaxValidNumber) {
		return fail(start, fmt.Sprintf("a tag names field %d, which cannot exist", number))
	}
	rec.number, rec.wireType = protowire.DecodeTag(tag)
	rec.body = start + size

	switch rec.wireType {
	case protowire.EndGroupType:
		return fail(start, "a tag ends a group that was never opened")
	case protowire.BytesType:
		length, size := protowire.ConsumeVarint(data[rec.body:])
		if size < 0 {
			return fail(rec.body, fmt.Sprintf("the length of field %d is cut short", rec.number))
		}
		if left := len(data) - rec.body - size; length > uint64(left) {
			const format = "field %d claims %d bytes, with %s left"
			return fail(rec.body, fmt.Sprintf(format, rec.number, length, phrase.Count(left, "byte")))
		}
		rec.body += size
		rec.end = rec.body + int(length)
	case protowire.VarintType, protowire.Fixed32Type, protowire.Fixed64Type, protowire.StartGroupType:
		size := protowire.ConsumeFieldValue(rec.number, rec.wireType, data[rec.body:])
		if size < 0 {
			reason := fmt.Sprintf("field %d, %s, never ends properly", rec.number, wireTypeName(rec.wireType))
			return fail(rec.body, reason)
		}
		rec.end = rec.body + size
	default:
		return fail(start, fmt.Sprintf("a tag has wire type %d, which does not exist", rec.wireType))
	}
	return rec, nil
}

func wireTypeName(wireType protowire.Type) string {
	switch wireType {
	case protowire.VarintType:
		return "a varint"
	case protowire.Fixed64Type:
		return "8 fixed bytes"
	case protowire.BytesType:
		return "length-prefixed"
	case protowire.StartGroupType:
		return "a group"
	case protowire.EndGroupType:
		return "the end of a group"
	case protowire.Fixed32Type:
		return "4 fixed bytes"
	}
	return "invalid"
}

// DescribeTag says in words what the tag at the start of data announces.
func DescribeTag(data []byte) string {
	tag, _ := protowire.ConsumeVarint(data)
	return fmt.Sprintf("field %d, %s", tag>>wireTypeBits, wireTypeName(protowire.Type(tag&wireTypeMask)))
}
