package bytesscreen

import (
	"fmt"
	"strconv"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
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
	n := span.Node
	var m meaning
	switch {
	case span.Role == model.Whole && start == int(span.Body) && start > int(span.Start):
		// The other side has cut the field after its tag and length.
		m.words = analysis.Scalar(n, mostValueBytes)
	case start > int(span.Start):
		return meaning{words: text.Muted("⋮")}
	case span.Role == model.Frame && start == 0:
		return meaning{words: text.Muted("gRPC frame: flag and length")}
	case span.Role == model.Frame:
		return meaning{words: text.Muted("after the frame")}
	case span.Role == model.Broken:
		return meaning{number: text.Bad("✗"), words: text.Bad(n.Text)}
	case span.Role == model.Skipped:
		return meaning{words: text.Muted("never read")}
	case span.Role == model.StrayTag:
		m.words = text.Warn("tag: " + decode.DescribeTag(t.data[start:]))
	case span.Role == model.StrayValue:
		m.words = text.Warn("value " + analysis.Scalar(n, mostValueBytes).String() + ", skipped")
	case span.Role == model.MapKey:
		m.words = text.Join(text.Muted("key "), text.In(theme.JSONString, phrase.Quote(n.Key)))
	case span.Role == model.Whole && end == int(span.End):
		m = fieldMeaning(n)
		m.words = text.Join(m.words, text.Space(1), analysis.Scalar(n, mostValueBytes))
	case span.Role == model.Whole:
		m = fieldMeaning(n)
		size := phrase.Count(int(span.End-span.Body), "byte")
		m.words = text.Join(m.words, text.Muted(", "+size))
	default:
		m = fieldMeaning(n)
	}
	if span.Unreached {
		m.mark = text.Muted(m.mark.String())
		m.number = text.Muted(m.number.String())
		m.words = text.Muted("(" + m.words.String() + ")")
	}
	return m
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
