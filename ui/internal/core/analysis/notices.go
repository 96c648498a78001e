package analysis

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Notice is something that the user should know about how a card was loaded.
type Notice struct {
	Text      string
	IsWarning bool // otherwise it only informs, and there is nothing to do about it
}

func warning(message string) Notice { return Notice{Text: message, IsWarning: true} }

// Notices returns what must be said wherever the card is shown.
func (a *Analysis) Notices() []Notice {
	notices := Notices(a.Result)
	wire := a.Card.Wire
	if wire != nil && !slices.Contains(wire.Fits, a.Pair[0]) && !slices.Contains(wire.Fits, a.Pair[1]) {
		notices = append(notices, warning("these bytes fit "+wire.Writer.Name+" better than either side"))
	}
	return notices
}

// Notices returns what must be said about how a card was loaded.
func Notices(source *load.Result) []Notice {
	notices := NoticesBesideFindings(source)
	if source.Public != nil {
		notices = append(notices, warning("this is the extended card, for callers who log in: do not publish it"))
	}
	if source.Trail != nil && source.Trail.AtOrigin {
		const elsewhere = "found at the origin, not under the path given: it may be another agent's card"
		notices = append(notices, warning(elsewhere))
	}
	return notices
}

// NoticesBesideFindings returns those of the [Notices] that no finding repeats.
func NoticesBesideFindings(source *load.Result) (notices []Notice) {
	// An extended card that was fetched always comes inside a reply, so the notes about that would tell nothing.
	isFetchedExtended := source.Public != nil
	if !isFetchedExtended {
		// The decoder's notes say where it found the card and how it read it. That is harmless in a file,
		// but a server that wraps its card keeps clients from reading it.
		isServed := source.Trail != nil
		if layers := source.Card.Capture; layers != nil {
			notices = append(notices, Notice{Text: "taken off: " + strings.Join(layers, ", then ")})
		}
		for _, note := range source.Card.Notes {
			notices = append(notices, Notice{Text: note, IsWarning: isServed})
		}
	}
	if source.Trail != nil && source.Trail.Platform != "" {
		message := "no client looks here, at " + source.Trail.Platform + "'s path: give clients the card's URL"
		notices = append(notices, warning(message))
	}
	// It is no news that an agent with a 0.3 card was asked in 0.3.
	expects03 := isFetchedExtended && !source.Public.Card.Layout.Addresses(schema.Gen10)
	if source.Fallback != "" && !expects03 {
		notices = append(notices, Notice{Text: source.Fallback})
	}
	return notices
}
