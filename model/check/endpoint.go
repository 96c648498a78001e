package check

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An endpoint is one address in a card, and whether clients get anywhere with it.
type endpoint struct {
	meaning.Endpoint
	listed   bool     // in supportedInterfaces
	parsed   *url.URL // nil if no client could dial it
	unusable string   // why

	// What a probe saw. Clients cannot know it, so it does not change which endpoint they call.
	refuted   string
	confirmed bool
}

func endpointsOf(card *model.Card) (all []*endpoint) {
	add := func(endpoints []meaning.Endpoint, listed bool) {
		for _, e := range endpoints {
			added := &endpoint{Endpoint: e, listed: listed, parsed: parseAddress(e.URL.Str(), e.BindingName())}
			switch binding := e.BindingName(); {
			case e.URL.Empty():
				added.unusable = "its url is empty"
			case added.parsed == nil:
				added.unusable = "its address is not one that a client can dial"
			case wildcard(added.parsed):
				added.unusable = "its address is a wildcard"
			case binding == "":
				added.unusable = "its interface names no binding"
			case !meaning.Standard(binding):
				added.unusable = "no official client has the binding " + model.Quote(binding)
			}
			all = append(all, added)
		}
	}
	add(meaning.Listed(card.Doc), true)
	if card.Layout.Addresses(schema.Gen03) {
		add(meaning.Root(card.Doc), false)
	}
	return all
}

func parseAddress(address, binding string) *url.URL {
	if binding == meaning.GRPC {
		if address = strings.TrimPrefix(address, "dns:///"); !strings.Contains(address, "://") {
			address = "//" + address
		}
	}
	u, err := url.Parse(address)
	overHTTP := binding == meaning.JSONRPC || binding == meaning.REST
	switch {
	case err != nil, strings.ContainsAny(u.Host, "<>$"), strings.Contains(u.Path, "{"), overHTTP && u.Scheme != "http" && u.Scheme != "https":
		return nil
	case u.Hostname() == "" && u.Port() == "" && (meaning.Standard(binding) || u.Scheme == ""):
		return nil
	}
	return u
}

// wildcard is true of 0.0.0.0, [::] and the like, and of a port alone, which is how Go says the same.
func wildcard(u *url.URL) bool {
	host := u.Hostname()
	address, err := netip.ParseAddr(host)
	return host == "*" || host == "0" || host == "" && u.Port() != "" || err == nil && address.Unmap().IsUnspecified()
}

func private(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return model.PrivateAddress(address)
	}
	host = strings.ToLower(host)
	return model.LoopbackHost(host) || !strings.Contains(host, ".") || strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".internal")
}

// audience returns the generation whose clients consider the endpoint, or "".
func (e *endpoint) audience() schema.Generation {
	switch minor := e.Minor(); {
	case !e.listed:
		return schema.Gen03
	case minor == "" || strings.HasPrefix(minor, "1."):
		return schema.Gen10
	}
	return ""
}

// affects is audience as an advice takes it.
func (e *endpoint) affects() []schema.Generation {
	if g := e.audience(); g != "" {
		return []schema.Generation{g}
	}
	return nil
}

// shown returns the address without any credentials in it.
func (e *endpoint) shown() string { return model.Shorten(secret.MaskAddress(e.URL.Str()), 400) }

// published returns the address as corrected JSON may repeat it.
func (e *endpoint) published() string { return dissect(e.URL.Str()).clean }

// Interfaces lists what is worth probing in the cards that one server gives: each address once, with every version declared for it.
func Interfaces(cards ...*model.Card) (all []model.Interface) {
	index, offered := map[[3]string]int{}, map[[4]string]bool{}
	for _, card := range cards {
		for _, e := range endpointsOf(card) {
			version := cmp.Or(e.Minor(), string(e.audience()))
			if !e.listed && card.Layout == model.LayoutDual {
				version = string(schema.Gen03) // there, url exists for 0.3 clients alone
			}
			key := [3]string{e.URL.Str(), e.BindingName(), e.Tenant.Str()}
			i, known := index[key]
			if !known {
				i, index[key] = len(all), len(all)
				all = append(all, model.Interface{URL: key[0], Binding: key[1], Tenant: key[2], Shown: e.shown(), Path: cmp.Or(e.URL, e.Object).Path(), Skip: e.unusable})
			}
			if offer := [4]string{key[0], key[1], key[2], version}; !offered[offer] {
				offered[offer] = true
				all[i].Declared = append(all[i].Declared, version)
			}
		}
	}
	return all
}
