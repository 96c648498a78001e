package sdk

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A node is a value of the card, with its place. A converted card's values do not know their own paths.
// The methods that only read accept a nil node, which stands for a missing value.
type node struct {
	*model.Value
	parent   *node
	key      string
	index    int    // among the members of the parent
	replaced bool   // a later member has the same key
	members  []node // see children
	pointer  string // see path

	// These are set by [node.matchTo].
	matchedTo *shape
	field     *field   // in the shape that the parent is matched to
	spelling  spelling // of key, as the name of field
}

// children returns the members of an object or the items of a list. It makes them when they are first needed.
func (n *node) children() []node {
	if n == nil {
		return nil
	}
	if len(n.members) < len(n.Members) {
		n.makeChildren()
	}
	return n.members
}

func (n *node) makeChildren() {
	n.members = make([]node, len(n.Members))
	for i, m := range n.Members {
		n.members[i] = node{Value: m.Value, parent: n, key: m.Key, index: i}
	}
	later := make(map[string]bool, len(n.Entries()))
	for i, m := range slices.Backward(n.Entries()) {
		n.members[i].replaced = later[m.Key]
		later[m.Key] = true
	}
}

// each yields the members of an object or the items of a list.
func (n *node) each(yield func(*node) bool) {
	children := n.children()
	for i := range children {
		if !yield(&children[i]) {
			return
		}
	}
}

// matchTo sets the field and the spelling of each child.
func (n *node) matchTo(record *shape) {
	if n.matchedTo == record {
		return
	}
	n.matchedTo = record
	for child := range n.each {
		child.field, child.spelling = record.match(child.key)
	}
}

func (n *node) is(kind model.Kind) bool { return n != nil && n.Kind == kind }

// set reports whether the value exists and is not null.
func (n *node) set() bool { return n != nil && n.Kind != model.Null }

// scalar returns the text of a string, a number or a boolean, and "" for anything else.
func (n *node) scalar() string {
	if !n.set() {
		return ""
	}
	return n.Text
}

// isItem reports whether the node stands in a list.
func (n *node) isItem() bool { return n.parent.is(model.Array) }

// isTableKey reports whether the author chose the node's key, as in "securitySchemes" or a requirement of 0.3.
func (n *node) isTableKey() bool {
	holder := n.parent
	if holder.isItem() {
		holder = holder.parent
		return holder.field != nil && holder.field.key == "security"
	}
	return holder.field != nil && holder.field.shape.kind == aTable
}

// name returns the node's key or, in a list, its index.
func (n *node) name() string {
	if n.isItem() {
		return strconv.Itoa(n.index)
	}
	return n.key
}

// path returns the node's JSON Pointer.
func (n *node) path() string {
	if n.pointer == "" && n.parent != nil {
		n.pointer = model.JoinPath(n.parent.path(), n.name())
	}
	return n.pointer
}

// pathOf returns the JSON Pointer of a member or, if that is missing, of the place where its key belongs.
func (n *node) pathOf(member *node, key string) string {
	if member != nil {
		return member.path()
	}
	return n.path() + "/" + key
}

// lineage returns the nodes from a member of the card down to n.
func (n *node) lineage() []*node {
	if n.parent == nil {
		return make([]*node, 0, 8)
	}
	return append(n.parent.lineage(), n)
}

// get returns the member that has exactly this key. Of repeated keys the last counts.
func (n *node) get(key string) *node {
	if !n.is(model.Object) {
		return nil
	}
	for i := len(n.Members) - 1; i >= 0; i-- {
		if n.Members[i].Key == key {
			return &n.children()[i]
		}
	}
	return nil
}

// find returns the member that a parser with this tolerance takes for a key.
func (n *node) find(key string, tolerated spelling) *node {
	if !n.is(model.Object) {
		return nil
	}
	if tolerated == anyCase {
		return n.findAsGo(key)
	}
	found := n.get(key)
	if tolerated == exact || found.set() {
		return found
	}
	// A key in snake_case counts if the exact key is missing, or if that is null and comes earlier.
	for i, m := range n.Members {
		if isSnakeCaseOf(m.Key, key) && (found == nil || i > found.index) {
			found = &n.children()[i]
		}
	}
	return found
}

// findAsGo follows encoding/json, which takes a key in any case and decodes each repeat into the same field.
// So null leaves a string as it was, and an empty object leaves an object as it was.
func (n *node) findAsGo(key string) *node {
	var found *node
	for i, m := range n.Members {
		switch {
		case !equalInAnyCase(m.Key, key):
		case found.is(model.String) && m.Value.Kind == model.Null:
		case found.is(model.Object) && m.Value.Kind == model.Object && len(m.Value.Members) == 0 &&
			key != "securitySchemes": // That type decodes itself, and starts anew.
		default:
			found = &n.children()[i]
		}
	}
	return found
}

// findSpelledAnyhow returns the member that the author meant for a key.
func (n *node) findSpelledAnyhow(key string) *node {
	if found := n.find(key, alsoSnakeCase); found != nil {
		return found
	}
	return n.find(key, anyCase)
}

// A spelling is how a key differs from a field's name. As a parser's setting, it is what the parser tolerates.
type spelling uint8

const (
	exact         spelling = iota
	anyCase                // the letter case differs
	alsoSnakeCase          // the key is in snake_case
	unrelated              // it is another key
)

// spellingOf says how a written key relates to a field's name.
func spellingOf(written, key string) spelling {
	switch {
	case written == key:
		return exact
	case equalInAnyCase(written, key):
		return anyCase
	case isSnakeCaseOf(written, key):
		return alsoSnakeCase
	}
	return unrelated
}

// equalInAnyCase reports whether two keys differ in nothing but the case of ASCII letters.
func equalInAnyCase(written, key string) bool {
	return len(written) == len(key) && strings.EqualFold(written, key)
}

// isSnakeCaseOf reports whether a written key is the snake_case form of a camelCase one.
func isSnakeCaseOf(written, key string) bool {
	if key == "in" { // a keyword in Python, whose 0.3 SDK is the only one to read "in" with this tolerance
		return written == "in_"
	}
	couldBe := len(written) > len(key) && written[0] == key[0] && strings.Contains(written, "_")
	return couldBe && written == phrase.SnakeCase(key)
}
