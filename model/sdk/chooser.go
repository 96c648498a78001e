package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A chooser is the settings of a client's factory. By default a client takes the first endpoint whose binding it has
// turned on, or a later one with the same binding and a version of a higher rank. It needs enabled and endpoints.
type chooser struct {
	enabled []string // the bindings that are on by default, in the order in which its errors list them
	optIn   []string // the bindings that it ships and leaves off

	endpoints func(*run) // adds the card's endpoints to the run
	crashes   func(*run) // records what breaks the factory before it chooses

	assumesJSONRPC bool // for a "url" without "preferredTransport"
	emptyIsMissing bool // it assumes so for "" too
	anyCase        bool // of bindings
	ignoresBinding bool // it speaks JSON-RPC to any address
	ownOrder       bool // it prefers bindings in the order of enabled, and not of the card
	lastURLWins    bool // among the endpoints of a binding
	needsURL       bool // it passes over a binding whose address is empty

	rank                 func(version string) int  // higher is better, and 0 is skipped; nil ranks all alike
	lastOfRank           int                       // the rank within which the last endpoint wins
	bindingBeforeVersion bool                      // it settles on a binding even if it skips all its versions
	versionBeforeBinding bool                      // the highest rank wins, whatever its binding
	speaks03             func(version string) bool // whether it falls back to 0.3 for this version

	opens   func(e *endpoint) string               // the error that makes it try the next endpoint, or ""
	noMatch func(*run) string                      // the error when it finds nothing to call
	dials   func(address string) (Outcome, string) // what becomes of an HTTP address; no outcome if it is taken
}

// shipped returns every binding that the client has, whether or not it is on by default.
func (c *chooser) shipped() []string { return slices.Concat(c.enabled, c.optIn) }

// always returns a noMatch function for a client whose error is the same for every card.
func always(printed string) func(*run) string { return func(*run) string { return printed } }

// choose picks an endpoint as the client's factory does, and records what is wrong with the choice.
func (r *run) choose() Result {
	c := r.chooser
	c.endpoints(r)
	if r.parser.unchecked {
		r.jsStringifiesEndpoints()
	}
	if c.crashes != nil {
		c.crashes(r)
	}
	chosen := r.pick()
	if chosen == nil {
		r.explainNoMatch()
		return Result{}
	}
	result := Result{
		URL:       chosen.url.text,
		Binding:   r.bindingOf(chosen),
		Version:   string(r.client.Generation),
		Interface: chosen.url.path(),
	}
	if chosen.binding.key == "protocolBinding" {
		result.Tenant = r.find(chosen.entry, "tenant").scalar()
	}
	if c.speaks03 != nil && c.speaks03(chosen.version.text) {
		result.Version = string(schema.Gen03)
	}
	r.checkAddress(chosen, result.Binding)
	if c.ignoresBinding && !r.declaredForJSONRPC(chosen) {
		why := `sends JSON-RPC to "url", although the card declares ` + phrase.Quote(chosen.binding.text) + " there"
		r.harm(Harm{Outcome: WrongBinding, Stage: Choose, Path: chosen.binding.path(), Why: why})
	}
	if result.Version == string(schema.Gen10) && r.declaredOnlyBefore10(chosen) {
		r.explainWrongVersion(chosen)
	}
	return result
}

// bindingOf returns the binding that the client has turned on for an endpoint, or "".
func (r *run) bindingOf(e *endpoint) string { return r.among(r.bindings, e) }

// among returns the one of some bindings that the client takes an endpoint's binding for, or "".
func (r *run) among(bindings []string, e *endpoint) string {
	c := r.chooser
	for _, binding := range bindings {
		if c.ignoresBinding || binding == e.binding.text || c.anyCase && strings.EqualFold(binding, e.binding.text) {
			return binding
		}
	}
	return ""
}

// rankOf says how much the client wants an endpoint. At 0 it skips the endpoint.
func (r *run) rankOf(e *endpoint) int {
	c := r.chooser
	switch {
	case c.opens != nil && c.opens(e) != "":
		return 0
	case c.rank == nil:
		return 1
	}
	return c.rank(e.version.text)
}

// A candidate is the best endpoint so far for one binding.
type candidate struct {
	binding string
	best    *endpoint
	rank    int
}

// pick returns the endpoint that the client calls, or nil.
func (r *run) pick() *endpoint {
	c := r.chooser
	candidates := make([]candidate, 0, 3) // in the order in which the client tries them
	if c.ownOrder {
		for _, binding := range r.bindings {
			candidates = append(candidates, candidate{binding: binding})
		}
	}
	for e := range r.eachEndpoint {
		binding := r.bindingOf(e)
		if binding == "" {
			continue
		}
		rank := r.rankOf(e)
		if rank == 0 && !c.bindingBeforeVersion {
			continue
		}
		// Where the version comes first, all bindings compete for one place.
		competes := func(other candidate) bool { return other.binding == binding || c.versionBeforeBinding }
		at := slices.IndexFunc(candidates, competes)
		if at < 0 {
			at = len(candidates)
			candidates = append(candidates, candidate{binding: binding})
		}
		lastWins := rank > 0 && (c.lastURLWins || rank == c.lastOfRank)
		if rank > candidates[at].rank || lastWins {
			candidates[at].best = e
			candidates[at].rank = rank
		}
	}
	for _, candidate := range candidates {
		usable := candidate.best != nil && !r.lacksURL(candidate.best)
		if usable || c.bindingBeforeVersion {
			return candidate.best
		}
	}
	return nil
}

// lacksURL reports whether the client passes over an endpoint for want of an address.
func (r *run) lacksURL(e *endpoint) bool {
	switch {
	case !r.chooser.needsURL:
		return false
	case r.parser.unchecked && !r.parser.fillsDefaults:
		return !truthy(e.url.node)
	}
	return e.url.text == ""
}
