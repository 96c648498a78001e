package schema

import (
	"fmt"
	"slices"
)

// A ChangeKind is what happened to a field number. The zero value is "nothing".
type ChangeKind string

// The kinds of change.
const (
	Reused   ChangeKind = "reused"   // the number now means something else
	Renamed  ChangeKind = "renamed"  // same number and meaning, another name
	Moved    ChangeKind = "moved"    // the number is unused and its value lives elsewhere
	Optional ChangeKind = "optional" // it gained or lost the optional keyword
	Added    ChangeKind = "added"
	Removed  ChangeKind = "removed"
)

// A Change is what happened to one field number between the two sides of a [Pair].
type Change struct {
	Message  string // its name on the right side, if it is there
	Number   int
	Kind     ChangeKind
	From, To *Field // what the number means on each side; either may be nil
	MovedTo  *Field // where From's value lives on the right, if at another number

	pair Pair
}

// Numbers returns the field numbers that either side uses in the message, ascending.
func (p Pair) Numbers(message string) []int {
	var numbers []int
	for _, d := range p {
		if m := d.Message(message); m != nil {
			for _, f := range m.Fields {
				numbers = append(numbers, f.Number)
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// Changes returns every change in the messages that both sides have: those of the card, or else all the others.
func (p Pair) Changes(root Root) []Change {
	var changes []Change
	for _, m := range p[0].MessagesOf(root) {
		if p[1].Message(m.Name) == nil {
			continue
		}
		for _, number := range p.Numbers(m.Name) {
			if c := p.Change(m.Name, number); c.Kind != "" {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// Change returns what happened to one number of a message.
func (p Pair) Change(message string, number int) Change {
	left := p[0].Message(message)
	right := p[1].Message(message)
	c := Change{Message: message, Number: number, From: left.ByNumber(number), To: right.ByNumber(number), pair: p}
	if right != nil {
		c.Message = right.Name
	}
	same := c.From.Same(c.To)
	if c.From != nil && !same {
		c.MovedTo = p[1].Counterpart(c.From)
	}
	switch {
	case c.From == nil && c.To == nil:
	case c.From == nil:
		c.Kind = Added
	case c.To == nil && c.MovedTo != nil:
		c.Kind = Moved
	case c.To == nil:
		c.Kind = Removed
	case !same:
		c.Kind = Reused
	case c.From.Name != c.To.Name:
		c.Kind = Renamed
	case c.From.Optional != c.To.Optional:
		c.Kind = Optional
	}
	return c
}

// String tells the change in a sentence or two.
func (c Change) String() string {
	subject := fmt.Sprintf("%s %d", c.Message, c.Number)
	left := c.pair[0].Name
	right := c.pair[1].Name
	switch c.Kind {
	case Reused:
		const format = "%s changed meaning: %s in %s, %s in %s."
		return fmt.Sprintf(format, subject, c.From.Name, left, c.To.Name, right) + c.destination()
	case Renamed:
		effect := "The bytes are the same; the JSON key is not."
		if c.From.JSONName == c.To.JSONName {
			effect = "The bytes and the JSON key are the same."
		}
		return fmt.Sprintf(
			"%s was renamed: %s in %s, %s in %s. ", subject, c.From.Name, left, c.To.Name, right,
		) + effect
	case Moved:
		return fmt.Sprintf("%s, %s, is not in %s.", subject, c.From.Name, right) + c.destination()
	case Optional:
		with := right
		if c.From.Optional {
			with = left
		}
		const format = "%s, %s, is optional in %s: there an explicit default differs from not set, and is signed."
		return fmt.Sprintf(format, subject, c.To.Name, with)
	case Added:
		return fmt.Sprintf("%s, %s, is in %s and not in %s.", subject, c.To.Name, right, left)
	case Removed:
		return fmt.Sprintf("%s, %s, is not in %s, and nothing replaces it.", subject, c.From.Name, right)
	}
	if c.To == nil {
		return fmt.Sprintf("%s is in neither %s nor %s.", subject, left, right)
	}
	return fmt.Sprintf("%s, %s, is %s in both.", subject, c.To.Name, c.To.TypeName())
}

// destination returns a sentence, with a space before it, that says where the old value went. It may return "".
func (c Change) destination() string {
	switch {
	case c.MovedTo == nil || c.MovedTo == c.To:
		return ""
	case c.MovedTo.Number == 0:
		return " Only JSON carries the old value there."
	}
	return fmt.Sprintf(" The old value went to %s %d, %s.", c.MovedTo.Parent.Name, c.MovedTo.Number, c.MovedTo.Name)
}
