package clients

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Effect says what an edit does for the current clients, as in "1.0 ! 1 of 5 → ✓ 5 of 5".
// If no tally moves, it names the clients that fare differently all the same.
func Effect(before, after []sdk.Result) (line text.Line) {
	for _, generation := range schema.Generations() {
		was := sdk.Count(before, generation)
		is := score(sdk.Count(after, generation))
		if is.String() == score(was).String() {
			continue
		}
		if line != nil {
			line = text.Join(line, text.Space(3))
		}
		line = text.Join(line, Tally(was), text.Muted(" → "), is)
	}
	if line == nil {
		return Gains(before, after)
	}
	return line
}

// Gains names the current clients that fare differently with an edited card.
// Losses come first, since a narrow screen cuts the end.
func Gains(before, after []sdk.Result) (line text.Line) {
	var worse, gained, further []string
	for _, change := range sdk.Changes(before, after) {
		client := change.After.Client
		switch {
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
		if names == nil {
			return
		}
		if line != nil {
			line = text.Join(line, text.Muted("; "))
		}
		line = text.Join(line, label, text.Plain(" "+strings.Join(names, ", ")))
	}
	add(text.Bad("worse for"), worse)
	add(text.Good("gained"), gained)
	add(text.Plain("better for"), further)
	if line == nil {
		return text.Muted("each current client gets as far as before")
	}
	return line
}
