// Package profile models what each official client does with a card.
//
// A [Profile] is settings on shared code. Its parser says what the client accepts and which authentication it sees.
// Its chooser says which endpoint it calls. Read clients.go first, which lists the profiles, and then run.go, which
// takes one profile through a card:
//
//  1. parser.go walks the card against the types in shape.go, and collects the faults that make the client reject it.
//     schemes.go and requirements.go do the same for the authentication, and note what the client loses of it.
//  2. chooser.go picks one of the endpoints that endpoints.go has read, and address.go judges its address.
//
// Unlike the real client, a run goes on after a fault, so that a report can list everything that has to be mended.
//
// A file that is named after a language holds the oddities of its SDKs, and words their errors from the templates in
// messages.go. recognize.go goes the other way, from a pasted error to its cause.
package profile

import (
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Profile is one official SDK at one version, with its options.
type Profile struct {
	Name       string
	Generation schema.Generation
	Current    bool          // verdicts count it
	Unrun      bool          // it is known only from its source
	HTTP       *HTTPBehavior // nil if its requests are not known

	parser  *parser
	chooser *chooser
	enabled []string // the bindings that are on by default, in the order in which its errors list them
	optIn   []string // the bindings that it ships and leaves off
}

// An Outcome is how far a client gets. Package sdk explains each one.
type Outcome string

// The outcomes.
const (
	OK           Outcome = "ok"
	Untyped      Outcome = "untyped"
	LosesAuth    Outcome = "loses-auth"
	WrongVersion Outcome = "wrong-version"
	WrongBinding Outcome = "wrong-binding"
	BadURL       Outcome = "bad-url"
	NoClient     Outcome = "no-client"
	Rejects      Outcome = "rejects"
)

// A Harm is one thing in a card that stops a client, or makes it lose something.
type Harm struct {
	Outcome Outcome
	Path    string
	Error   string
	Why     string
}

// A Result is what one client does with a card. Package sdk explains its members.
type Result struct {
	Outcome Outcome
	Harms   []Harm // unless the outcome is OK or Untyped, the first one decides it

	URL, Binding, Tenant string
	Version              string
	Interface            string
	Authentication       string

	Enabled      *Result // with every shipped binding on, if only that lets it build a client
	LacksBinding bool
}
