package meaning_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

func TestOnlyUnambiguousBindingsAreCorrected(t *testing.T) {
	for name, want := range map[string]string{
		"json-rpc": meaning.JSONRPC, "JSON-RPC 2.0": meaning.JSONRPC, "gRPC": meaning.GRPC, "REST": meaning.REST, "http_json": meaning.REST,
		"HTTP": "HTTP", "grpc-web": "grpc-web", "": "",
	} {
		if got := meaning.Binding(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestMinorIsEmptyForWhatCannotBeAVersion(t *testing.T) {
	for json, want := range map[string]string{
		`"0.3.0"`: "0.3", `1`: "1.0", `"latest"`: "latest", `true`: "", `["1.0"]`: "", `"` + strings.Repeat("9", 100) + `"`: "",
	} {
		if got := (meaning.Endpoint{Version: value(t, json)}).Minor(); got != want {
			t.Errorf("%s gives %q, want %q", json, got, want)
		}
	}
}

func TestRootEndpointsShareTheCardsVersionAndOnlyURLHasADefaultBinding(t *testing.T) {
	var got []string
	for _, e := range meaning.Root(value(t, `{"protocol_version":"0.2.5","additionalInterfaces":[{"url":"a"},7,{"url":"b","transport":"grpc"}],"url":"u"}`)) {
		got = append(got, e.URL.Str()+" "+e.BindingName()+" "+e.Minor())
	}
	if want := []string{"u JSONRPC 0.2", "a  0.2", "b GRPC 0.2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
