package sdk

import "github.com/a2a-cardscope/cardscope/model/schema"

// A Tally counts the current clients of one generation, each with any needed binding turned on.
// A client that ships none of the card's bindings, or that a probe cannot follow, is left out.
// A client that falls back to the other generation's protocol is in the total only,
// since it shows nothing about its own generation.
type Tally struct {
	Generation  schema.Generation
	Total       int
	Reach       int // call the right address in the right way
	Through     int // do so with their authentication
	Unconfirmed int // may do so; a probe could not tell
	Failing     int // do not reach the agent in either protocol, or get no answer
	Unanswered  int // do reach it, and get no answer to a message
}

// Count sums up the results of one generation.
func Count(results []Result, generation schema.Generation) Tally {
	tally := Tally{Generation: generation}
	for _, result := range results {
		if result.Client.Generation != generation || !result.Counted() {
			continue
		}
		tally.Total++
		best := result.Best()
		if !best.Outcome.Reaches() && best.Outcome != Unconfirmed {
			tally.Failing++
		}
		if best.Send.Failed() || best.Stream.Failed() {
			tally.Unanswered++
		}
		if best.FallsBack() {
			continue
		}
		if best.Outcome.Reaches() {
			tally.Reach++
		}
		if result.Works() {
			tally.Through++
		}
		if best.Outcome == Unconfirmed {
			tally.Unconfirmed++
		}
	}
	return tally
}

// Counted reports whether the result is in the total of its generation's [Tally].
func (r Result) Counted() bool { return r.Client.Current && !r.LacksBinding && !r.LeftOut }

// A Change is one client that fares differently with two cards.
type Change struct{ Before, After Result }

// Changes lists the clients that fare better or worse, each with any needed binding turned on.
// Both lists must come from [Run].
func Changes(before, after []Result) (changes []Change) {
	for i := range min(len(before), len(after)) {
		if before[i].rank() != after[i].rank() {
			changes = append(changes, Change{Before: before[i], After: after[i]})
		}
	}
	return changes
}

// Worse reports whether the client stops reaching the agent, or loses its authentication.
func (c Change) Worse() bool { return c.After.rank() < c.Before.rank() }

// rank orders outcomes: 2 if the client gets through, 1 if it loses only the authentication, and otherwise 0.
func (r Result) rank() int {
	outcome := r.Best().Outcome
	switch {
	case outcome.Through():
		return 2
	case outcome.Reaches():
		return 1
	}
	return 0
}
