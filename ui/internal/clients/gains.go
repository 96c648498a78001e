package clients

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Gains names the current clients that fare differently with an edited card, in clauses that follow another.
// Losses come first, since a narrow screen cuts the end.
func Gains(before, after []sdk.Result) (line text.Line) {
	var worse, gained, further []string
	for _, change := range sdk.Changes(before, after) {
		switch client := change.After.Client; {
		case !client.Current:
		case change.Worse():
			worse = append(worse, client.Name)
		case change.After.Best().Outcome.Through():
			gained = append(gained, client.Name)
		default:
			further = append(further, client.Name)
		}
	}
	add := func(label text.Line, names []string) {
		if names != nil {
			line = text.Join(line, text.Muted("; "), label, text.Plain(" "+strings.Join(names, ", ")))
		}
	}
	add(text.Bad("worse for"), worse)
	add(text.Good("gained"), gained)
	add(text.Plain("better for"), further)
	if line == nil {
		return text.Muted("; the current clients fare as before")
	}
	return line
}
