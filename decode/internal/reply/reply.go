// Package reply reads what came back for a message, and lists everything about it that some client minds.
// What each client then does is the business of package sdk.
//
// Start with [Read]. transport.go splits a reply into events, event.go takes off what is around each one, and
// fields.go turns the problems that package read finds inside it into flaws.
package reply

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A reader gathers one reply.
type reader struct {
	model.Reply
	polled bool // it is the reply to a lookup of the task, which holds the task without a wrapper

	events int // including those that could not be read
	answer strings.Builder
	tagged bool // some part of the answer has the "kind" that it needs, or needs none
}

// Read reads the reply to a message. The error is that of the request. Of the call, it needs the fields
// that say what was sent.
func Read(call model.Reply, got rpc.Reply, err error) *model.Reply {
	return (&reader{Reply: call}).read(got, err)
}

// Poll returns a reply as it is once the client has looked up its task again.
func Poll(earlier *model.Reply, got rpc.Reply, err error) *model.Reply {
	r := &reader{Reply: *earlier, polled: true}
	isSettledAnew := func(f model.Flaw) bool { return f.Kind > model.NotFromAgent || f.Kind == model.PastLimit }
	r.Flaws = slices.DeleteFunc(slices.Clone(r.Flaws), isSettledAnew)
	r.Events = nil
	return r.read(got, err)
}

func (r *reader) read(got rpc.Reply, err error) *model.Reply {
	const longestAnswer = 2000
	r.readTransport(got, err)
	r.Answer = phrase.Shorten(model.AllSecrets.Mask(strings.TrimSpace(r.answer.String())), longestAnswer)
	r.readEnding(got, err)
	return &r.Reply
}

// inTaggedJSON reports whether the reply should be in the JSON of 0.3's JSON-RPC binding.
func (r *reader) inTaggedJSON() bool { return r.Generation == schema.Gen03 && r.Binding == rpc.JSONRPC }

// add records a flaw, unless the reply has one like it already.
func (r *reader) add(flaw model.Flaw) {
	const longestQuote = 300
	isLike := func(f model.Flaw) bool {
		sameKey := f.Key == flaw.Key || f.Kind == model.UnknownKey // An agent can make up any number of keys.
		return f.Kind == flaw.Kind && f.In == flaw.In && f.Foreign == flaw.Foreign && sameKey
	}
	if !slices.ContainsFunc(r.Flaws, isLike) {
		flaw.Got = phrase.Shorten(model.AllSecrets.Mask(flaw.Got), longestQuote)
		flaw.Message = model.AllSecrets.Mask(flaw.Message)
		r.Flaws = append(r.Flaws, flaw)
	}
}

// flag records a flaw that has no place in an event.
func (r *reader) flag(kind model.FlawKind, message, got string) {
	r.add(model.Flaw{Kind: kind, Message: message, Got: got})
}

// judgeWhole looks at the events together, once the reply has ended.
func (r *reader) judgeWhole() {
	waitsForUser := r.State == "input-required" || r.State == "auth-required"
	switch {
	case r.events == 0:
		r.flag(model.NoEvents, "the stream ends without any event", "")
	case r.State == "failed", r.State == "canceled":
		r.flag(model.TaskFailed, "the task ends as "+r.State+r.saying(), r.Answer)
	case r.State == "rejected":
		r.flag(model.TaskRejected, "the agent rejects this message"+r.saying(), r.Answer)
	case r.Running() && !r.Streamed && r.Answer == "":
		r.flag(model.PastLimit, "the task is still "+r.State+" when the time is up", "")
	case r.Running():
		r.flag(model.Unfinished, "the task stays "+r.State+", and never gets a final state", r.State)
	case r.TaskID != "" && r.State == "":
		r.flag(model.Unfinished, "the task has no state that clients know", "")
	}
	switch {
	case r.Answer == "" && !waitsForUser && !r.Has(model.PastLimit) && !r.Has(model.TaskRejected):
		r.flag(model.NoAnswer, "the reply holds no answer: no message or artifact has any content", "")
	case r.Answer != "" && !r.tagged:
		r.flag(model.KindlessAnswer, `no part of the answer has a "kind"`, "")
	}
}

// saying quotes the agent's words at the end of a clause, if it has said any.
func (r *reader) saying() string {
	if r.Answer == "" {
		return ""
	}
	return ", saying " + phrase.Quote(r.Answer)
}
