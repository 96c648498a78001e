package model

import (
	"slices"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Where a card lives, now and before 0.3.
const (
	WellKnown    = "/.well-known/agent-card.json"
	OldWellKnown = "/.well-known/agent.json"
)

// A Trail is what a server did: every request that was made to it, and what came back. A fetch fills it partly,
// and a probe fully. It holds no credentials.
type Trail struct {
	Typed string // the URL as the user gave it, with a scheme
	// Source is set, as in "example:live", if the URLs end with this process. A later command must name it instead.
	Source    string
	Exchanges []*Exchange // in order

	Found *Exchange // the one that gave the card
	Other *Exchange // the same URL, asked as the other generation does; nil for a card that a call gave

	AtOrigin bool // a path was typed, and only the origin had a card
	Public   bool // the card came from a public address
	// Platform is set, as in "Mastra", if the card was only at that platform's own path, where no client looks.
	Platform string

	// Only a probe sets the rest. Any of these exchanges may be nil.
	Again            *Exchange   // the request that found the card, repeated with [ForeignOrigin]
	Anonymous        *Exchange   // that request without credentials, if there were any
	NewName, OldName *Exchange   // the two well-known names, beside the card that was found
	Uncached         []*Card     // the cards behind a cache, if they differ from what it serves
	Interfaces       []Interface // what each address speaks, whether or not a client chooses it
}

// ForeignOrigin is an Origin header that no server lists.
const ForeignOrigin = "https://example.com"

// For returns the exchange that shows what the generation's clients get.
func (t *Trail) For(g schema.Generation) *Exchange {
	if t.Other != nil && t.Other.Generation() == g {
		return t.Other
	}
	return t.Found
}

// An Exchange is one request and its reply.
type Exchange struct {
	Purpose string // as in "the card, as js-1.3.0 asks"; "" for the search for the card
	URL     string
	Version string // the A2A-Version header; "" for none
	Request string // in one line
	Command string // repeats the request in a shell

	Status      int    // HTTP's, or for a gRPC refusal the one that matches it; 0 without a reply
	Reply       string // the status, the headers that matter and the start of the body, or why there is no reply
	Redirects   []Redirect
	Header      map[string]string // the reply's headers that bear on a card, by canonical name
	Certificate *Certificate
	Elapsed     time.Duration

	Heard *Reply // of a message

	// A request for the card has one of these.
	Card *Card
	Miss string // why there is no card
}

// AsksForCard reports whether the exchange is a request for the card.
func (e *Exchange) AsksForCard() bool { return e.Card != nil || e.Miss != "" }

// Generation returns the generation whose clients ask as this exchange did.
func (e *Exchange) Generation() schema.Generation {
	if e.Version == "" || strings.HasPrefix(e.Version, "0.") {
		return schema.Gen03
	}
	return schema.Gen10
}

// FinalURL returns the URL that answered.
func (e *Exchange) FinalURL() string {
	if len(e.Redirects) == 0 {
		return e.URL
	}
	return e.Redirects[len(e.Redirects)-1].To
}

// VariesByVersion reports whether the reply names A2A-Version in Vary.
func (e *Exchange) VariesByVersion() bool {
	return strings.Contains(strings.ToLower(e.Header["Vary"]), "a2a-version")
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
	LacksIssuer     bool          // the server sends it alone, and nobody that is trusted has signed it
}

// Remedy says how to make a certificate verify.
func (c *Certificate) Remedy() string {
	if c.LacksIssuer {
		return "serve the whole chain, with the certificate of " + phrase.Quote(c.Issuer) + " after the server's own"
	}
	return "install a valid certificate, or give clients your CA"
}

// With returns the trail as it would be if the server gave an edited card wherever it gave the one that was found.
// A nil trail stays nil.
func (t *Trail) With(card *Card) *Trail {
	if t == nil || t.Found.Card == card {
		return t
	}
	withEdit := func(exchange *Exchange) *Exchange {
		if exchange == nil || exchange.Card == nil || exchange.Card.Text.Content != t.Found.Card.Text.Content {
			return exchange
		}
		again := *exchange
		again.Card = card
		return &again
	}
	edited := *t
	edited.Found = withEdit(t.Found)
	edited.Other = withEdit(t.Other)
	edited.Exchanges = slices.Clone(t.Exchanges)
	for i, exchange := range t.Exchanges {
		switch exchange {
		case t.Found:
			edited.Exchanges[i] = edited.Found
		case t.Other:
			edited.Exchanges[i] = edited.Other
		}
	}
	return &edited
}
