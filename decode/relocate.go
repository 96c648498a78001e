package decode

import (
	"errors"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// relocate moves an error in a string's content to its place in the input.
func (s *searcher) relocate(err error, in *layer) error {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		return err
	}
	inner := failure.Position
	failure.Position = s.source.Position(in.locate(offsetOf(in.text.Content, inner)))
	if in.verbatim {
		shiftLines(failure, failure.Position.Line-inner.Line)
		return failure
	}
	failure.Message = "in the JSON that this string holds, " + failure.Message
	failure.Hint = withoutLineNumber(failure.Hint)
	if last := len(failure.Excerpt) - 1; last >= 0 {
		failure.Excerpt = []model.SourceLine{{Number: failure.Position.Line, Text: failure.Excerpt[last].Text}}
	}
	return failure
}

// shiftLines renumbers the excerpt and the hint of an error in a text that starts some lines into the input.
func shiftLines(failure *model.Error, lines int) {
	for i := range failure.Excerpt {
		failure.Excerpt[i].Number += lines
	}
	advice, number, _ := strings.Cut(failure.Hint, " line ")
	if line, err := strconv.Atoi(number); err == nil {
		failure.Hint = advice + " line " + strconv.Itoa(line+lines)
	}
}

// withoutLineNumber cuts the line from a hint about a text whose lines are not those of the input.
func withoutLineNumber(hint string) string {
	for _, place := range []string{" at the end of line ", " on line "} {
		hint, _, _ = strings.Cut(hint, place)
	}
	return hint
}
