package bytesscreen

import (
	"fmt"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// mostValueBytes is how much of one value a row holds. The zoomed detail has every byte.
const mostValueBytes = 1000

// A meaning is what one side takes a row's bytes for.
type meaning struct {
	mark   text.Line // says that the side misreads the bytes, or gives up on them
	number text.Line // of the field that starts on the row
	words  text.Line
}

// meaning says what a side takes a row's bytes for.
func (t *table) meaning(row, side int) meaning {
	span := t.span(row, side)
	start, end := t.bounds(row)
	startsSpan := start == int(span.Start)
	switch {
	case !startsSpan && span.Role == model.Whole && start == int(span.Body):
		// The other side has cut the field after its tag and length, so the value has a row of its own.
		value := meaning{words: analysis.Scalar(span.Node, mostValueBytes)}
		return value.unlessUnreached(span)
	case !startsSpan:
		return meaning{words: text.Muted("⋮")}
	case span.Role == model.Frame && start == 0:
		return meaning{words: text.Muted("gRPC frame: flag and length")}
	case span.Role == model.Frame:
		return meaning{words: text.Muted("after the frame")}
	case span.Role == model.Broken:
		return meaning{number: text.Bad("✗"), words: text.Bad(span.Node.Text)}
	case span.Role == model.Skipped:
		return meaning{words: text.Muted("never read")}
	}
	return t.spanMeaning(span, end).unlessUnreached(span)
}

// spanMeaning describes a span that a parser can read, on the row that starts with it and ends at an offset.
func (t *table) spanMeaning(span model.Span, rowEnd int) meaning {
	n := span.Node
	switch span.Role {
	case model.StrayTag:
		return meaning{words: text.Warn("tag: " + read.DescribeTag(t.data[span.Start:]))}
	case model.StrayValue:
		value := analysis.Scalar(n, mostValueBytes).String()
		return meaning{words: text.Warn("value " + value + ", skipped")}
	case model.MapKey:
		key := text.In(theme.JSONString, phrase.Quote(n.Key))
		return meaning{words: text.Join(text.Muted("key "), key)}
	}
	m := fieldMeaning(n)
	switch {
	case span.Role != model.Whole: // The row has only the tag and length of a message.
	case rowEnd == int(span.End):
		m.words = text.Join(m.words, text.Space(1), analysis.Scalar(n, mostValueBytes))
	default:
		size := phrase.Count(int(span.End-span.Body), "byte")
		m.words = text.Join(m.words, text.Muted(", "+size))
	}
	return m
}

// unlessUnreached returns the meaning as it is or, if the parser gave up before its span, muted and in brackets.
func (m meaning) unlessUnreached(span model.Span) meaning {
	if !span.Unreached {
		return m
	}
	return meaning{
		mark:   text.Muted(m.mark.String()),
		number: text.Muted(m.number.String()),
		words:  text.Muted("(" + m.words.String() + ")"),
	}
}

// fieldMeaning gives the number and the name of a field, and says what is wrong with it.
func fieldMeaning(n *model.Node) meaning {
	number := strconv.Itoa(int(n.Number))
	if n.Field == nil {
		return meaning{number: text.Warn(number), words: text.Warn("dropped")}
	}
	name := n.Field.Name
	if n.Parent.Form == model.List {
		name = fmt.Sprintf("%s[%d]", name, n.Index)
	}
	switch {
	case n.Problem == nil:
		return meaning{number: text.Accent(number), words: text.In(theme.JSONKey, name)}
	case n.Problem.Kind == model.Dropped:
		return meaning{number: text.Warn(number), words: text.Warn(name + ", overwritten")}
	}
	return meaning{mark: text.Bad("≠"), number: text.Bad(number), words: text.Bad(name)}
}

// String returns the meaning as plain text, for searching.
func (m meaning) String() string { return m.number.String() + " " + m.words.String() }

func legend() text.Line {
	misread := text.Join(text.Bad("≠"), text.Muted(" misread  "))
	givesUp := text.Join(text.Bad("✗"), text.Muted(" gives up  "))
	return text.Join(misread, givesUp, text.Muted("( ) would have been read"))
}
