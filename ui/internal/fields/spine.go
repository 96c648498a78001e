package fields

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// changeMarks holds the mark that stands before a field number for each kind of change.
var changeMarks = map[schema.ChangeKind]struct {
	mark string
	tone theme.Tone
}{
	"":              {" ", theme.Muted},
	schema.Reused:   {"≠", theme.Reused},
	schema.Renamed:  {"~", theme.Warn},
	schema.Moved:    {"→", theme.Warn},
	schema.Removed:  {"-", theme.Warn},
	schema.Added:    {"+", theme.Good},
	schema.Optional: {"?", theme.Accent},
}

// Mark returns a field number with the mark of its change.
func Mark(kind schema.ChangeKind, number int) text.Line {
	digits := strconv.Itoa(number)
	if number < 10 {
		digits = " " + digits
	}
	style := changeMarks[kind]
	return text.In(style.tone, style.mark+digits+" ")
}

// legend explains the marks in one line.
func legend() text.Line {
	var line text.Line
	commonest := []schema.ChangeKind{schema.Reused, schema.Renamed, schema.Moved, schema.Added, schema.Optional}
	for _, kind := range commonest {
		if line != nil {
			line = text.Join(line, text.Space(2))
		}
		style := changeMarks[kind]
		line = text.Join(line, text.In(style.tone, style.mark), text.Muted(" "+string(kind)))
	}
	return line
}

// spine returns what stands between the two sides of a row: its field number, if it has one.
func spine(r *row) text.Line {
	switch {
	case r.changed():
		return Mark(r.change.Kind, r.id.number)
	case r.change != nil && r.depth == 0: // The card's own numbers are not muted, as nested ones are.
		return text.Plain(Mark("", r.id.number).String())
	case r.id.number != 0:
		return Mark("", r.id.number)
	}
	return nil
}
