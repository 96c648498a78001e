package probe

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// callInterfaces asks every interface what it speaks, and then makes each client's call at the one that it chooses.
// The calls to one address go one after another, so that replicas which take turns show.
func (v *visit) callInterfaces() {
	v.listEndpoints()
	var chosen, others []*endpoint
	for _, e := range v.endpoints {
		if slices.ContainsFunc(v.walkers, func(w *walker) bool { return w.endpoint == e }) {
			chosen = append(chosen, e)
		} else {
			others = append(others, e)
		}
	}
	// The addresses that clients choose come first, so that a long list of others cannot use up the requests.
	for _, endpoints := range [][]*endpoint{chosen, others} {
		eachEndpoint(endpoints, (*endpoint).askEachGeneration)
		eachEndpoint(endpoints, v.examine)
	}
	// The declared endpoints come first in the list, in the order of v.trail.Interfaces.
	for i, e := range v.endpoints {
		v.remarks = append(v.remarks, e.remarks...)
		if e.declared {
			e.at.Answers = e.correctedAnswers()
			v.trail.Interfaces[i] = e.at
		}
	}
}

// askEachGeneration fills in a declared endpoint's row in the table of interfaces.
func (e *endpoint) askEachGeneration() {
	if !e.declared {
		return
	}
	if e.at.Binding == rpc.GRPC { // A call that a proxy does not pass on may hang, and one wait is enough.
		var calls sync.WaitGroup
		for _, g := range schema.Generations() {
			calls.Go(func() { e.plainLookup(g) })
		}
		calls.Wait()
	}
	for i, g := range schema.Generations() {
		e.at.Answers[i] = e.plainLookup(g).answer(g)
	}
}

// eachEndpoint works on several endpoints at a time, and returns when all are done.
func eachEndpoint(endpoints []*endpoint, do func(*endpoint)) {
	var workers errgroup.Group
	workers.SetLimit(maxConnections)
	for _, e := range endpoints {
		workers.Go(func() error {
			do(e)
			return nil
		})
	}
	_ = workers.Wait() // a failure is an answer, not an error
}

// listEndpoints finds the interfaces of every card, and the one that each client calls.
func (v *visit) listEndpoints() {
	extensions := rpc.RequiredExtensions(v.source.Card)
	add := func(at model.Interface, declared bool) *endpoint {
		e := &endpoint{
			session:    v.session,
			at:         at,
			extensions: extensions,
			declared:   declared,
			rulings:    map[schema.Generation]ruling{},
		}
		v.endpoints = append(v.endpoints, e)
		return e
	}
	v.trail.Interfaces = withinLimit(check.Interfaces(v.cards()...))
	for _, at := range v.trail.Interfaces {
		add(at, true)
	}
	for _, w := range v.walkers {
		chosen := w.best()
		if !w.Client.Walked() || chosen.URL == "" {
			continue
		}
		atAddress := func(e *endpoint) bool { return e.at.URL == chosen.URL }
		same := func(e *endpoint) bool {
			return atAddress(e) && e.at.Binding == chosen.Binding && e.at.Tenant == chosen.Tenant
		}
		if i := slices.IndexFunc(v.endpoints, same); i >= 0 {
			w.endpoint = v.endpoints[i]
		} else if i := slices.IndexFunc(v.endpoints, atAddress); i >= 0 {
			// The client calls a declared address, but with a binding or tenant that the card does not declare.
			at := v.endpoints[i].at
			at.Binding = chosen.Binding
			at.Tenant = chosen.Tenant
			w.endpoint = add(at, false)
		}
	}
}

// speaks returns the generation in which the client calls.
func (w *walker) speaks() schema.Generation { return schema.Generation(w.best().Version) }

// examine judges an endpoint in each generation that it declares or that a client calls it in, and then makes those
// clients' calls.
func (v *visit) examine(e *endpoint) {
	for _, g := range schema.Generations() {
		var callers []*walker
		for _, w := range v.walkers {
			if w.endpoint == e && w.speaks() == g {
				callers = append(callers, w)
			}
		}
		if len(callers) == 0 && (!e.declared || !e.at.Claims(g) || e.at.Skip != "") {
			continue
		}
		e.rulings[g] = v.judgePlainLookup(e, g, v.isFirstChoice(e, g))
		cause := e.rulings[g].cause
		if len(callers) == 0 && cause != nil && e.rulings[g].outcome != sdk.Unconfirmed {
			// A fault that no client runs into is a warning at most.
			remark := *cause
			remark.Severity = min(check.Warning, check.Lookup(cause.Rule).Severity)
			e.remarks = append(e.remarks, &remark)
		}
		for _, w := range callers {
			w.recordCall(v.call(w, e, g))
		}
	}
}

// isFirstChoice reports whether an endpoint is where the first client that speaks a generation calls.
func (v *visit) isFirstChoice(e *endpoint, g schema.Generation) bool {
	first := slices.IndexFunc(v.walkers, func(w *walker) bool { return w.endpoint != nil && w.speaks() == g })
	return first >= 0 && v.walkers[first].endpoint == e
}

// judgePlainLookup returns the ruling on our own lookup. The thorough tests cost more requests, so they are made only
// where most clients call.
func (v *visit) judgePlainLookup(e *endpoint, g schema.Generation, thorough bool) ruling {
	const repeats = 2
	plain := e.plainLookup(g)
	if thorough && plain.exchange != nil && plain.err == nil {
		uneven := e.compareReplicas(g, plain, repeats)
		if uneven.outcome != "" {
			return uneven
		}
	}
	if plain.shows == taskUnknown {
		return v.findHiddenFaults(e, g, plain, thorough)
	}
	return v.whyLookupFails(e, g, plain)
}

// call makes the lookup as one client does, and judges it by comparing it with the plain lookup.
func (v *visit) call(w *walker, e *endpoint, g schema.Generation) ruling {
	const repeats = 4
	client := w.Client
	plain := e.plainLookup(g)
	w.Called = plain.exchange
	if plain.err != nil || e.rulings[g].outcome == sdk.Flaky {
		return e.rulings[g]
	}
	manner := client.CallManner(g)
	own := e.lookUp(g, manner, client, "a lookup, as "+client.Name+" asks")
	w.Called = own.exchange
	switch {
	case own.shows == untried:
		return withheld(own.response)
	case own.shows == plain.shows && e.rulings[g].outcome != "":
		return e.rulings[g]
	case own.shows == plain.shows:
		return e.refusesReply(client, own, v.labels10())
	case len(own.hops) > 0 && (own.shows == redirected || own.shows == denied):
		return e.redirects(plain, own)
	}
	// The two lookups fared differently. Rule out differing replicas before blaming the client's request.
	uneven := e.compareReplicas(g, plain, repeats)
	if uneven.outcome != "" {
		e.rulings[g] = uneven
		return uneven
	}
	if own.shows == taskUnknown {
		return e.refusesReply(client, own, v.labels10())
	}
	if plain.shows != taskUnknown && e.rulings[g].outcome != sdk.Unconfirmed {
		return e.rulings[g]
	}
	return e.refusesManner(g, manner, plain, own)
}

// recordCall merges the ruling on a client's call with what its profile predicted from the card. A real reply counts
// for more than the prediction.
func (w *walker) recordCall(r ruling) {
	result := w.best()
	result.Confirmed = r.outcome == ""
	cardIsAtFault := !result.Outcome.Reaches()
	switch {
	case r.outcome == "" && cardIsAtFault:
		// The call works after all. Only lost authentication remains, since a lookup cannot disprove that.
		isDisproved := func(h sdk.Harm) bool { return h.Outcome != sdk.LosesAuth }
		result.Harms = slices.DeleteFunc(slices.Clone(result.Harms), isDisproved)
		result.Harm = sdk.Harm{Outcome: sdk.OK}
		if len(result.Harms) > 0 {
			result.Harm = result.Harms[0]
		}
	case r.outcome == "", cardIsAtFault && r.outcome == sdk.Unconfirmed:
		// The call adds nothing to the prediction.
	case cardIsAtFault && result.Outcome != sdk.BadURL:
		result.Outcome = sdk.CallFails
		result.Stage = sdk.Call
		result.Why += "; it " + r.why
	case cardIsAtFault:
		// A bad URL in the card explains the failure better than the call does.
	case result.Outcome == sdk.LosesAuth && r.outcome == sdk.Unconfirmed:
		// A known loss of authentication says more than an unconfirmed call.
	default:
		w.stop(sdk.Call, r)
	}
}

// correctedAnswers returns the endpoint's answers, in the light of the control requests.
func (e *endpoint) correctedAnswers() [2]model.Answer {
	answers := e.at.Answers
	for i, g := range schema.Generations() {
		r, ruled := e.rulings[g]
		switch {
		case !ruled:
		case r.outcome == "":
			answers[i].Speaks = model.Yes
		case r.outcome == sdk.Unconfirmed, r.outcome == sdk.Flaky, r.cause.Rule == "version-header-dropped":
			answers[i].Speaks = model.Unsure
		case answers[i].Speaks == model.Yes:
			answers[i].Speaks = model.No
			answers[i].Why = r.cause.Message
		}
	}
	return answers
}

// compareReplicas repeats a lookup to find replicas that differ. It returns the zero ruling if the repeats all work or
// all fail as the first lookup did.
func (e *endpoint) compareReplicas(g schema.Generation, first lookup, repeats int) ruling {
	request, err := e.request(g, rpc.Plain(g))
	if err != nil || len(first.hops) > 0 {
		return ruling{}
	}
	for range repeats {
		got := e.resend(request, "a "+string(g)+" lookup, again")
		again := e.read(redirectChain{response: got, first: got})
		bad := again
		if again.shows == taskUnknown {
			bad = first
		}
		onlyOneWorks := (again.shows == taskUnknown) != (first.shows == taskUnknown)
		if onlyOneWorks && bad.shows != untried && bad.shows != inconclusive {
			return e.replicasDiffer(g, bad)
		}
	}
	return ruling{}
}

// labels10 reports whether some interface has answered a 1.0 lookup over JSON-RPC, and labelled that as JSON.
func (v *visit) labels10() bool {
	return slices.ContainsFunc(v.endpoints, func(e *endpoint) bool {
		answer := e.at.Answers[1]
		return e.at.Binding == rpc.JSONRPC && answer.Speaks == model.Yes &&
			strings.Contains(answer.Header["Content-Type"], "json")
	})
}
