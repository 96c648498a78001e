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

	// The position of every markEvery-th byte: a look-up stays quick even in a file of one line.
	marks func() []Position
}

const markEvery = 128

// NewText returns the content as a Text.
func NewText(content string) *Text {
	t := &Text{Content: content}
	t.marks = sync.OnceValue(func() []Position {
		marks := []Position{{1, 1}}
		for end := markEvery; end <= len(content); end += markEvery {
			marks = append(marks, t.advance(marks[len(marks)-1], end-markEvery, end))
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

func (t *Text) advance(p Position, from, to int) Position {
	for i := from; i < to; i++ {
		switch c := t.Content[i]; {
		case c == '\r' && i+1 < len(t.Content) && t.Content[i+1] == '\n':
		case c == '\n' || c == '\r':
			p = Position{p.Line + 1, 1}
		case utf8.RuneStart(c):
			p.Column++
		}
	}
	return p
}
