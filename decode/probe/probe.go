// Package probe finds out which clients can use a live agent, and why the others cannot.
//
// Start with [Run] in run.go. It takes each client on a walk: it fetches the card as that client does (fetch.go), lets
// the client's profile choose an interface, and there looks up a task that does not exist (call.go). Such a lookup
// has no side effects, and an agent that answers "task not found" has shown that it works. A probe never sends a
// message.
//
// Each client's lookup is compared with the plain lookup, which is cardscope's own. Where one fails, control requests
// change one thing at a time to find the cause; the files named cause_ hold those. The result is a ruling: an outcome
// for the client, and a diagnosis for the user. A session (session.go) makes each distinct request only once.
package probe

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A card is a stranger's list of addresses, so it does not get to choose how many connections are made.
const (
	maxInterfaces  = 32
	maxConnections = 8
	maxRequests    = 150 // of the walks and the controls, in one probe
	maxRedirects   = 10
)

const notFetched = "only a card from the network can be probed"

// Interfaces is [Declared] for a source. The error is a [*model.Error] if the source was not fetched.
func Interfaces(source *load.Result) ([]model.Interface, error) {
	if !wasFetched(source) {
		return nil, &model.Error{Message: notFetched, Hint: "give the agent's URL"}
	}
	return Declared(source.Trail), nil
}

func wasFetched(source *load.Result) bool { return source != nil && web.ClientOf(source.Link) != nil }

// Declared lists the interfaces of the cards that a trail led to, as yet without answers.
// A local source has no trail, and so gives none; [Interfaces] returns an error for it.
func Declared(trail *model.Trail) []model.Interface {
	if trail == nil || trail.Found == nil || trail.Found.Card == nil {
		return nil
	}
	cards := []*model.Card{trail.Found.Card}
	if trail.Other != nil && trail.Other.Card != nil {
		cards = append(cards, trail.Other.Card)
	}
	return withinLimit(check.Interfaces(cards...))
}

// withinLimit marks the interfaces beyond maxInterfaces as skipped.
func withinLimit(interfaces []model.Interface) []model.Interface {
	asked := 0
	for i := range interfaces {
		if interfaces[i].Skip != "" {
			continue
		}
		asked++
		if asked > maxInterfaces {
			interfaces[i].Skip = fmt.Sprintf("it is past the limit of %d interfaces", maxInterfaces)
		}
	}
	return interfaces
}

// An Update is one answer: for interfaces[Interface].Answers[Index].
type Update struct {
	Interface, Index int
	Answer           model.Answer
}

// Ask puts one question for each generation to each interface, under the rules of
// a fetched source. Answers recordCall as they come, and the channel closes after the last.
// For a source that was not fetched, nothing is sent, and every answer says so.
func Ask(ctx context.Context, source *load.Result, interfaces []model.Interface) <-chan Update {
	updates := make(chan Update, 2*len(interfaces)) // nothing waits on a reader that has left
	interfaces = slices.Clone(interfaces)           // the caller fills its own in meanwhile
	go func() {
		defer close(updates)
		var workers errgroup.Group
		workers.SetLimit(maxConnections)
		for i, at := range interfaces {
			for index, g := range schema.Generations() {
				workers.Go(func() error {
					answer := ask(ctx, source, at, g)
					updates <- Update{Interface: i, Index: index, Answer: answer}
					return nil
				})
			}
		}
		_ = workers.Wait() // a failure is an answer, not an error
	}()
	return updates
}

// ask makes one plain lookup in a session of its own.
func ask(ctx context.Context, source *load.Result, at model.Interface, g schema.Generation) model.Answer {
	if !wasFetched(source) {
		at.Skip = cmp.Or(at.Skip, notFetched)
		return model.Answer{Generation: g, Speaks: model.Unsure, Why: "not tried: " + at.Skip}
	}
	alone := &endpoint{session: newSession(ctx, source, nil), at: at, extensions: rpc.RequiredExtensions(source.Card)}
	return alone.plainLookup(g).answer(g)
}

// randomID returns a version 4 UUID, since some servers check an id's form before they look it up.
func randomID() string {
	var b [16]byte
	_, _ = rand.Read(b[:])  // it never fails
	b[6] = b[6]&0x0f | 0x40 // the version
	b[8] = b[8]&0x3f | 0x80 // the variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
