package deployment

import (
	"slices"
	"testing"
)

func TestShortAddressesKeepWhatTellsThemApart(t *testing.T) {
	const width = 22
	for name, test := range map[string]struct{ addresses, want []string }{
		"at the card's origin": {
			[]string{"https://a.example", "https://a.example/rpc", "https://a.example:8443"},
			[]string{"/", "/rpc", "https://a.example:8443"},
		},
		"in the middle": {
			[]string{"https://a.example/projects/harbour/eu/agents/tide/a2a", "https://a.example/projects/harbour/us/agents/tide/a2a"},
			[]string{"/…eu/agents/tide/a2a", "/…us/agents/tide/a2a"},
		},
		"in the host": {
			[]string{"https://eu.gateway.example.com/agents/a2a", "https://us.gateway.example.com/agents/a2a"},
			[]string{"…eu.…com/agents/a2a", "…us.…com/agents/a2a"},
		},
		"at the end of one long part": {
			[]string{"https://a.example/a-very-long-name-of-an-agent-v1", "https://a.example/a-very-long-name-of-an-agent-v2"},
			[]string{"/a-very-lo…an-agent-v1", "/a-very-lo…an-agent-v2"},
		},
	} {
		addresses := newShortener("https://a.example", test.addresses)
		var got []string
		for _, address := range test.addresses {
			got = append(got, addresses.short(address, width).String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
