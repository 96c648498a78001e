package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// Place returns "file:line:column", with as much as is known.
func Place(source string, at model.Position) string {
	if at.Line == 0 {
		return source
	}
	return strings.TrimPrefix(fmt.Sprintf("%s:%d:%d", source, at.Line, at.Column), ":")
}

// Error tells a failure: its place and cause, the line at fault, what was tried, and a hint.
func Error(err error) []Line {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		failure = &model.Error{Message: err.Error()}
	}
	lines := []Line{Bad(failure.Message)}
	if place := Place(failure.Source, failure.Position); place != "" {
		lines[0] = Join(Plain(place+": "), lines[0])
	}
	untab := strings.NewReplacer("\t", "  ").Replace
	for i, source := range failure.Excerpt {
		lines = append(lines, Join(Muted(strconv.Itoa(source.Number)+" | ").Right(8), Plain(untab(source.Text))))
		if i == len(failure.Excerpt)-1 {
			lines = append(lines, Join(Muted("| ").Right(8), Space(Plain(untab(source.Text[:failure.Caret])).Width()), Bad("^")))
		}
	}
	for _, detail := range failure.Details {
		lines = append(lines, Plain("  "+detail))
	}
	if failure.Hint != "" {
		lines = append(lines, Join(Accent("hint: "), Plain(failure.Hint)))
	}
	return lines
}
