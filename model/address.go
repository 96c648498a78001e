package model

import (
	"net/netip"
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
