package decode

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A record is one field on the wire: a tag, perhaps a length, and a value.
type record struct {
	number           protowire.Number
	wireType         protowire.Type
	start, body, end int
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
	if tag>>3 < uint64(protowire.MinValidNumber) || tag>>3 > uint64(protowire.MaxValidNumber) {
		return fail(start, fmt.Sprintf("a tag names field %d, which cannot exist", tag>>3))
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
			return fail(rec.body, fmt.Sprintf("field %d claims %d bytes, with %s left", rec.number, length, phrase.Count(left, "byte")))
		}
		rec.body += size
		rec.end = rec.body + int(length)
	case protowire.VarintType, protowire.Fixed32Type, protowire.Fixed64Type, protowire.StartGroupType:
		size := protowire.ConsumeFieldValue(rec.number, rec.wireType, data[rec.body:])
		if size < 0 {
			return fail(rec.body, fmt.Sprintf("field %d, %s, never ends properly", rec.number, wireTypeName(rec.wireType)))
		}
		rec.end = rec.body + size
	default:
		return fail(start, fmt.Sprintf("a tag has wire type %d, which does not exist", rec.wireType))
	}
	return rec, nil
}

func wireTypeName(t protowire.Type) string {
	return [...]string{"a varint", "8 fixed bytes", "length-prefixed", "a group", "the end of a group", "4 fixed bytes", "invalid", "invalid"}[t&7]
}

// DescribeTag says in words what the tag at the start of data announces.
func DescribeTag(data []byte) string {
	tag, _ := protowire.ConsumeVarint(data)
	return fmt.Sprintf("field %d, %s", tag>>3, wireTypeName(protowire.Type(tag&7)))
}
