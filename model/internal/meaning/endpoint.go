package meaning

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// The bindings that the protocol defines.
const (
	JSONRPC = "JSONRPC"
	GRPC    = "GRPC"
	REST    = "HTTP+JSON"
)

// Binding returns the binding that a name unambiguously means, or else the name.
func Binding(name string) string {
	if Standard(name) {
		return name
	}
	switch phrase.Fold(name) {
	case "jsonrpc", "jsonrpc2", "jsonrpc20", "jsonrpchttp", "httpjsonrpc":
		return JSONRPC
	case "grpc":
		return GRPC
	case "httpjson", "jsonhttp", "rest", "httprest", "restjson", "httpjsonrest":
		return REST
	}
	return name
}

// Standard reports whether a binding is one of the three, exactly as spelled.
func Standard(binding string) bool { return binding == JSONRPC || binding == GRPC || binding == REST }

// Get returns an object's value for a camelCase key, or else for its snake_case form. A null counts as missing.
func Get(object *model.Value, key string) *model.Value {
	if v := object.Get(key); v.Set() {
		return v
	}
	snake := make([]byte, 0, 64) // stays on the stack
	for _, c := range []byte(key) {
		if 'A' <= c && c <= 'Z' {
			snake = append(snake, '_')
			c += 'a' - 'A'
		}
		snake = append(snake, c)
	}
	if v := object.Get(string(snake)); v.Set() {
		return v
	}
	return nil
}

// An Endpoint is an address with its binding, from either layout. Any part may be nil.
type Endpoint struct {
	Object                        *model.Value // nil for a card's top-level url
	URL, Binding, Version, Tenant *model.Value
	Listed                        bool // it is an entry of supportedInterfaces

	besideVersions bool // some entry of that list has a version of its own
}

// BindingName returns the binding that is meant. The top-level url defaults to JSONRPC.
func (e Endpoint) BindingName() string {
	if e.Object == nil && e.Binding.Empty() {
		return JSONRPC
	}
	return Binding(e.Binding.Str())
}

// Minor returns the declared version as major.minor, or "".
func (e Endpoint) Minor() string { return Minor(e.Version) }

// An Address tells endpoints apart, whatever they speak.
type Address struct{ URL, Binding string }

// Address returns the endpoint's URL and binding.
func (e Endpoint) Address() Address { return Address{e.URL.Str(), e.BindingName()} }

// EndpointOf reads one interface object of either layout.
func EndpointOf(object *model.Value) Endpoint {
	e := Endpoint{
		Object:  object,
		URL:     Get(object, "url"),
		Binding: Get(object, "protocolBinding"),
		Version: Get(object, "protocolVersion"),
		Tenant:  Get(object, "tenant"),
	}
	if e.Binding == nil {
		e.Binding = Get(object, "transport")
	}
	return e
}

// Listed returns the endpoints in supportedInterfaces.
func Listed(doc *model.Value) []Endpoint {
	endpoints := endpointsIn(Get(doc, "supportedInterfaces"))
	versioned := slices.ContainsFunc(endpoints, func(e Endpoint) bool { return e.Minor() != "" })
	for i := range endpoints {
		endpoints[i].Listed = true
		endpoints[i].besideVersions = versioned
	}
	return endpoints
}

// endpointsIn reads each object in a list of interfaces.
func endpointsIn(list *model.Value) (endpoints []Endpoint) {
	for _, item := range list.Items() {
		if item.Kind == model.Object {
			endpoints = append(endpoints, EndpointOf(item))
		}
	}
	return endpoints
}

// Root returns the endpoints of the 0.3 layout: url, then additionalInterfaces. One without a version of its own gets
// the card's.
func Root(doc *model.Value) (endpoints []Endpoint) {
	if url := Get(doc, "url"); url != nil {
		endpoints = append(endpoints, Endpoint{URL: url, Binding: Get(doc, "preferredTransport")})
	}
	endpoints = append(endpoints, endpointsIn(Get(doc, "additionalInterfaces"))...)
	version := Get(doc, "protocolVersion")
	for i := range endpoints {
		if endpoints[i].Version == nil {
			endpoints[i].Version = version
		}
	}
	return endpoints
}
