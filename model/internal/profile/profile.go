// Package profile models what each official client does with a card.
//
// A [Profile] is settings on shared code: a parser, which says what the client accepts and which authentication it
// sees, and a chooser, which says which endpoint it calls. clients.go lists the profiles, and messages.go lists the
// errors that they print. A file that is named after a language holds the oddities and the wording of its SDKs.
package profile

import (
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Profile is one official SDK at one version, with its options.
type Profile struct {
	Name       string
	Generation schema.Generation
	Current    bool    // verdicts count it
	Unrun      bool    // it is known only from its source
	Habits     *Habits // nil if its requests are not known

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
