package model

import (
	"slices"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Where a card lives, now and before 0.3.
const (
	WellKnown    = "/.well-known/agent-card.json"
	OldWellKnown = "/.well-known/agent.json"
)

// A Trail is how a card was fetched. It holds no credentials.
type Trail struct {
	Typed    string      // the URL as the user gave it, with a scheme
	Attempts []*Exchange // every request, in order
	Found    *Exchange   // the one that gave the card
	// Other asked the same URL as the other generation does. It is nil for a card that a call gave.
	Other    *Exchange
	AtOrigin bool // a path was typed, and only the origin had a card
	Public   bool // it came from a public address
	// Platform is set, as in "Mastra", if the card was only at that platform's own path, where no client looks.
	Platform string
	// Source is set, as in "example:live", if the URLs end with this process. A later command must name it instead.
	Source string
}

// For returns the attempt that shows what the generation's clients get.
func (t *Trail) For(g schema.Generation) *Exchange {
	if t.Other != nil && t.Other.Generation() == g {
		return t.Other
	}
	return t.Found
}

// An Exchange is one request, with the redirects that it followed.
type Exchange struct {
	URL         string
	Version     string // the A2A-Version header; "" for none
	Status      int    // 0 without a reply
	Redirects   []Redirect
	Header      map[string]string // the reply's headers that bear on a card, by canonical name
	Certificate *Certificate
	Elapsed     time.Duration
	Card        *Card
	Miss        string // why there is no card
	Purpose     string // "" for the search itself, else as in "without credentials"
}

// Generation returns the generation whose clients ask as this attempt did.
func (a *Exchange) Generation() schema.Generation {
	if a.Version == "" || strings.HasPrefix(a.Version, "0.") {
		return schema.Gen03
	}
	return schema.Gen10
}

// FinalURL returns the URL that answered.
func (a *Exchange) FinalURL() string {
	if len(a.Redirects) == 0 {
		return a.URL
	}
	return a.Redirects[len(a.Redirects)-1].To
}

// VariesByVersion reports whether the reply names A2A-Version in Vary.
func (a *Exchange) VariesByVersion() bool {
	return strings.Contains(strings.ToLower(a.Header["Vary"]), "a2a-version")
}

// A Redirect is one hop.
type Redirect struct {
	Status int
	To     string
}

// A Certificate is what matters about a server's TLS certificate.
type Certificate struct {
	Subject, Issuer string
	Expires         time.Time
	Left            time.Duration // when it was seen
	Fault           string        // why it does not verify; "" when it does
}

// With returns the trail as it would be if the server gave an edited card wherever it gave the one that was found.
// A nil trail stays nil.
func (t *Trail) With(card *Card) *Trail {
	if t == nil || t.Found.Card == card {
		return t
	}
	withEdit := func(attempt *Exchange) *Exchange {
		if attempt == nil || attempt.Card == nil || attempt.Card.Text.Content != t.Found.Card.Text.Content {
			return attempt
		}
		again := *attempt
		again.Card = card
		return &again
	}
	edited := *t
	edited.Found = withEdit(t.Found)
	edited.Other = withEdit(t.Other)
	edited.Attempts = slices.Clone(t.Attempts)
	for i, attempt := range t.Attempts {
		switch attempt {
		case t.Found:
			edited.Attempts[i] = edited.Found
		case t.Other:
			edited.Attempts[i] = edited.Other
		}
	}
	return &edited
}
