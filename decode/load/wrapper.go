package load

import (
	"errors"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
)

// isPublishedName reports whether clients fetch a file of this name as the card.
func isPublishedName(name string) bool {
	return strings.EqualFold(name, path.Base(model.WellKnown)) || strings.EqualFold(name, path.Base(model.OldWellKnown))
}

// cardName matches names such as tide.agent-card.yaml and a2a_card.json.
var cardName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[-_.])(agent[-_.]?card|a2a[-_.]?card)\.[a-z]+$`)
})

// isCardName reports whether a file's name says that it is a card.
func isCardName(name string) bool { return isPublishedName(name) || cardName().MatchString(name) }

// inContainer reports whether a search found cards that a client, given the same bytes, would not see.
func inContainer(cards []decode.Found) bool {
	if len(cards) == 0 || !isMeantAsCard(cards[0]) {
		return false
	}
	return cards[0].Err != nil || cards[0].Card.Container != nil
}

// asPublished returns what clients make of a container that stands where they expect a card.
// An object comes back as a card that wraps others. Anything else is an error.
func asPublished(data []byte, cards []decode.Found) (*model.Card, error) {
	advice := "to see a card in it, add #" + cards[0].Pointer + " to the source"
	wrapper, err := decode.Card(data, decode.JSON)
	if err == nil {
		for _, found := range cards {
			wrapper.Wraps = append(wrapper.Wraps, found.Pointer)
		}
		wrapper.Notes = append(wrapper.Notes, "clients get this wrapper; "+advice)
		return wrapper, nil
	}
	failure, _ := errors.AsType[*model.Error](err) // decode.Card has no other kind
	if card := cards[0].Card; card != nil && card.Container.Format != model.FormatJSON {
		failure = &model.Error{
			Position: model.Position{Line: 1, Column: 1},
			Message:  "this is " + string(card.Container.Format) + ", and clients read one JSON object here",
			Blame:    model.BlameInput,
		}
	}
	failure.Unrelated = false
	failure.Hint = "publish one card on its own, as JSON; " + advice
	return nil, failure
}
