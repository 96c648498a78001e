package sdk

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An Outcome is how far one client gets.
type Outcome string

// The outcomes that a card alone decides.
const (
	OK           Outcome = "ok"
	Untyped      Outcome = "untyped"       // it connects, and hands the schemes over as plain JSON
	LosesAuth    Outcome = "loses-auth"    // it connects, but cannot read a scheme, requirement or scope of the card
	WrongVersion Outcome = "wrong-version" // it speaks 1.0 to an address that is declared only for 0.x
	WrongBinding Outcome = "wrong-binding" // it speaks JSON-RPC to an address that is declared for something else
	BadURL       Outcome = "bad-url"       // it builds a client whose address cannot be the agent's
	NoClient     Outcome = "no-client"     // its factory fails
	Rejects      Outcome = "rejects"       // its resolver fails
)

// The outcomes that need a server.
const (
	NoCard      Outcome = "no-card"     // it does not get a card
	CallFails   Outcome = "call-fails"  // a call fails
	Refused     Outcome = "refused"     // the card or a call is answered with 401 or 403
	Flaky       Outcome = "flaky"       // of several equal calls, some fail
	Unconfirmed Outcome = "unconfirmed" // nothing fails, but no safe request can show that it works
)

// Through reports whether a client reaches the agent with its authentication.
func (o Outcome) Through() bool { return o == OK || o == Untyped }

// Reaches reports whether a client calls the right address in the right way, with or without its authentication.
func (o Outcome) Reaches() bool { return o.Through() || o == LosesAuth }

// A Stage is one part of a client's way from a URL to a reply.
type Stage string

// The stages, in order.
const (
	Fetch  Stage = "fetch"
	Parse  Stage = "parse"
	Choose Stage = "choose"
	Call   Stage = "call"
)

// A Result is what one client, with its default settings, does with a card.
// Its texts can quote the card, so they are untrusted.
type Result struct {
	Client Client
	// Harm is the fault that decides the outcome. Only its Outcome is set if the client gets through.
	Harm
	// Harms lists what would have to be mended for the client to get through, the deciding fault first.
	// It includes faults that the client does not reach because it stops earlier.
	Harms []Harm
	// Mended is the first fault that stops only releases before [Client.Newer], or nil.
	// The rest of the result is what the client does without such faults, so they count against no card.
	Mended *MendedHarm

	// These say what the client calls. They are empty if it builds no client.
	URL, Binding, Tenant string
	Version              string // of the protocol that it speaks: "0.3" or "1.0"
	Interface            string // the JSON Pointer of the address that it chose
	Authentication       string // the card's requirements as the client sees them, in words; "none" if it sees none

	// Needs names a binding that the client ships and leaves off, if turning it on would let the client connect.
	// Enabled is then the result with that binding on.
	Needs   string
	Enabled *Result
	// LacksBinding says that the card offers the client's generation only standard bindings,
	// and that the client ships none of them.
	LacksBinding bool
	// Confirmed says that a probe made the client's call, and that the agent answered it properly.
	Confirmed bool
	// Send and Stream say what came of a message, and of a streamed one. Each is nil unless a probe sent it.
	Send, Stream *Answer
	// Card is the card that the client got. It is nil if a server gave it none.
	Card *model.Card
	// Fetched, Called and Extended are a probe's requests in the client's place, or nil where it made none.
	Fetched, Called, Extended *model.Exchange
	// LeftOut says that a probe could not follow the client, because its requests are not known.
	LeftOut bool
}

// A Harm is one thing in a card that stops a client, or makes it lose something.
type Harm struct {
	Outcome Outcome
	Stage   Stage
	Path    string // the JSON Pointer of the value or, if that is missing, of the place where it belongs
	Error   string // what the client's user reads; "" if it fails silently, or if its words are not known
	Why     string // the cause, as a clause without a subject: `has no default for "preferredTransport"`
}

// Best returns the result with any needed binding turned on.
func (r Result) Best() Result {
	if r.Enabled != nil {
		return *r.Enabled
	}
	return r
}

// Works reports whether the client gets through in the protocol of its own generation, with any needed binding
// turned on. Every count of clients goes by this.
func (r Result) Works() bool { return r.Best().Outcome.Through() && !r.Best().FallsBack() }

// FallsBack reports whether the client speaks the other generation's protocol, or takes its address from that layout.
func (r Result) FallsBack() bool {
	if r.Version == "" {
		return false
	}
	const list = "/supported" // This covers every spelling of supportedInterfaces that a client reads.
	fromList := len(r.Interface) >= len(list) && strings.EqualFold(r.Interface[:len(list)], list)
	readsOldLayout := r.Client.Generation == schema.Gen10 && !fromList
	return r.Version != string(r.Client.Generation) || readsOldLayout
}
