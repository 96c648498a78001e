package signatures

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Signatures screen.
type Screen struct {
	screen.Sheet
	network      load.Network
	source       *load.Result
	verification *analysis.Verification
}

// New returns a screen that fetches the user's keys under the network settings of some options.
func New(options load.Options) *Screen {
	s := &Screen{network: options.Network}
	s.EnterHint = "open"
	return s
}

// Show lists the subject's signatures and canonical forms, and keeps the cursor's place.
func (s *Screen) Show(subject screen.Subject, _ screen.Target) screen.Job {
	source := subject.Card.Result
	verification := subject.Signatures
	if source == s.source && verification == s.verification {
		return screen.Unchanged
	}
	return func(ctx context.Context) screen.Finish {
		entries := entriesOf(ctx, verification)
		return screen.Local(func() {
			s.source = source
			s.verification = verification
			s.Title = titleOf(verification)
			s.Set(entries)
		})
	}
}

// Actions adds the keys that fetch keys.
func (s *Screen) Actions() []screen.Action {
	return append(s.Sheet.Actions(),
		screen.Bind("K", "verify with keys from a file or a URL", "keys", s.askForKeys),
		screen.Bind("J", "verify with the keys that the card itself names (jku)", "its jku", s.offerOwnKeys))
}

// askForKeys asks for a file or a URL with the user's keys, and verifies with them.
func (s *Screen) askForKeys() screen.Request {
	network := s.network
	return screen.AskPath("keys (JWKS, JWK or PEM; a file or a URL)", "", func(from string) screen.Request {
		return addKeys(func(ctx context.Context) ([]signature.Key, error) { return load.Keys(ctx, from, network) })
	})
}

// offerOwnKeys asks before it fetches the keys that a card names, because whoever wrote the card chose that address.
func (s *Screen) offerOwnKeys() screen.Request {
	source := s.source
	fetch := func(ctx context.Context) ([]signature.Key, error) {
		keys, faults := source.OwnKeys(ctx)
		if len(keys) == 0 {
			return nil, faults[0]
		}
		return keys, nil
	}
	return screen.Confirm{
		Question: "fetch the keys that the card names? A match proves only self-consistency.",
		Then:     screen.Send(addKeys(fetch)),
	}
}

// addKeys returns the work of getting some keys, and then of verifying with them.
func addKeys(get func(context.Context) ([]signature.Key, error)) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		keys, err := get(ctx)
		if err != nil {
			return screen.Send(screen.Fail("No keys", err))
		}
		return screen.Send(verifyWith(keys))
	}
	return screen.Work{Doing: "loading the keys", Job: job, Background: true}
}

// verifyWith returns the request to check the signatures again, with more keys than so far.
func verifyWith(more []signature.Key) screen.Request {
	verify := func(_ context.Context, subject screen.Subject) (screen.Subject, error) {
		keys := slices.Concat(subject.Signatures.Keys, more)
		subject.Signatures = analysis.Verify(subject.Card.Card, keys)
		return subject, nil
	}
	return screen.Revise{Doing: "verifying", Change: verify}
}
