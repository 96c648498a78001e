package model

// A ProblemKind says how bad a problem is. Later ones are worse; zero is none.
type ProblemKind uint8

// The kinds of problem.
const (
	Dropped ProblemKind = iota + 1 // the value is ignored
	Missing                        // a required field is not there
	Misread                        // the value is taken for another field, with no error
	Fails                          // the parser rejects the whole card
)

// String returns the kind's name in JSON output.
func (k ProblemKind) String() string {
	return [...]string{"", "dropped", "missing", "misread", "fails"}[k]
}

// A Cause is the reason for a problem.
type Cause uint8

// The causes.
const (
	Unknown   Cause = iota // the definition has no such key or number
	Repeated               // a later value replaces it
	WrongType              // a JSON type or wire type that the field cannot take
	Required               // the definition requires the field
	Reused                 // the number meant something else to the writer
	Malformed              // the bytes, or a oneof, break protobuf's rules
	NoPlace                // the other encoding cannot hold it
)

// A Problem is one thing that a definition does not read as the author meant it.
type Problem struct {
	Kind    ProblemKind
	Cause   Cause
	Path    string
	Number  int // 0 where no field number applies
	Offset  int // in the text or the bytes that were read; -1 for a value that never reached the bytes
	Message string
	Node    *Node
	Want    string // of a value with the wrong type: what the field takes, as in "a list"
}
