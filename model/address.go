package model

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// sharedAddressSpace is the range of carrier-grade NAT, which [netip.Addr.IsPrivate] does not count.
var sharedAddressSpace = netip.MustParsePrefix("100.64.0.0/10")

// PrivateAddress reports whether an address is loopback, private, link-local or unspecified.
func PrivateAddress(address netip.Addr) bool {
	address = address.Unmap()
	return !address.IsGlobalUnicast() || address.IsPrivate() || sharedAddressSpace.Contains(address)
}

// LoopbackHost reports whether a host name or address means "this machine".
func LoopbackHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.Unmap().IsLoopback()
	}
	name := strings.TrimSuffix(strings.ToLower(host), ".")
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}

// GRPCTarget reads a gRPC address, which may be a host with a port, a URL, or one of gRPC's own target names.
// It returns the address in a form that [url.Parse] takes. resolver is the scheme of a name that only a resolver of
// gRPC's can turn into a host, as in xds:///ferry.
func GRPCTarget(address string) (target, resolver string) {
	scheme, rest, _ := strings.Cut(address, ":")
	_, notAPort := strconv.Atoi(rest)
	switch {
	case notAPort == nil: // A host may be called "dns".
	case scheme == "dns" && strings.HasPrefix(rest, "//"): // What follows the slashes is a DNS server, or nothing.
		_, address, _ = strings.Cut(rest[len("//"):], "/")
	case scheme == "dns":
		address = rest
	case slices.Contains([]string{"xds", "unix", "unix-abstract", "vsock", "ipv4", "ipv6"}, scheme):
		return address, scheme
	}
	if strings.Contains(address, "://") {
		return address, ""
	}
	return "//" + address, ""
}
