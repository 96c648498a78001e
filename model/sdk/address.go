package sdk

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// judge returns what is wrong with an address, for every client.
func (c *sharedCard) judge(address meaning.Address) meaning.AddressFault {
	fault, judged := c.addressFaults[address]
	if !judged {
		fault = meaning.JudgeAddress(address.URL, address.Binding, c.trail)
		c.addressFaults[address] = fault
	}
	return fault
}

// checkAddress records a harm if the client cannot reach the agent at the address that it chose.
func (r *run) checkAddress(chosen *endpoint, binding string) {
	url := chosen.url.text
	fault := r.judge(meaning.Address{URL: url, Binding: binding})
	if fault == meaning.NotDialable && r.sendsHTTPToGRPC(chosen) {
		return // The address is right for its own binding, so the binding is the fault.
	}
	harm, refused := r.dial(chosen, binding, fault)
	counts := refused || r.refines
	hasQuery := binding == rest && strings.Contains(url, "?")
	switch {
	case url == "" && counts:
		harm.Why = `finds no address in "url"`
	case fault != 0 && counts:
		harm.Why = "dials " + phrase.Quote(url) + ", which is " + fault.String() + r.passedOver(chosen)
	case refused:
		harm.Why = "cannot parse the address " + phrase.Quote(url)
	case r.refines && hasQuery && r.chooser.opens != nil:
		harm.Why = "drops the query of an HTTP+JSON address"
	case r.refines && hasQuery:
		harm.Why = "puts the path of each operation after the query of an HTTP+JSON address"
	default:
		return
	}
	harm.Path = chosen.url.path()
	r.harm(harm)
}

// sendsHTTPToGRPC reports whether a client that ignores bindings builds an HTTP client for a gRPC address.
func (r *run) sendsHTTPToGRPC(chosen *endpoint) bool {
	c := r.chooser
	if !c.ignoresBinding || meaning.Binding(chosen.binding.text) != grpc {
		return false
	}
	outcome, _ := c.dials(chosen.url.text)
	return outcome != NoClient
}

// dial reports whether the client's HTTP library refuses an address. The harm has the outcome and the error for the
// case that the address turns out to be useless, and lacks its path and its reason.
func (r *run) dial(chosen *endpoint, binding string, fault meaning.AddressFault) (harm Harm, refused bool) {
	harm = Harm{Outcome: BadURL, Stage: Choose}
	if binding == grpc {
		return harm, false
	}
	url := chosen.url.text
	dials := r.chooser.dials
	if dials == nil || fault == 0 && isOrdinary(url) {
		return harm, !isHTTP(url)
	}
	outcome, printed := dials(url)
	if outcome == "" {
		return harm, !isHTTP(url)
	}
	// JS prints a missing address as "undefined" or "null", unless its ProtoJSON reader has made "" of it.
	if !r.parser.fillsDefaults && printed == fill(jsBadURL, "") {
		printed = fill(jsBadURL, jsString(chosen.url.node))
	}
	return Harm{Outcome: outcome, Stage: Choose, Error: printed}, true
}

// passedOver returns a clause that says why the client did not take an earlier address of the same binding and version.
func (r *run) passedOver(chosen *endpoint) string {
	for e := range r.eachEndpoint {
		if e == chosen {
			break
		}
		if e.url.text != chosen.url.text && r.bindingOf(e) == r.bindingOf(chosen) && r.rankOf(e) == r.rankOf(chosen) {
			return "; it takes the last address of a binding"
		}
	}
	return ""
}
