package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Hearing is what a client makes of the reply to a message.
type Hearing string

// The hearings.
const (
	Hears      Hearing = "ok"          // its user gets the answer
	Silent     Hearing = "silent"      // it reports no error, but its user gets nothing, or a wrong role or state
	Errs       Hearing = "fails"       // it fails with an error
	MayNotHear Hearing = "unconfirmed" // the reply, or what is known of the client, does not tell
)

// An Answer is what came of one message for one client.
type Answer struct {
	Hearing Hearing
	Error   string          // what its user reads, if it fails
	Flaw    *model.Flaw     // the one that decides the hearing, or nil
	Sent    *model.Exchange // nil if no message was sent in this client's place
}

// Failed reports whether a message is known not to get its answer to the client's user. A nil answer has not failed.
func (a *Answer) Failed() bool { return a != nil && (a.Hearing == Silent || a.Hearing == Errs) }

// Wishes is how much of a configuration a client sends with a message.
type Wishes uint8

// The wishes, from the sparest request to the fullest.
const (
	UnknownWishes Wishes = iota
	NoWishes             // it sends no configuration
	SomeWishes           // it sends one, which in 0.3 asks the agent to block
	AllWishes            // that has acceptedOutputModes too
)

// A messaging is how a client sends a message, and what it does with the reply. Each was seen in runs of the SDK.
type messaging struct {
	wishes03, wishes10 Wishes
	// These hold for each binding in each generation. A client has only those that it speaks.
	rpc03, rest03, grpc03, rpc10, rest10, grpc10 *tolerance
}

// A tolerance is what a client does about flaws in one binding. It passes over any flaw that is not listed.
type tolerance struct {
	refusals []refusal        // of those that fit a flaw, the first counts
	mends    []model.FlawKind // flaws that would spoil the answer, and that this client makes up for
}

// A refusal is a flaw at which a client fails.
type refusal struct {
	kind model.FlawKind
	// words is the error, with {method}, {got}, {in} and {key} for what it quotes, and … for what we leave out.
	words string
	not   call     // the kind of call for which it does not hold, if any
	keys  []string // if set, it holds only for these keys, or for any key in these messages
}

type call uint8

const (
	plain call = iota + 1
	streamed
)

// refuses returns a refusal for each of some kinds of flaw, which all give the same error.
func refuses(words string, kinds ...model.FlawKind) (all refusals) {
	for _, kind := range kinds {
		all = append(all, refusal{kind: kind, words: words})
	}
	return all
}

// overlooks returns refusals without an error, for flaws at which a client loses a part of the reply.
func overlooks(kinds ...model.FlawKind) refusals { return refuses("", kinds...) }

type refusals []refusal

func (all refusals) inStreams() refusals { return all.each(func(r *refusal) { r.not = plain }) }

func (all refusals) outsideStreams() refusals { return all.each(func(r *refusal) { r.not = streamed }) }

func (all refusals) at(keys ...string) refusals { return all.each(func(r *refusal) { r.keys = keys }) }

func (all refusals) each(change func(*refusal)) refusals {
	for i := range all {
		change(&all[i])
	}
	return all
}

// tolerating returns the tolerance of a client that mends some flaws, and fails at others.
func tolerating(mends []model.FlawKind, lists ...refusals) *tolerance {
	return &tolerance{mends: mends, refusals: slices.Concat(lists...)}
}

func (r refusal) fits(flaw model.Flaw, reply *model.Reply) bool {
	atKey := r.keys == nil || slices.Contains(r.keys, flaw.Key) || slices.Contains(r.keys, flaw.In)
	isExcepted := r.not == streamed && reply.Streamed || r.not == plain && !reply.Streamed
	return r.kind == flaw.Kind && atKey && !isExcepted
}

// Wishes returns how full the client's request is when it sends a message in a generation's protocol.
func (c Client) Wishes(spoken schema.Generation) Wishes {
	switch {
	case c.messaging == nil:
		return UnknownWishes
	case spoken == schema.Gen03:
		return c.messaging.wishes03
	}
	return c.messaging.wishes10
}

// toleranceOf returns nil if the client has never been run on such a reply.
func (c Client) toleranceOf(reply *model.Reply) *tolerance {
	m := c.messaging
	switch is03 := reply.Generation == schema.Gen03; {
	case m == nil:
		return nil
	case reply.Binding == grpc && is03:
		return m.grpc03
	case reply.Binding == grpc:
		return m.grpc10
	case reply.Binding == rest && is03:
		return m.rest03
	case reply.Binding == rest:
		return m.rest10
	case is03:
		return m.rpc03
	}
	return m.rpc10
}

// Hear returns what the client makes of a reply.
func (c Client) Hear(reply *model.Reply) Answer {
	t := c.toleranceOf(reply)
	answer := Answer{Hearing: Hears}
	for i, flaw := range reply.Flaws {
		hearing, words := t.meet(flaw, reply)
		if flaw.Kind == model.NotLabelled && reply.Binding == jsonRPC && !c.TakesReplyType(flaw.Got) {
			hearing = Errs
		}
		if hearing == Errs {
			quoted := strings.NewReplacer(
				"{method}", reply.Method, "{got}", flaw.Got, "{in}", flaw.In, "{key}", flaw.Key,
			)
			return Answer{Hearing: Errs, Error: quoted.Replace(words), Flaw: &reply.Flaws[i]}
		}
		if answer.Hearing == Hears || answer.Hearing == MayNotHear && hearing == Silent {
			answer = Answer{Hearing: hearing, Flaw: &reply.Flaws[i]}
		}
		if hearing == Silent && (flaw.Kind == model.JSONForStream || flaw.Kind == model.OpenLine) {
			break // It finds no event there, and so no further flaw.
		}
	}
	if answer.Hearing == Hears {
		answer.Flaw = nil
	}
	return answer
}

// meet returns what one flaw does to a client, with the template of any error. A nil tolerance is not known.
func (t *tolerance) meet(flaw model.Flaw, reply *model.Reply) (Hearing, string) {
	switch {
	case flaw.Kind.Inconclusive(), t == nil && !flaw.Kind.Valid():
		return MayNotHear, ""
	case t == nil, slices.Contains(t.mends, flaw.Kind):
		return Hears, ""
	}
	for _, r := range t.refusals {
		switch {
		case !r.fits(flaw, reply):
		case r.words == "":
			return Silent, ""
		default:
			return Errs, r.words
		}
	}
	if flaw.Kind.Spoils() {
		return Silent, ""
	}
	return Hears, ""
}
