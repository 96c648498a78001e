package sides

import (
	"context"
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Focus tells each side's problem with the row, explains the row's tag, and dumps its bytes.
func (r run) Focus() table.Focus {
	start, end := r.bounds()
	focus := table.Focus{
		Value: func() string { return r.hex(start, end) },
		More:  func(context.Context) []text.Line { return r.hexDump(start, end) },
	}
	tagged := false
	for side := range r.readings {
		span := r.span(side)
		tagged = tagged || int(span.Start) == start && startsWithTag(span)
		if problem := nearestProblem(span.Node); problem != nil {
			focus.Detail = append(focus.Detail, text.Plain(problem.Message+"."))
		}
	}
	if tagged {
		focus.Detail = append(focus.Detail, explainTag(r.data[start:]))
	}
	if node := r.span(r.writer()).Node; node != nil {
		card := r.card.Card
		focus.Path = node.Path()
		focus.Line = card.Position(int(card.Doc.Nearest(focus.Path).Origin.KeyStart)).Line
		if node.Field != nil {
			focus.Topic = fmt.Sprintf("%s.%d", node.Field.Parent.Name, node.Number)
		}
	}
	return focus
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

// hexDump shows the start of some bytes in hex and as text.
func (d *dump) hexDump(start, end int) (lines []text.Line) {
	const perLine, mostLines = 16, 256
	for at := start; at < end && len(lines) < mostLines; at += perLine {
		chunk := d.data[at:min(end, at+perLine)]
		hex := fmt.Sprintf("  %-48s ", d.hex(at, at+len(chunk)))
		lines = append(
			lines,
			text.Join(text.Muted(fmt.Sprintf("%5d", at)), text.Plain(hex), text.Muted(letters(chunk))),
		)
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
