package list

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// A segment is one part of a bar.
type segment struct {
	count int
	tone  theme.Tone
	shade string
}

// bar draws parts of a total. A part that is not empty gets at least one cell.
func bar(width, total int, segments ...segment) (line text.Line) {
	segments = slices.DeleteFunc(segments, func(s segment) bool { return s.count == 0 })
	counted := 0
	for i, part := range segments {
		counted += part.count
		later := len(segments) - 1 - i // each of the later parts needs a cell
		end := min(counted*width/max(total, counted), width-later)
		cells := max(1, end-line.Width())
		line = text.Join(line, text.In(part.tone, strings.Repeat(part.shade, cells)))
	}
	return text.Join(line, text.Muted(strings.Repeat("·", max(0, width-line.Width()))))
}
