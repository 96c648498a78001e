package text

import "strings"

// Wrap breaks the line between words where it can. Later lines keep the first one's indentation.
func (l Line) Wrap(width int) []Line {
	if l.Width() <= width {
		return []Line{l}
	}
	plain := l.String()
	w := wrapper{width: max(width, 2), indent: min(len(plain)-len(strings.TrimLeft(plain, " ")), width/2)}
	for _, r := range l {
		for word := range strings.SplitAfterSeq(r.text, " ") {
			w.add(r.with(word))
		}
	}
	return append(w.lines, w.current)
}

// Wrap wraps each line.
func Wrap(lines []Line, width int) (wrapped []Line) {
	for _, line := range lines {
		wrapped = append(wrapped, line.Wrap(width)...)
	}
	return wrapped
}

// Hang puts text after a label, and wraps the text so that its later lines start under its first.
func Hang(label, body Line, width int) []Line {
	wrapped := body.Wrap(width - label.Width())
	lines := Indent(label.Width(), wrapped...)
	lines[0] = Join(label, wrapped[0])
	return lines
}

type wrapper struct {
	width, indent, used int
	current             Line
	lines               []Line
}

func (w *wrapper) add(word run) {
	needs := int(word.width)
	if strings.HasSuffix(word.text, " ") {
		needs--
	}
	if w.used+needs > w.width && needs > 0 && needs <= w.width-w.indent {
		w.newLine()
	}
	for w.used+needs > w.width && needs > 0 {
		piece := word.with(prefix(word, w.width-w.used))
		if piece.text == "" && w.used <= w.indent {
			break // one character is wider than the room
		}
		w.current = append(w.current, piece)
		word.text, word.width, needs = word.text[len(piece.text):], word.width-piece.width, needs-int(piece.width)
		w.newLine()
	}
	if w.used+int(word.width) > w.width && strings.HasSuffix(word.text, " ") {
		word.text, word.width = word.text[:len(word.text)-1], word.width-1
		w.used++ // the space is left off, but the next word must not follow
	}
	w.current, w.used = append(w.current, word), w.used+int(word.width)
}

func (w *wrapper) newLine() {
	w.lines = append(w.lines, w.current)
	w.current, w.used = Space(w.indent), w.indent
}
