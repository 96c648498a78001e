package model

import "strings"

// An EditKind is what an edit does.
type EditKind string

// The kinds of edit.
const (
	EditSet    EditKind = "set"    // replaces a value, or adds one
	EditRename EditKind = "rename" // changes a key, and leaves its member in place
	EditMove   EditKind = "move"   // takes a value to another place
	EditDelete EditKind = "delete"
)

// An Edit is one change to a card. All the edits of a list refer to the card as it was before any of them.
type Edit struct {
	Kind  EditKind
	Path  string // a JSON Pointer
	To    string // the pointer that a rename or a move leads to
	Value *Value // what a set writes

	// Subject is the value at Path, and nil if the edit adds one. Unlike a path, it tells repeated keys apart.
	Subject *Value
	// Slot is where the value arrives. It is zero for a delete, and for a set that replaces a value.
	Slot Slot
}

// A Slot is a place for a member in an object or a list.
type Slot struct {
	Container *Value
	Key       string // "" in a list
	Index     int    // of the member that it goes in front of
}

// A Splice puts Text in the place of the bytes from Start to End of a text.
type Splice struct {
	Start, End int
	Text       string
}

// Spliced returns a text from an offset on, with some splices, which are in order and do not overlap.
func Spliced(text string, from int, splices ...Splice) string {
	var edited strings.Builder
	edited.Grow(len(text) - from)
	for _, splice := range splices {
		edited.WriteString(text[from:splice.Start])
		edited.WriteString(splice.Text)
		from = splice.End
	}
	edited.WriteString(text[from:])
	return edited.String()
}
