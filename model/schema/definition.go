// Package schema describes each release of the card's protobuf messages, and computes what happened to every field
// number between any two of them.
//
// A [Definition] is one release. It is built from protobuf descriptors: those of package gen for the releases that
// release.go lists, or a user's own through [FromDescriptorSet]. Two tables add what descriptors cannot say. The one
// in lineage.go tells which field became which, and the one in dialect.go tells how 0.3 JSON departs from its proto.
// From those, change.go computes each [Change] between the two definitions of a [Pair]. Read definition.go first.
package schema

// A Generation is a family of clients and servers that understand each other.
type Generation string

// The generations, spelled as the A2A-Version header spells them.
const (
	Gen03 Generation = "0.3"
	Gen10 Generation = "1.0"
)

// Generations lists the generations, oldest first.
func Generations() []Generation { return []Generation{Gen03, Gen10} }

// A Definition is one release of the card's messages. It never changes once built.
type Definition struct {
	Name       string
	Generation Generation
	About      string     // one line for a list of definitions
	Card       *Message   // AgentCard
	Messages   []*Message // every message that a card reaches, Card first

	traffic, tagged func() []*Message // the messages outside the card, in each JSON; built when first needed
}

// Message returns the message that has, or once had, this name, or nil.
func (d *Definition) Message(name string) *Message {
	if m := messageWithRole(d.Messages, role(name)); m != nil {
		return m
	}
	return messageWithRole(d.Traffic(), role(name))
}

func messageWithRole(messages []*Message, role string) *Message {
	for _, m := range messages {
		if m.Role == role {
			return m
		}
	}
	return nil
}

// A Pair is two definitions side by side, left then right.
type Pair [2]*Definition

// DefaultPair returns v0.3.0 beside v1.0.1.
func DefaultPair() Pair { return Pair{Gen03.Definition(), Gen10.Definition()} }
