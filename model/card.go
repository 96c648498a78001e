package model

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Card is one decoded input. It never changes once built.
type Card struct {
	Layout Layout
	// Root is set if the input is no card at all, but a message, a task or an event that can be read like one.
	Root schema.Root
	// Doc is the card as JSON. For binary input it is what Wire.Writer reads,
	// in the dialect of that definition's generation.
	Doc   *Value
	Text  *Text    // what the origins in Doc refer to
	Wire  *Wire    // nil for JSON input
	Notes []string // what a user should be told about the input
	Label Label    // what the card's place says about it
	// Container is nil for a card that is the whole of a JSON or protobuf input, or the result of a JSON-RPC reply.
	Container *Container
	// Capture names the layers that were taken off the card, the outermost first. A capture is never written to.
	Capture []string
	// Cut says that the input ends before the card does. Doc holds what came before that.
	Cut bool
}

// Position returns where an offset of Text lies in the input. It is zero for binary input, which has no lines,
// and for a capture, whose lines are not the card's.
func (c *Card) Position(offset int) Position {
	if c.Wire != nil || c.Capture != nil {
		return Position{}
	}
	if c.Container != nil && c.Container.Locate != nil {
		offset = c.Container.Locate(offset)
	}
	return c.Source().Position(offset)
}

// A Wire is a card as protobuf bytes.
type Wire struct {
	Bytes []byte
	// Start and End enclose the message. What lies outside is gRPC framing.
	Start, End int
	Root       schema.Root // the message that the bytes are
	// Writer is the definition that encoded the bytes, or that fits them best.
	Writer *schema.Definition
	// Fits lists every definition that fits as well as Writer does, Writer first.
	Fits []*schema.Definition
	// Lost lists what the step between JSON and these bytes could not carry, in either direction.
	Lost []*Problem
}

// Editable reports whether the card's Text is the whole input, so that an edit of it can replace the input.
func (c *Card) Editable() bool {
	return c.Wire == nil && c.Capture == nil && (c.Container == nil || c.Container.Source == c.Text)
}

// Source returns the text that [Card.Position] counts in.
func (c *Card) Source() *Text {
	if c.Container != nil && c.Capture == nil {
		return c.Container.Source
	}
	return c.Text
}

// FillsText reports whether the card's Text holds nothing but the card.
func (c *Card) FillsText() bool {
	origin := c.Doc.Origin
	return len(strings.TrimSpace(c.Text.Content)) == int(origin.End-origin.Start)
}

// Alone reports whether the input is this card as JSON or protobuf, with nothing around it.
func (c *Card) Alone() bool { return c.Container == nil && c.Capture == nil && c.FillsText() }

// ByteOrderMark returns the mark that the card's clients would get before it. In a container they get none.
func (c *Card) ByteOrderMark() Mark {
	if c.Container != nil || c.Capture != nil || c.Text == nil {
		return NoMark
	}
	return c.Text.Mark
}

// SameAs compares two cards without their signatures, because a server may sign its card anew for each request.
func (c *Card) SameAs(other *Card) bool {
	return c == other || c.Doc.Without("signatures").Equal(other.Doc.Without("signatures"))
}

// DoubtAboutWriting says why a card must not be changed where it stands unless the user insists, or returns "".
func (c *Card) DoubtAboutWriting() string {
	switch {
	case c.Container != nil && c.Container.Signed:
		return "the envelope around the card has a signature, and any edit voids that"
	case !c.Evidence().IsCertain():
		return "this may be something else than an Agent Card, since it has so few of a card's fields"
	}
	return ""
}
