package model

import (
	"sync"
	"unicode/utf8"
)

// A Position is a place in a text. Both count from 1, and columns count characters.
// It is zero where there is no text.
type Position struct{ Line, Column int }

// A Text is a card's JSON as UTF-8, able to turn offsets into positions.
type Text struct {
	Content string

	// marks holds the position of every markEvery-th byte, so that a look-up is quick even in a file of one line.
	marks func() []Position
}

const markEvery = 128

// NewText returns the content as a Text.
func NewText(content string) *Text {
	t := &Text{Content: content}
	t.marks = sync.OnceValue(func() []Position {
		marks := []Position{{Line: 1, Column: 1}}
		for end := markEvery; end <= len(content); end += markEvery {
			previous := marks[len(marks)-1]
			marks = append(marks, t.advance(previous, end-markEvery, end))
		}
		return marks
	})
	return t
}

// Position returns the position of a byte. LF, CRLF and CR each end a line.
func (t *Text) Position(offset int) Position {
	offset = max(0, min(offset, len(t.Content)))
	mark := offset / markEvery
	return t.advance(t.marks()[mark], mark*markEvery, offset)
}

// advance returns the position of the offset to, given the position p of the offset from.
func (t *Text) advance(p Position, from, to int) Position {
	for i := from; i < to; i++ {
		switch c := t.Content[i]; {
		case c == '\r' && i+1 < len(t.Content) && t.Content[i+1] == '\n': // the LF that follows ends the line
		case c == '\n' || c == '\r':
			p = Position{Line: p.Line + 1, Column: 1}
		case utf8.RuneStart(c):
			p.Column++
		}
	}
	return p
}
