package bytesscreen

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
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
	if first := data[0]; first < 0x80 {
		label = fmt.Sprintf("As a tag, 0x%02x is %05b %03b: ", first, first>>3, first&7)
	}
	return text.Join(text.Accent(label), text.Plain(decode.DescribeTag(data)+"."))
}
