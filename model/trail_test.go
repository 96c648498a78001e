package model_test

import (
	"net/netip"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestPrivateAddress(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1": true, "::1": true, "0.0.0.0": true, "10.1.2.3": true, "172.16.0.1": true, "192.168.0.1": true,
		"169.254.1.1": true, "100.64.0.1": true, "fd00::1": true, "fe80::1%eth0": true, "::ffff:10.0.0.1": true,
		"203.0.113.7": false, "172.32.0.1": false, "2001:db8::1": false,
	} {
		if got := model.PrivateAddress(netip.MustParseAddr(address)); got != want {
			t.Errorf("%s: got %t", address, got)
		}
	}
}

func TestLoopbackHost(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "Agent.LOCALHOST.": true, "127.9.9.9": true, "::1": true,
		"notlocalhost": false, "localhost.example.com": false, "10.0.0.1": false, "": false,
	} {
		if got := model.LoopbackHost(host); got != want {
			t.Errorf("%q: got %t", host, got)
		}
	}
}
