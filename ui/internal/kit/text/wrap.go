package text

import "strings"

// widestCharacter is the number of cells that one character can take.
const widestCharacter = 2

// Wrap breaks the line between words where it can. Later lines keep the first one's indentation.
func (l Line) Wrap(width int) []Line {
	if l.Width() <= width {
		return []Line{l}
	}
	plain := l.String()
	leadingSpaces := len(plain) - len(strings.TrimLeft(plain, " "))
	w := wrapper{width: max(width, widestCharacter), indent: min(leadingSpaces, width/2)}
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

// A wrapper fills lines with words.
type wrapper struct {
	width   int
	indent  int    // the spaces at the start of every line but the first
	lines   []Line // the lines that are full
	current Line
	used    int // the cells of the current line that are taken
}

// add appends a word, with the space after it if it has one. That space never causes a break.
func (w *wrapper) add(word run) {
	endsInSpace := strings.HasSuffix(word.text, " ")
	needed := int(word.width)
	if endsInSpace {
		needed--
	}
	overflows := func() bool { return needed > 0 && w.used+needed > w.width }
	if overflows() && needed <= w.width-w.indent {
		w.newLine()
	}
	for overflows() { // the word is longer than a whole line, so it has to be broken
		piece := word.with(prefix(word, w.width-w.used))
		if piece.text == "" && w.used <= w.indent {
			break // one character is wider than the room
		}
		w.current = append(w.current, piece)
		w.newLine()
		word.text = word.text[len(piece.text):]
		word.width -= piece.width
		needed -= int(piece.width)
	}
	w.used += int(word.width)
	if w.used > w.width && endsInSpace { // the space is left off, but still counts, so that no word follows
		word.text = strings.TrimSuffix(word.text, " ")
		word.width--
	}
	w.current = append(w.current, word)
}

func (w *wrapper) newLine() {
	w.lines = append(w.lines, w.current)
	w.current = Space(w.indent)
	w.used = w.indent
}
