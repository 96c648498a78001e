package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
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
	lines = append(lines, Excerpt(failure.Excerpt, failure.Caret)...)
	for _, detail := range failure.Details {
		lines = append(lines, Plain("  "+detail))
	}
	if failure.Hint != "" {
		lines = append(lines, Join(Accent("hint: "), Plain(failure.Hint)))
	}
	return lines
}

// Excerpt shows lines of a source, with a caret under one byte of the last.
func Excerpt(sources []model.SourceLine, caret int) (lines []Line) {
	const marginWidth = 8
	untab := strings.NewReplacer("\t", "  ").Replace
	for i, source := range sources {
		blanked := string(model.AllSecrets.Blank([]byte(source.Text)))
		// The line is blanked already. Masking it again would change its width, and the caret would be off.
		shown := newRun(theme.Plain, visible(untab(blanked)))
		margin := Muted(strconv.Itoa(source.Number) + " | ").Right(marginWidth)
		lines = append(lines, append(margin, shown))
		if i == len(sources)-1 {
			before := newRun(theme.Plain, visible(untab(blanked[:caret])))
			lines = append(lines, Join(Muted("| ").Right(marginWidth), Space(int(before.width)), Bad("^")))
		}
	}
	return lines
}
