package start

import (
	"context"
	"errors"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

// pastedText returns a paste with the line ends that a terminal has turned into carriage returns.
func pastedText(paste []rune) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(paste))
}

// sourceIn returns a paste without the spaces and quotes that come along with a path.
func sourceIn(paste []rune) string { return strings.Trim(pastedText(paste), " \t\n'\"") }

// NamesSource reports whether a paste is a path or a URL, or a short word that may be a part of one.
func NamesSource(paste []rune) bool {
	const shortestCapture = 32
	source := sourceIn(paste)
	return load.IsSource(source) || len(source) < shortestCapture && !strings.ContainsAny(source, " \n")
}

// Paste opens a card or a capture in the stead of a place, and explains an error.
// A path or a URL only goes into the prompt, so that a paste alone contacts nobody.
func (s *Start) Paste(paste []rune, from places.Place) action.Request {
	if load.IsSource(sourceIn(paste)) {
		return s.Ask(sourceIn(paste), from)
	}
	options := s.session.Later()
	return action.Slow("reading the paste", func(ctx context.Context) action.Request {
		pasted := pastedText(paste)
		lenient := options
		lenient.Stdin = strings.NewReader(pasted)
		lenient.Traffic = true
		entries := load.Cards(ctx, load.Pasted, lenient)
		failure, _ := errors.AsType[*model.Error](entries[0].Err)
		explanation, err := explain.Answer(pasted, s.session.Pair)
		page := action.Read{Title: "What you pasted", Lines: explanation}
		switch {
		case len(entries) > 1, failure == nil && (err != nil || !isQuotedByError(entries[0].Result.Card, pasted)):
			return s.show(load.Pasted, options, entries, from)
		case failure == nil:
			open := s.show(load.Pasted, options, entries, from)
			page.Actions = []action.Action{action.Open.Does("Open what it quotes", open).Hinted("open what it quotes")}
			return page
		case err == nil && (failure.Unrelated || sdk.Recognize(pasted) != nil):
			return page
		case failure.Unrelated:
			return action.Fail("This is no card, capture or error that cardscope knows", err)
		}
		return action.Fail("It could not be opened", failure)
	})
}

// isQuotedByError reports whether a card was picked out of a text that has a known error.
func isQuotedByError(card *model.Card, pasted string) bool {
	return card.Capture != nil && sdk.Recognize(pasted) != nil
}
