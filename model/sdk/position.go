package sdk

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// isText reports whether the origins of the card's values are places in the text that a client would read.
func (c *sharedCard) isText() bool {
	doc := c.card.Doc
	return c.card.Wire == nil && c.card.Text != nil && doc.FromInput() && !doc.Edited &&
		int(doc.Origin.End) <= len(c.card.Text.Content)
}

// position returns the line of an offset, from 1, and the number of bytes before the offset on that line.
// A client gets a card without its container, so there they count from the card's own start and indentation.
func (c *sharedCard) position(offset int32) (line, column int, ok bool) {
	if !c.isText() {
		return 0, 0, false
	}
	before := c.card.Text.Content[:min(offset, c.card.Doc.Origin.End)]
	indent := 0
	if c.card.Container != nil {
		start := int(c.card.Doc.Origin.Start)
		indent = closingIndent(c.card.Text.Content[start:c.card.Doc.Origin.End])
		before = before[min(start, len(before)):]
	}
	line = strings.Count(before, "\n") + 1
	column = len(before) - strings.LastIndexByte(before, '\n') - 1
	if line > 1 {
		column = max(0, column-indent)
	}
	return line, column, true
}

// closingIndent returns the indentation of an object's closing brace, if that has a line of its own.
func closingIndent(object string) int {
	inside := strings.TrimSuffix(object, "}")
	trimmed := strings.TrimRight(inside, " \t")
	if !strings.HasSuffix(trimmed, "\n") {
		return 0
	}
	return len(inside) - len(trimmed)
}

// source returns a value as the card writes it.
func (c *sharedCard) source(n *node) string {
	if !c.isText() {
		return n.JSON()
	}
	return c.card.Text.Content[n.Origin.Start:n.Origin.End]
}

// firstTokenEnd returns the offset after a scalar, or after the bracket that opens a list or an object.
func firstTokenEnd(n *node) int32 {
	if n.Kind >= model.Array {
		return n.Origin.Start + 1
	}
	return n.Origin.End
}
