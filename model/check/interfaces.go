package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

func noPreferredTransport(c *inspection) []fault {
	url := meaning.Get(c.doc, "url")
	if !url.Is(model.String) || !unstated(meaning.Get(c.doc, "preferredTransport")) || c.hasStrayURL() {
		return nil
	}
	f := fault{
		at:      url,
		path:    "/preferredTransport",
		message: "the card has url but no preferredTransport",
		fix:     `add "preferredTransport" with the transport that the server speaks at url`,
	}
	stating := textAt(c.doc, "preferredTransport", url.InputKey())
	castsDoubt := func(e endpoint) bool {
		return e.Object != nil && e.URL.Str() == url.Text && meaning.Standard(e.Binding.Str()) && e.Binding.Text != meaning.JSONRPC
	}
	if slices.ContainsFunc(c.endpoints, castsDoubt) {
		f.question = askBinding(stating)
		return []fault{f}
	}
	f.json = stringMember("preferredTransport", meaning.JSONRPC)
	edits, _ := stating(meaning.JSONRPC) // the specification's default
	f.repair = certain(edits...)
	return []fault{f}
}

func interfaceKeys(c *inspection) (faults []fault) {
	for _, e := range c.endpoints {
		right, wrong := "transport", "protocolBinding"
		if e.Listed {
			right, wrong = wrong, right
		}
		if stray := meaning.Get(e.Object, wrong); stray != nil && meaning.Get(e.Object, right) == nil {
			faults = append(faults, fault{
				at:       stray,
				message:  "an interface has " + phrase.Quote(wrong) + ", but this list needs " + phrase.Quote(right),
				fix:      "rename the key to " + phrase.Quote(right),
				json:     member(right, stray),
				repair:   renaming(stray, right, e.Object.Get(right)),
				explains: []*model.Value{e.Object},
			})
		}
	}
	return faults
}

func repeatedInterface(c *inspection) (faults []fault) {
	first := map[[4]string]*model.Value{}
	for _, e := range c.listed {
		key := [4]string{e.URL.Str(), e.BindingName(), e.Minor(), e.Tenant.Str()}
		if first[key] == nil {
			first[key] = e.Object
		} else if e.URL.Str() != "" {
			f := fault{
				at:      e.Object,
				message: "an interface repeats an earlier one, so a client that fails over tries the same address again",
				fix:     "remove the repeated interface",
				repair:  certain(edit.Delete(e.Object)),
				manual:  !e.Object.Equal(first[key]), // conversion keeps an entry that has keys of its own
			}
			if f.manual {
				f.repair.Doubt = "the two entries are not written alike"
			}
			faults = append(faults, f)
		}
	}
	return faults
}

// conflictingTransports holds the 0.3 layout to section 5.6.4 of its specification. That also lets one address
// serve several transports, which the two over HTTP can do by their paths.
func conflictingTransports(c *inspection) (faults []fault) {
	first := map[string]string{}
	for _, e := range c.endpoints[len(c.listed):] {
		address, binding := e.URL.Str(), e.BindingName()
		if address == "" || !meaning.Standard(binding) {
			continue
		}
		earlier, repeated := first[address]
		if !repeated {
			first[address] = binding
		} else if earlier != binding {
			f := fault{
				at:      e.Object,
				message: phrase.Quote(e.shown()) + " is declared for both " + earlier + " and " + binding,
				fix:     "give each transport its own address, unless the server really takes both there",
			}
			if earlier != meaning.GRPC && binding != meaning.GRPC {
				f.severity = Note
			}
			faults = append(faults, f)
		}
	}
	return faults
}

// clientsDiverge reports clients that speak alike and still call different addresses.
func clientsDiverge(c *inspection) (faults []fault) {
	var connected []*sdk.Result
	for i, result := range c.results {
		if result.Client.Current && result.Outcome.Reaches() && !result.FallsBack() {
			connected = append(connected, &c.results[i])
		}
	}
	addresses := make([]string, 0, len(connected))
	for _, result := range connected {
		addresses = addresses[:0]
		for _, other := range connected {
			if other.Version == result.Version && other.Binding == result.Binding {
				addresses = append(addresses, other.URL)
			}
		}
		if usual := commonest(addresses); usual != result.URL {
			faults = append(faults, fault{
				at:      c.doc.Nearest(result.Interface),
				fix:     "list one address for each binding and version, unless all of them serve the same agent",
				group:   result.Interface,
				item:    result.Client.Name,
				subject: result.Client.Name,
				worded: func(names []string) string {
					return "there are several " + result.Binding + " addresses: most clients call " + phrase.Quote(showAddress(usual)) +
						", but the choice of " + phrase.Enumerate(names) + " is " + phrase.Quote(showAddress(result.URL))
				},
			})
		}
	}
	return faults
}

func bindingSpelling(c *inspection) (faults []fault) {
	for _, e := range c.endpoints {
		written := e.Binding.Str()
		if written == "" || meaning.Standard(written) {
			continue
		}
		f := fault{at: e.Binding, message: "there is no binding " + phrase.Quote(written), manual: true}
		switch near := phrase.Similar(written, []string{meaning.JSONRPC, meaning.REST}); {
		case e.BindingName() != written:
			f.message = phrase.Quote(written) + " is not how " + e.BindingName() + " is written"
			f.fix = "write " + e.BindingName()
			f.json = stringMember(e.Binding.InputKey(), e.BindingName())
			f.repair = certain(replaceText(e.Binding, e.BindingName()))
			f.manual = false
		case len(near) > 0:
			f.fix = "write " + near[0] + ", if that is meant"
			f.json = stringMember(e.Binding.InputKey(), near[0])
			f.repair = likely("it may be the name of a custom binding", replaceText(e.Binding, near[0]))
		case slices.Contains([]string{"http", "https", "json"}, phrase.Fold(written)):
			f.fix = "write JSONRPC or HTTP+JSON, whichever the server speaks"
			f.question = askBinding(textFor(e.Binding))
		default:
			continue
		}
		faults = append(faults, f.explaining())
	}
	return faults
}

func customBinding(c *inspection) (faults []fault) {
	for _, e := range c.endpoints {
		if binding := e.BindingName(); binding != "" && !meaning.Standard(binding) {
			faults = append(faults, fault{
				at:      e.Binding,
				message: phrase.Quote(binding) + " is a custom binding, for which a client needs a transport of its own",
				fix:     "to serve the official clients, offer an interface with JSONRPC, GRPC or HTTP+JSON",
				group:   binding,
			})
		}
	}
	return faults
}

func noJSONRPC(c *inspection) (faults []fault) {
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
		f := fault{
			at:      c.endpoints[other].Binding,
			message: "there is no JSONRPC interface for " + string(g),
			fix:     "offer JSONRPC too, which every client has by default",
		}
		var mustEnable []sdk.Client
		for _, result := range c.results {
			if result.Client.Generation == g && result.Client.Current && result.Needs != "" {
				mustEnable = append(mustEnable, result.Client)
			}
		}
		if mustEnable != nil {
			f.message += ", so users of " + nameClients(mustEnable, false) + " must turn another binding on"
		}
		faults = append(faults, f)
	}
	return faults
}
