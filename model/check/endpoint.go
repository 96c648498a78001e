package check

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An endpoint is one address in a card.
type endpoint struct {
	meaning.Endpoint
	parsed *url.URL             // nil if no client could dial it
	flaw   meaning.AddressFault // 0 if the address can be the agent's
}

// endpointsOf returns the entries of supportedInterfaces, and then the endpoints of the 0.3 layout if the card has
// that. The trail is nil for a local card.
func endpointsOf(card *model.Card, trail *model.Trail) (all []endpoint) {
	stated := meaning.Listed(card.Doc)
	if card.Layout.Addresses(schema.Gen03) {
		stated = append(stated, meaning.Root(card.Doc)...)
	}
	for _, e := range stated {
		all = append(all, endpoint{
			Endpoint: e,
			parsed:   meaning.ParseAddress(e.URL.Str(), e.BindingName()),
			flaw:     meaning.JudgeAddress(e.URL.Str(), e.BindingName(), trail),
		})
	}
	return all
}

// shown returns the address without any credentials in it.
func (e endpoint) shown() string { return showAddress(e.URL.Str()) }

// showAddress returns an address as a message may quote it: masked, and not too long.
func showAddress(address string) string {
	const longest = 400
	return phrase.Shorten(secret.MaskAddress(address), longest)
}

// published returns the address as corrected JSON may repeat it.
func (e endpoint) published() string { return cleanAddress(e.URL.Str()).clean }

// whyNotProbe says why no request can be sent to the endpoint, or returns "".
func (e endpoint) whyNotProbe() string {
	switch binding := e.BindingName(); {
	case e.URL.Empty():
		return "its url is empty"
	case e.parsed == nil:
		return "its address is not one that a client can dial"
	case binding == meaning.GRPC && e.parsed.Opaque != "":
		return "its address is a name that only gRPC's own resolvers can look up"
	case e.flaw == meaning.Wildcard:
		return "its address is a wildcard"
	case binding == "":
		return "its interface names no binding"
	case !meaning.Standard(binding):
		return "no official client has the binding " + phrase.Quote(binding)
	}
	return ""
}

// Interfaces lists what is worth probing in the cards that one server gives:
// each address once, with every version that is declared for it.
func Interfaces(cards ...*model.Card) (all []model.Interface) {
	type address struct{ url, binding, tenant string }
	index := map[address]int{}
	for _, card := range cards {
		for _, e := range endpointsOf(card, nil) {
			version := cmp.Or(e.Minor(), string(e.Audience()))
			if !e.Listed && card.Layout == model.LayoutDual {
				version = string(schema.Gen03) // In a dual card, url exists for 0.3 clients alone.
			}
			key := address{url: e.URL.Str(), binding: e.BindingName(), tenant: e.Tenant.Str()}
			if _, known := index[key]; !known {
				index[key] = len(all)
				all = append(all, model.Interface{
					URL:     key.url,
					Binding: key.binding,
					Tenant:  key.tenant,
					Shown:   e.shown(),
					Path:    cmp.Or(e.URL, e.Object).Path(),
					Skip:    e.whyNotProbe(),
				})
			}
			declared := &all[index[key]].Declared
			const mostVersions = 64
			if len(*declared) < mostVersions && !slices.Contains(*declared, version) {
				*declared = append(*declared, version)
			}
		}
	}
	return all
}

// offers reports whether a card has an endpoint for a generation.
func offers(card *model.Card, g schema.Generation) bool {
	return slices.ContainsFunc(endpointsOf(card, nil), func(e endpoint) bool { return e.Audience() == g })
}
