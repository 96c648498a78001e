package live_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

func TestTheRequestOfEachBindingIsRecorded(t *testing.T) {
	const (
		address = "https://agent.invalid/a2a"
		card    = `{"supportedInterfaces": [{"url": %q, "protocolBinding": %q, "protocolVersion": %q}]}`
	)
	runner := live.Start(t)
	for _, row := range []struct{ client, binding, version, method, path, inBody string }{
		{"go-2.7.0", "JSONRPC", "1.0", "POST", "", `"GetTask"`},
		{"js-1.3.0", "JSONRPC", "1.0", "POST", "", `"GetTask"`},
		{"js-1.3.0+compat", "JSONRPC", "0.3", "POST", "", `"tasks/get"`},
		{"go-2.7.0", "HTTP+JSON", "1.0", "GET", "/tasks/task", ""},
		{"go-2.7.0+compat", "HTTP+JSON", "0.3", "GET", "/v1/tasks/task", ""},
		{"go-2.7.0+compat", "GRPC", "1.0", "/lf.a2a.v1.A2AService/GetTask", "", ""},
	} {
		seen := runner.Run(t, fmt.Appendf(nil, card, address, row.binding, row.version))
		got := seen[slices.IndexFunc(seen, func(o live.Observation) bool { return o.Client == row.client })].Request
		if got == nil ||
			got.Method != row.method ||
			got.URL != address+row.path ||
			!strings.Contains(got.Body, row.inBody) {
			t.Errorf("got %+v, want %+v", got, row)
		}
	}
}
