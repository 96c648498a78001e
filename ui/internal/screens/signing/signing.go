// Package signing is the Signatures screen, which gets the keys to verify a card with.
package signing

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/signatures"
)

// Screen lists the card's signatures and canonical forms.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	const question = "Your keys: a file or a URL with JWKS, JWK or PEM"
	withYours := action.AskPath(question, "", func(from string) action.Request {
		return verify(func(ctx context.Context) ([]signature.Key, error) { return load.Keys(ctx, from, s.Network) })
	})
	ownKeys := func(ctx context.Context) ([]signature.Key, error) {
		keys, faults := s.Card.OwnKeys(ctx)
		if len(keys) == 0 {
			return nil, faults[0]
		}
		return keys, nil
	}
	// Whoever wrote the card chose the address of its keys, so the user is asked first.
	withItsOwn := action.Confirm("Fetch the keys that the card names?", verify(ownKeys),
		text.Plain("A match proves only that the card agrees with itself."))
	sentence := signatures.Sentence(s.Signatures)
	if len(s.Signatures.Keys) == 0 {
		next := view.Step{Key: action.Menu.Name(), Purpose: "to verify with your keys"}
		sentence = text.Join(sentence, text.Plain(": "), next.Pressed(), text.Plain("."))
	}
	actions := []action.Action{
		action.Named("Verify with your keys", withYours),
		action.Named("Verify with the keys that the card names (jku)", withItsOwn),
	}
	return screens.Sheet{Table: signatures.Table(s.Signatures), Summary: view.Summary{sentence}, Actions: actions}
}

// verify returns the work of getting more keys, and then of checking the signatures again.
func verify(get func(context.Context) ([]signature.Key, error)) action.Request {
	job := func(ctx context.Context) action.Request {
		keys, err := get(ctx)
		if err != nil {
			return action.Fail("There are no keys", err)
		}
		return screens.Set(func(s *screens.Subject) {
			s.Signatures = analysis.Verify(s.Card.Card, slices.Concat(s.Signatures.Keys, keys))
		})
	}
	return action.Work{Doing: "loading the keys", Job: job, Background: true}
}
