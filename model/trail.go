package model

import (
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
	Typed    string     // the URL as the user gave it, with a scheme
	Attempts []*Attempt // every request, in order
	Found    *Attempt   // the one that gave the card
	// Other asked the same URL as the other generation does. It is nil unless
	// the reply had "Vary: A2A-Version" or the deployment was surveyed.
	Other    *Attempt
	AtOrigin bool // a path was typed, and only the origin had a card
	Public   bool // it came from a public address
	// Platform is set, as in "Mastra", if the card was only at that platform's own path, where no client looks.
	Platform string
	// Source is set, as in "example:live", if the URLs end with this process. A later command must name it instead.
	Source string
}

// For returns the attempt that shows what the generation's clients get.
func (t *Trail) For(g schema.Generation) *Attempt {
	if t.Other != nil && t.Other.Generation() == g {
		return t.Other
	}
	return t.Found
}

// An Attempt is one request, with the redirects that it followed.
type Attempt struct {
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
func (a *Attempt) Generation() schema.Generation {
	if a.Version == "" || strings.HasPrefix(a.Version, "0.") {
		return schema.Gen03
	}
	return schema.Gen10
}

// FinalURL returns the URL that answered.
func (a *Attempt) FinalURL() string {
	if len(a.Redirects) == 0 {
		return a.URL
	}
	return a.Redirects[len(a.Redirects)-1].To
}

// VariesByVersion reports whether the reply names A2A-Version in Vary.
func (a *Attempt) VariesByVersion() bool {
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
