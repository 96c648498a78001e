package meaning

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// An AddressFault is why an address cannot be the agent's. The zero value means that it can be.
type AddressFault uint8

// The faults of an address.
const (
	NotDialable     AddressFault = iota + 1 // it is not absolute, or its scheme does not suit the binding
	Placeholder                             // a template was not filled in
	Wildcard                                // it is where the server listens, and not where it is
	CardItself                              // it is where the card is
	OneOperation                            // it ends in the name of an operation
	PrivateFromAfar                         // it is a private address in a card that came from a public one
)

// String says what the address is, to follow "which is".
func (f AddressFault) String() string {
	return [...]string{
		NotDialable:     "not an address that a client can dial",
		Placeholder:     "a template that was not filled in",
		Wildcard:        "a wildcard, where the server listens and not where it is",
		CardItself:      "the card and not the agent",
		OneOperation:    "one operation and not the agent's base address",
		PrivateFromAfar: "private, although the card is public",
	}[f]
}

// JudgeAddress says why an address cannot be the agent's. The trail is nil for a local card.
func JudgeAddress(address, binding string, trail *model.Trail) AddressFault {
	parsed := ParseAddress(address, binding)
	switch {
	case parsed == nil && strings.ContainsAny(address, "{<$"):
		return Placeholder
	case parsed == nil:
		return NotDialable
	case isWildcard(parsed):
		return Wildcard
	case isCard(address, parsed, trail):
		return CardItself
	case Operation(parsed) != "":
		return OneOperation
	case trail != nil && trail.Public && PrivateHost(parsed.Hostname()):
		return PrivateFromAfar
	}
	return 0
}

// ParseAddress returns nil if no client could dial the address with this binding.
func ParseAddress(address, binding string) *url.URL {
	if binding == GRPC {
		target, resolver := model.GRPCTarget(address)
		if resolver != "" {
			return &url.URL{Opaque: target}
		}
		address = target
	}
	parsed, err := url.Parse(address)
	if err != nil || strings.ContainsAny(parsed.Host, "<>$") || strings.Contains(parsed.Path, "{") {
		return nil
	}
	if (binding == JSONRPC || binding == REST) && parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil
	}
	if parsed.Hostname() == "" && parsed.Port() == "" && (Standard(binding) || parsed.Scheme == "") {
		return nil
	}
	return parsed
}

// isWildcard is true of 0.0.0.0, [::] and the like, and of a port alone, which is how Go says the same.
func isWildcard(parsed *url.URL) bool {
	host := parsed.Hostname()
	if host == "*" || host == "0" || host == "" && parsed.Port() != "" {
		return true
	}
	// Most hosts are names, and parsing one as an IP address would allocate an error for nothing.
	if !strings.HasPrefix(host, "0") && !strings.HasPrefix(host, ":") {
		return false
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.Unmap().IsUnspecified()
}

// isCard reports whether an address is that of the card: a well-known name, or the JSON file that the card came from.
func isCard(address string, parsed *url.URL, trail *model.Trail) bool {
	path := strings.TrimRight(parsed.Path, "/")
	if trail != nil && strings.HasSuffix(path, ".json") && address == trail.Found.FinalURL() {
		return true
	}
	return strings.HasSuffix(path, "/agent-card.json") ||
		strings.HasSuffix(path, "/agent.json") ||
		strings.HasSuffix(path, "/v1/card")
}

// operations lists the names of operations, in any version and binding, that people append to an address.
var operations = []string{
	"/v1/message:send", "/v1/message:stream", "/message:send", "/message:stream", "/message/send", "/message/stream",
	"/tasks/send", "/tasks/sendSubscribe", "/tasks/get", "/tasks/cancel", "/SendMessage", "/SendStreamingMessage",
}

// Operation returns the end of an address's path if that names an operation, and otherwise "".
func Operation(parsed *url.URL) string {
	path := strings.TrimRight(parsed.Path, "/")
	for _, operation := range operations {
		if strings.HasSuffix(path, operation) {
			return operation
		}
	}
	return ""
}

// PrivateHost reports whether only the same machine or network can reach a host.
func PrivateHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return model.PrivateAddress(address)
	}
	host = strings.ToLower(host)
	isBareName := host != "" && !strings.Contains(host, ".")
	hasPrivateDomain := strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".internal")
	return isBareName || hasPrivateDomain || model.LoopbackHost(host)
}
