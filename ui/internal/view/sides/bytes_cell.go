package sides

import (
	"fmt"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Cells shows the row's bytes, and what each side takes them for.
func (r run) Cells(bool) []table.Cell {
	const mostInALine = 16
	start, end := r.bounds()
	shown := end
	if !r.everyByte {
		shown = min(end, start+mostInALine)
	}
	hex := text.Plain(r.hex(start, shown))
	switch first := r.data[start]; {
	case shown < end:
		hex = text.Join(hex, text.Muted("…"))
	case end-start == 1 && first > ' ' && first <= '~': // A letter on its own shows how text is taken for tags.
		hex = text.Join(hex, text.Accent("  "+string(rune(first))))
	}
	offset := text.Muted(strconv.Itoa(start)).Right(len(strconv.Itoa(len(r.data))))
	return []table.Cell{{Label: offset, Text: hex}, r.meaning(0), r.meaning(1)}
}

// meaning says what a side takes the row's bytes for. Its label is the number of a field that starts on the row.
func (r run) meaning(side int) table.Cell {
	const numberWidth, deepestIndent = 3, 6
	span := r.span(side)
	start, end := r.bounds()
	n := span.Node
	number := text.Space(numberWidth)
	var words text.Line
	switch startsSpan := start == int(span.Start); {
	case !startsSpan && span.Role == model.Whole && start == int(span.Body):
		// The other side has cut the field after its tag and length, so the value has a row of its own.
		words = quoted(n)
	case !startsSpan:
		words = text.Muted("⋮")
	case span.Role == model.Frame && start == 0:
		words = text.Muted("gRPC frame: flag and length")
	case span.Role == model.Frame:
		words = text.Muted("after the frame")
	case span.Role == model.Broken:
		number = view.Fails.Right(numberWidth)
		words = text.Bad(n.Text)
	case span.Role == model.Skipped:
		words = text.Muted("never read")
	case span.Role == model.StrayTag:
		words = text.Warn("tag: " + read.DescribeTag(r.data[span.Start:]))
	case span.Role == model.StrayValue:
		words = text.Warn("value " + quoted(n).String() + ", skipped")
	case span.Role == model.MapKey:
		words = text.Join(text.Muted("key "), text.In(theme.JSONString, phrase.Quote(n.Key)))
	default:
		number, words = field(span, end)
	}
	if span.Unreached && start == int(span.Start) { // The parser has given up before these bytes.
		number = number.In(theme.Muted)
		words = text.Muted("(" + words.String() + ")")
	}
	return table.Cell{Label: number, Text: text.Join(text.Space(min(int(span.Depth), deepestIndent)), words)}
}

// field gives the number and the name of the field that starts a row, and as much of its value as lies in the row.
func field(span model.Span, rowEnd int) (number, words text.Line) {
	n := span.Node
	number = view.Number("", int(n.Number)).In(theme.Accent)
	if n.Field == nil {
		return number.In(theme.Warn), text.Warn("dropped")
	}
	name := n.Field.Name
	if n.Parent.Form == model.List {
		name = fmt.Sprintf("%s[%d]", name, n.Index)
	}
	switch {
	case n.Problem == nil:
		words = text.In(theme.JSONKey, name)
	case n.Problem.Kind == model.Dropped:
		words = text.Warn(name + ", overwritten")
	case n.Problem.Cause == model.Reused:
		number = view.Number(schema.Reused, int(n.Number))
		words = text.Bad(name)
	default:
		words = text.Bad(name)
	}
	switch {
	case span.Role != model.Whole: // The row has only the tag and length of a message.
		return number, words
	case rowEnd == int(span.End):
		return number, text.Join(words, text.Space(1), quoted(n))
	}
	return number, text.Join(words, text.Muted(", "+phrase.Count(int(span.End-span.Body), "byte")))
}

// quoted is [scalar] with quotes around a string, since here a value follows its name closely.
func quoted(n *model.Node) text.Line {
	if n.Kind == model.String {
		return text.In(theme.JSONString, `"`+phrase.Shorten(n.Text, mostBytes)+`"`)
	}
	return scalar(n)
}
