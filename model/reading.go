package model

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Reading is what one definition makes of a card, by name from JSON or by
// number from bytes. A reading that fails still holds its whole tree.
type Reading struct {
	Definition *schema.Definition
	Message    *schema.Message // that Root was read as
	Root       *Node
	Problems   []*Problem // in the order of the input
	JSONOnly   []*Node    // values that clients read although the proto has no place for them

	Wire  *Wire  // nil when read from JSON
	Spans []Span // with Wire: every byte exactly once, in order
}

// Outcome returns "clean", "lossy", "misread" or "fails", after the worst problem.
func (r *Reading) Outcome() string {
	return [...]string{0: "clean", Dropped: "lossy", Missing: "lossy", Misread: "misread", Fails: "fails"}[r.Root.Worst]
}

// Failure returns the problem at which a parser gives up, or nil.
func (r *Reading) Failure() *Problem {
	if r.Root.Worst < Fails {
		return nil
	}
	for _, p := range r.Problems {
		if p.Kind == Fails {
			return p
		}
	}
	return nil
}

// A Form is the shape of a [Node].
type Form uint8

// A Record has fields, and a Table has keys that the card's author chose.
const (
	Scalar Form = iota
	Record
	List
	Table
	Absent // stands for a required field that is not there
)

// A Node is one value of a reading.
type Node struct {
	Parent   *Node
	Children []*Node
	// Field is nil where the definition knows none. The items of a list or map share their parent's.
	Field   *schema.Field
	Value   *Value // what it was read from, in JSON
	Problem *Problem
	Key     string // the JSON key as written, or a map key
	Text    string // of a scalar

	Number      int32 // on the wire
	Index       int32 // among Parent.Children
	Offset, End int32 // in the text or the bytes that were read
	Form        Form
	Kind        Kind        // of a scalar
	Worst       ProblemKind // at or under this node
	JSONOnly    bool        // clients read it from JSON, although the proto has no place for it
	Unreached   bool        // a parser has given up before it
}

// Read reports whether a client ends up holding this value.
func (n *Node) Read() bool {
	if n == nil || n.Form == Absent || n.Unreached || n.Value.Is(Null) {
		return false
	}
	return n.Problem == nil || n.Problem.Kind == Misread // a misread value is held too, with the wrong meaning
}

// Child returns the child that holds the field of this proto name, or nil.
// Of a field that is repeated, it returns the occurrence that a client keeps.
func (n *Node) Child(name string) *Node {
	if n == nil || n.Form != Record {
		return nil
	}
	var found *Node
	for _, child := range n.Children {
		if child.Field != nil && child.Field.Name == name && (found == nil || child.Read()) {
			found = child
		}
	}
	return found
}

// Path returns the JSON Pointer of the node, or of the place where it belongs.
func (n *Node) Path() string { return string(n.appendPath(make([]byte, 0, usualPath))) }

func (n *Node) appendPath(path []byte) []byte {
	if n.Value != nil || n.Parent == nil {
		return n.Value.appendPath(path)
	}
	path = append(n.Parent.appendPath(path), '/')
	switch {
	case n.Parent.Form == List:
		return strconv.AppendInt(path, int64(n.Index), 10)
	case n.Key != "" || n.Parent.Form == Table:
		return append(path, pathToken(n.Key)...)
	case n.Field != nil:
		return append(path, pathToken(n.Field.JSONName)...)
	}
	return strconv.AppendInt(path, int64(n.Number), 10)
}
