package model

import (
	"bytes"
	"cmp"
	"sort"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Position is a place in a text. Both count from 1, and columns count characters.
// It is zero where there is no text.
type Position struct{ Line, Column int }

// A Text is a card's JSON as UTF-8, able to turn offsets into positions.
type Text struct {
	Content string
	Mark    Mark // that the text was saved with, which Content leaves out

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

// A Mark is a byte order mark, as its bytes.
type Mark string

// The marks.
const (
	NoMark      Mark = ""
	MarkUTF8    Mark = "\xef\xbb\xbf"
	MarkUTF16LE Mark = "\xff\xfe"
	MarkUTF16BE Mark = "\xfe\xff"
)

// Encoding names the encoding that a mark announces.
func (m Mark) Encoding() string {
	if m == MarkUTF16LE || m == MarkUTF16BE {
		return "UTF-16"
	}
	return "UTF-8"
}

// DecodeText returns a file's bytes as a text, whichever mark they start with.
func DecodeText(data []byte) *Text {
	content, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It replaces what it cannot decode.
	text := NewText(string(content))
	for _, mark := range []Mark{MarkUTF8, MarkUTF16LE, MarkUTF16BE} {
		if bytes.HasPrefix(data, []byte(mark)) {
			text.Mark = mark
		}
	}
	return text
}

// Bytes is the reverse of [DecodeText].
func (t *Text) Bytes() []byte {
	if t.Mark.Encoding() == "UTF-8" {
		return []byte(string(t.Mark) + t.Content)
	}
	encoding := unicode.UTF16(unicode.Endianness(t.Mark == MarkUTF16LE), unicode.UseBOM)
	encoded, _ := encoding.NewEncoder().Bytes([]byte(t.Content)) // UTF-16 can hold any text.
	return encoded
}

// With returns another content that is saved in the same way.
func (t *Text) With(content string) *Text {
	edited := NewText(content)
	edited.Mark = t.Mark
	return edited
}

// Offset is the reverse of [Text.Position].
func (t *Text) Offset(wanted Position) int {
	offset := sort.Search(len(t.Content), func(offset int) bool {
		at := t.Position(offset)
		return cmp.Or(cmp.Compare(at.Line, wanted.Line), cmp.Compare(at.Column, wanted.Column)) >= 0
	})
	for offset < len(t.Content) && !utf8.RuneStart(t.Content[offset]) {
		offset++
	}
	return offset
}
