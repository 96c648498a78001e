package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// noPreferredTransport finds url without preferredTransport. The repair writes the specification's default, JSONRPC,
// unless another interface declares a different binding for the same address.
func noPreferredTransport(c *inspection) []Finding {
	url := meaning.Get(c.doc, "url")
	if !url.Is(model.String) || !unstated(meaning.Get(c.doc, "preferredTransport")) || c.hasStrayURL() {
		return nil
	}
	f := Finding{
		at:      url,
		Path:    "/preferredTransport",
		Message: "the card has url but no preferredTransport",
		Fix:     `add "preferredTransport" with the transport that the server speaks at url`,
	}
	stating := textAt(c.doc, "preferredTransport", url.InputKey())
	castsDoubt := func(e endpoint) bool {
		sameAddress := e.Object != nil && e.URL.Str() == url.Text
		return sameAddress && meaning.Standard(e.Binding.Str()) && e.Binding.Text != meaning.JSONRPC
	}
	if slices.ContainsFunc(c.endpoints, castsDoubt) {
		f.Question = askBinding(stating)
		return []Finding{f}
	}
	f.JSON = stringMember("preferredTransport", meaning.JSONRPC)
	edits, _ := stating(meaning.JSONRPC) // textAt accepts any answer.
	f.Repair = certain(edits...)
	return []Finding{f}
}

// interfaceKeys finds an interface that names its binding with the key of the other layout.
func interfaceKeys(c *inspection) (faults []Finding) {
	for _, e := range c.endpoints {
		right := "transport"
		wrong := "protocolBinding"
		if e.Listed {
			right = "protocolBinding"
			wrong = "transport"
		}
		stray := meaning.Get(e.Object, wrong)
		if stray == nil || meaning.Get(e.Object, right) != nil {
			continue
		}
		faults = append(faults, Finding{
			at:       stray,
			Message:  "an interface has " + phrase.Quote(wrong) + ", but this list needs " + phrase.Quote(right),
			Fix:      "rename the key to " + phrase.Quote(right),
			JSON:     member(right, stray),
			Repair:   renaming(stray, right, e.Object.Get(right)),
			explains: []*model.Value{e.Object},
		})
	}
	return faults
}

// repeatedInterface finds an entry of supportedInterfaces that means the same as an earlier one.
func repeatedInterface(c *inspection) (faults []Finding) {
	type identity struct{ url, binding, version, tenant string }
	first := map[identity]*model.Value{}
	for _, e := range c.listed {
		key := identity{url: e.URL.Str(), binding: e.BindingName(), version: e.Minor(), tenant: e.Tenant.Str()}
		if first[key] == nil {
			first[key] = e.Object
			continue
		}
		if key.url == "" {
			continue
		}
		f := Finding{
			at:      e.Object,
			Message: "an interface repeats an earlier one, so a client that fails over tries the same address again",
			Fix:     "remove the repeated interface",
			Repair:  certain(edit.Delete(e.Object)),
		}
		if !e.Object.Equal(first[key]) {
			f.manual = true // Conversion keeps an entry that has keys of its own.
			f.Repair.Doubt = "the two entries are not written alike"
		}
		faults = append(faults, f)
	}
	return faults
}

// clientsDiverge reports clients that speak alike and still call different addresses.
func clientsDiverge(c *inspection) (faults []Finding) {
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
		usual := commonest(addresses)
		if usual != result.URL {
			faults = append(faults, c.unusualChoice(result, usual))
		}
	}
	return faults
}

// unusualChoice returns the fault of a client that calls another address than the usual one.
func (c *inspection) unusualChoice(result *sdk.Result, usual string) Finding {
	message := func(names []string) string {
		return "there are several " + result.Binding + " addresses: most clients call " +
			phrase.Quote(showAddress(usual)) + ", but the choice of " + phrase.Enumerate(names) + " is " +
			phrase.Quote(showAddress(result.URL))
	}
	return Finding{
		at:           c.doc.Nearest(result.Interface),
		Fix:          "list one address for each binding and version, unless all of them serve the same agent",
		group:        result.Interface,
		item:         result.Client.Name,
		about:        result.Client.Name,
		groupMessage: message,
	}
}

// noEndpoint finds a card that gives no address at all. It points out keys that the author may have meant as one.
func noEndpoint(c *inspection) []Finding {
	list := meaning.Get(c.doc, "supportedInterfaces")
	if list.Is(model.Array) && list.Empty() {
		f := Finding{at: list, Message: "supportedInterfaces is empty", Fix: "list at least one interface"}
		f.unserved = slices.DeleteFunc(schema.Generations(), c.offers)
		f.Question = c.askForInterface(list.InputKey())
		return []Finding{f.explaining()}
	}
	if c.card.Layout != model.LayoutUnknown {
		return nil
	}
	f := Finding{
		at:       c.doc,
		Path:     "/supportedInterfaces",
		Message:  "the card has neither supportedInterfaces nor url",
		Fix:      "add the agent's address",
		unserved: schema.Generations(),
	}
	f.Question = c.askForInterface("supportedInterfaces")
	if c.addresses(schema.Gen03) {
		f.Path = "/url"
		f.Question = askAddress(addressPrompt, meaning.JSONRPC, textAt(c.doc, "url", "description", "name"))
	}
	for _, key := range []string{"endpoint", "endpoints", "serviceEndpoint", "baseUrl", "interfaces"} {
		if c.doc.Get(key) != nil {
			f.Fix += "; no client reads " + phrase.Quote(key)
		}
	}
	f = f.orMisspelling(c.doc, "url")
	f = f.orMisspelling(c.doc, "supportedInterfaces")
	return []Finding{f}
}

// askForInterface asks for the first entry of a card's list of interfaces.
func (c *inspection) askForInterface(key string) *Question {
	place := func(answer string) ([]model.Edit, error) {
		entry := model.NewObject().
			With("url", model.NewString(answer)).
			With("protocolBinding", model.NewString(meaning.JSONRPC)).
			With("protocolVersion", model.NewString(string(schema.Gen10)))
		return []model.Edit{edit.Set(c.doc, key, model.NewArray(entry), "description", "name")}, nil
	}
	return askAddress("At which address does the agent speak A2A 1.0 over JSON-RPC?", meaning.JSONRPC, place)
}

// interfaceOrder finds an older interface that clients would prefer to a 1.0 one. Some clients take the head of the
// list, and others the first entry of a binding, so both are looked at.
func interfaceOrder(c *inspection) []Finding {
	first := map[string]*endpoint{}
	for i, e := range c.listed {
		binding := e.BindingName()
		first[binding] = cmp.Or(first[binding], &c.listed[i])
		for _, earlier := range []*endpoint{&c.listed[0], first[binding]} {
			if e.Audience() == schema.Gen10 && meaning.GenerationOf(earlier.Minor()) == schema.Gen03 {
				return []Finding{{
					at: earlier.Object,
					Message: "a " + earlier.Minor() + " interface comes before the 1.0 ones, " +
						"and so is the preferred one",
					Fix:    "list the 1.0 interfaces first",
					Repair: c.olderInterfacesLast(),
					manual: earlier != &c.listed[0],
				}}
			}
		}
	}
	return nil
}

// olderInterfacesLast moves each 0.x interface behind the last 1.0 one. Each generation keeps its own order.
func (c *inspection) olderInterfacesLast() *Repair {
	var edits []model.Edit
	var behindLast model.Slot
	for _, e := range slices.Backward(c.listed) {
		switch {
		case behindLast.Container == nil && e.Audience() == schema.Gen10:
			behindLast = model.Slot{Container: e.Object.Origin.Parent, Index: int(e.Object.Origin.Index) + 1}
		case behindLast.Container != nil && meaning.GenerationOf(e.Minor()) == schema.Gen03:
			edits = append(edits, edit.Move(e.Object, behindLast))
		}
	}
	slices.Reverse(edits)
	return certain(edits...)
}
