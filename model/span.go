package model

// A SpanRole is what a run of bytes is to a parser.
type SpanRole uint8

// The roles.
const (
	Whole      SpanRole = iota // a field from its tag to its last byte
	Header                     // the tag and length of a nested message
	MapKey                     // the key of a map entry
	StrayTag                   // a tag inside bytes that were never a message
	StrayValue                 // the value after such a tag
	Broken                     // where the parser gives up
	Skipped                    // the rest of a message that broke
	Frame                      // gRPC framing
)

// A Span is a run of bytes and what a definition takes it for.
type Span struct {
	Node       *Node
	Start, End int32
	Body       int32 // where the content starts, after the tag and any length
	Depth      uint8
	Role       SpanRole
	Unreached  bool
}
