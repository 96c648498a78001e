package live_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

func TestTheRequestOfEachBindingIsRecorded(t *testing.T) {
	runner := live.Start(t)
	for _, row := range []struct {
		client, binding, version string
		want                     live.Request // its Body is a part of the real one
	}{
		{"go-2.7.0", "JSONRPC", "1.0", live.Request{Method: "POST", URL: "https://a.invalid/x", Body: `"GetTask"`}},
		{"js-1.3.0", "JSONRPC", "1.0", live.Request{Method: "POST", URL: "https://a.invalid/x", Body: `"GetTask"`}},
		{"js-1.3.0+compat", "JSONRPC", "0.3", live.Request{Method: "POST", URL: "https://a.invalid/x", Body: `"tasks/get"`}},
		{"go-2.7.0", "HTTP+JSON", "1.0", live.Request{Method: "GET", URL: "https://a.invalid/x/tasks/task"}},
		{"go-2.7.0+compat", "HTTP+JSON", "0.3", live.Request{Method: "GET", URL: "https://a.invalid/x/v1/tasks/task"}},
		{"go-2.7.0+compat", "GRPC", "1.0", live.Request{Method: "/lf.a2a.v1.A2AService/GetTask", URL: "https://a.invalid/x"}},
	} {
		card := `{"supportedInterfaces": [{"url": "https://a.invalid/x", "protocolBinding": "` + row.binding +
			`", "protocolVersion": "` + row.version + `"}]}`
		seen := runner.Run(t, []byte(card))
		got := seen[slices.IndexFunc(seen, func(o live.Observation) bool { return o.Client == row.client })].Request
		if got == nil || got.Method != row.want.Method || got.URL != row.want.URL || !strings.Contains(got.Body, row.want.Body) {
			t.Errorf("%s over %s: got %+v, want %+v", row.client, row.binding, got, row.want)
		}
	}
}
