// Package live puts cards and replies through the official Go and JS clients of both generations.
//
// Under a [Runner], each client reads the card with its own resolver, builds a client with its own factory, and makes
// one get-task call. The HTTP layer is a stub that records the request, so nothing is dialled, whatever the card names.
// A client has its default bindings, except that one with "+compat" has its option for 0.3 and gRPC as well.
//
// Under a [Caller], the clients send real messages to an agent that the test serves on loopback.
//
// The JS clients need Node.js, and "npm ci" in the folder js.
package live

import (
	"context"
	"encoding/base64"
	"log/slog"
	"slices"
	"testing"

	log03 "github.com/a2aproject/a2a-go/log"
	log10 "github.com/a2aproject/a2a-go/v2/log"

	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// An Observation is what one client did with a card.
type Observation struct {
	Client string    // as in [sdk.Client.Name]
	Stage  sdk.Stage // the last stage that the client began
	Error  string    // what stopped it there; "" if it made its request

	// These say what the factory chose. They are empty before the stage [sdk.Call].
	URL     string // as the card gives it
	Binding string
	Version string

	Request *Request // nil if the client made none, and for gRPC in JS

	// Schemes sums up each scheme as code written against the SDK's types reads it: "apiKey:LOCATION:NAME",
	// "http:SCHEME", "oauth2:FLOW+FLOW", "openIdConnect:URL", "mutualTLS", or "?" for one that it cannot make out.
	Schemes map[string]string
	// Requirements holds the scopes of each scheme in each alternative. A scope that cannot be read is "?".
	Requirements []map[string][]string
}

// Connects reports whether the factory built a client.
func (o Observation) Connects() bool { return o.Stage == sdk.Call }

// A Request is the get-task call. For gRPC, Method is the full name of the method, and URL is the target.
type Request struct{ Method, URL, Body string }

// A Runner holds the clients. It is not safe for concurrent use.
type Runner struct{ node *node }

// Start starts the one Node.js process that serves every card until the test ends.
func Start(t testing.TB) *Runner {
	t.Helper()
	return &Runner{node: startNode(t, "run.js")}
}

// Run returns what each client does with the bytes of a card.
func (r *Runner) Run(t testing.TB, card []byte) []Observation {
	t.Helper()
	var inJS []Observation
	r.node.ask(t, base64.StdEncoding.EncodeToString(card), &inJS)
	return append(RunGo(t.Context(), card), inJS...)
}

// RunGo is [Runner.Run] for the Go clients alone, and needs no Node.js.
func RunGo(ctx context.Context, card []byte) []Observation {
	ctx = quietly(ctx)
	return []Observation{runGo03(ctx, card), runGo10(ctx, card, false), runGo10(ctx, card, true)}
}

// quietly returns a context in which the Go SDKs log nothing.
func quietly(ctx context.Context) context.Context {
	quiet := slog.New(slog.DiscardHandler)
	return log10.AttachLogger(log03.WithLogger(ctx, quiet), quiet)
}

// CanPrint reports whether the client that made an observation ever gives an error that matches.
// The Go clients walk their maps in random order, so one card can give several errors.
func CanPrint(ctx context.Context, seen Observation, card []byte, matches func(message string) bool) bool {
	if matches(seen.Error) {
		return true
	}
	// Each order of a small map comes once in 8 walks or more, and an error depends on two maps at most.
	const tries = 2000
	for range tries {
		again := RunGo(ctx, card)
		i := slices.IndexFunc(again, func(o Observation) bool { return o.Client == seen.Client })
		if i < 0 {
			return false
		}
		if matches(again[i].Error) {
			return true
		}
	}
	return false
}
