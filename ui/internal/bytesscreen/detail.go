package bytesscreen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// detail tells each side's problem with a row, explains the row's tag, and dumps its bytes.
func (t *table) detail(row int, whole bool) (lines []text.Line) {
	const mostBytesInPane = 160
	start, end := t.bounds(row)
	tagged := false
	for side := range t.readings {
		span := t.span(row, side)
		if int(span.Start) == start && startsWithTag(span) {
			tagged = true
		}
		if problem := nearestProblem(span.Node); problem != nil {
			lines = append(lines, text.Plain(problem.Message+"."))
		}
	}
	if tagged {
		lines = append(lines, explainTag(t.data[start:]))
	}
	if !whole {
		return append(lines, t.dump(row, mostBytesInPane)...)
	}
	return append(lines, t.dump(row, end-start)...)
}

// startsWithTag reports whether the first byte of a span is read as a field's tag.
func startsWithTag(span model.Span) bool {
	if span.Role == model.Broken {
		return span.Node.Offset == span.Start
	}
	return isField(span) || span.Role == model.MapKey || span.Role == model.StrayTag
}

// nearestProblem returns the problem of a node, or else of its nearest ancestor that has one.
func nearestProblem(node *model.Node) *model.Problem {
	for ; node != nil; node = node.Parent {
		if node.Problem != nil {
			return node.Problem
		}
	}
	return nil
}

// explainTag explains the tag that some bytes start with.
func explainTag(data []byte) text.Line {
	label := "A tag of several bytes: "
	const moreFollow = 0x80 // the bit that says that a varint goes on
	if tag := data[0]; tag&moreFollow == 0 {
		number := tag >> 3
		wireType := tag & 7
		label = fmt.Sprintf("As a tag, 0x%02x is %05b %03b: ", tag, number, wireType)
	}
	return text.Join(text.Accent(label), text.Plain(read.DescribeTag(data)+"."))
}

// dump shows a row's bytes in hex and as text, up to a limit.
func (t *table) dump(row, most int) (lines []text.Line) {
	const perLine, offsetWidth = 16, 6
	start, end := t.bounds(row)
	for at := start; at < min(end, start+most); at += perLine {
		chunk := t.data[at:min(end, at+perLine)]
		offset := text.Muted(strconv.Itoa(at)).Right(offsetWidth)
		hex := text.Plain("  " + t.hex(at, at+len(chunk))).Pad(cellsPerByte * (perLine + 1))
		lines = append(lines, text.Join(offset, hex, text.Muted(letters(chunk))))
	}
	return lines
}

// letters returns bytes as text, with a dot for each one that is not printable ASCII.
func letters(data []byte) string {
	var out strings.Builder
	for _, b := range data {
		if b < ' ' || b > '~' {
			b = '.'
		}
		out.WriteByte(b)
	}
	return out.String()
}
