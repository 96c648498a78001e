package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// conflictingTransports finds one address with two transports, which section 5.6.4 of the 0.3 specification forbids.
// That section also lets one address serve several transports, and the two over HTTP can do so by their paths. So
// those two get only a note.
func conflictingTransports(c *inspection) (faults []Finding) {
	first := map[string]string{}
	for _, e := range c.rootEndpoints() {
		address := e.URL.Str()
		binding := e.BindingName()
		if address == "" || !meaning.Standard(binding) {
			continue
		}
		earlier, repeated := first[address]
		if !repeated {
			first[address] = binding
		} else if earlier != binding {
			f := Finding{
				at:      e.Object,
				Message: phrase.Quote(e.shown()) + " is declared for both " + earlier + " and " + binding,
				Fix:     "give each transport its own address, unless the server really takes both there",
			}
			if earlier != meaning.GRPC && binding != meaning.GRPC {
				f.Severity = Note
			}
			faults = append(faults, f)
		}
	}
	return faults
}

// bindingSpelling finds a binding that is meant to be a standard one. Any other name is left to customBinding.
func bindingSpelling(c *inspection) (faults []Finding) {
	for _, e := range c.endpoints {
		written := e.Binding.Str()
		if written == "" || meaning.Standard(written) {
			continue
		}
		f := Finding{at: e.Binding, Message: "there is no binding " + phrase.Quote(written), manual: true}
		near := phrase.Similar(written, []string{meaning.JSONRPC, meaning.REST})
		switch {
		case e.BindingName() != written:
			f.Message = phrase.Quote(written) + " is not how " + e.BindingName() + " is written"
			f.Fix = "write " + e.BindingName()
			f.JSON = stringMember(e.Binding.InputKey(), e.BindingName())
			f.Repair = certain(replaceText(e.Binding, e.BindingName()))
			f.manual = false
		case len(near) > 0:
			f.Fix = "write " + near[0] + ", if that is meant"
			f.JSON = stringMember(e.Binding.InputKey(), near[0])
			f.Repair = likely("it may be the name of a custom binding", replaceText(e.Binding, near[0]))
		case slices.Contains([]string{"http", "https", "json"}, phrase.Fold(written)):
			f.Fix = "write JSONRPC or HTTP+JSON, whichever the server speaks"
			f.Question = askBinding(textFor(e.Binding))
		default:
			continue
		}
		faults = append(faults, f.explaining())
	}
	return faults
}

// customBinding points out each binding that the protocol does not define.
func customBinding(c *inspection) (faults []Finding) {
	severity := Warning
	if slices.ContainsFunc(c.endpoints, func(e endpoint) bool { return meaning.Standard(e.BindingName()) }) {
		severity = Note
	}
	for _, e := range c.endpoints {
		binding := e.BindingName()
		if binding != "" && !meaning.Standard(binding) {
			faults = append(faults, Finding{
				at:       e.Binding,
				Severity: severity,
				Message: phrase.Quote(binding) + " is a custom binding, " +
					"for which a client needs a transport of its own",
				Fix:   "to serve the official clients, offer an interface with JSONRPC, GRPC or HTTP+JSON",
				group: binding,
			})
		}
	}
	return faults
}

// noJSONRPC finds a generation that is offered gRPC or HTTP+JSON, but not the binding that every client has on.
func noJSONRPC(c *inspection) (faults []Finding) {
	for _, g := range c.audience {
		offering := func(bindings ...string) int {
			return slices.IndexFunc(c.endpoints, func(e endpoint) bool {
				return e.Audience() == g && slices.Contains(bindings, e.BindingName())
			})
		}
		other := offering(meaning.GRPC, meaning.REST)
		if other < 0 || offering(meaning.JSONRPC) >= 0 {
			continue
		}
		f := Finding{
			at:      c.endpoints[other].Binding,
			Message: "there is no JSONRPC interface for " + string(g),
			Fix:     "offer JSONRPC too, which every client has by default",
		}
		var mustEnable []sdk.Client
		for _, result := range c.results {
			if result.Client.Generation == g && result.Client.Current && result.Needs != "" {
				mustEnable = append(mustEnable, result.Client)
			}
		}
		if mustEnable != nil {
			f.Message += ", so users of " + nameClients(mustEnable, false) + " must turn another binding on"
		}
		faults = append(faults, f)
	}
	return faults
}
