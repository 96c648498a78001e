package cli_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// serveHalfALayer starts an upgraded agent that still has its 0.3 card. Its 0.3 layer is like that of .NET:
// it has no HTTP+JSON and no extended card.
func serveHalfALayer(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.URL.Path == "/.well-known/agent-card.json":
			fmt.Fprintf(w, `{"name":"n","description":"d","version":"1","protocolVersion":"0.3.0","capabilities":{},
				"url":"http://%[1]s/rpc","preferredTransport":"JSONRPC","supportsAuthenticatedExtendedCard":true,
				"additionalInterfaces":[{"url":"http://%[1]s/rest","transport":"HTTP+JSON"}],
				"securitySchemes":{"bearer":{"type":"http","scheme":"bearer"}},"security":[{"bearer":[]}],
				"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],
				"skills":[{"id":"i","name":"n","description":"d","tags":["t"]}]}`, r.Host)
		case strings.HasPrefix(r.URL.Path, "/rest/tasks/"):
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprint(w, `{"error":{"code":404,"status":"NOT_FOUND","message":"Task not found","details":[
				{"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"TASK_NOT_FOUND","domain":"a2a-protocol.org"}]}}`)
		case r.URL.Path != "/rpc":
			http.NotFound(w, r)
		case strings.Contains(string(body), "tasks/get") || strings.Contains(string(body), "GetTask"):
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32001,"message":"Task not found"}}`)
		default:
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"Method not found"}}`)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAProbeFindsWhatIsFor10Only(t *testing.T) {
	r := newReader(t)
	convert := "cardscope convert " + serveHalfALayer(t) + " --auth 'Bearer sesame' "
	code, output := r.run(convert + "--speaks probe --write probed.json")
	const seen = "probed: JSONRPC speaks 1.0 and 0.3; HTTP+JSON speaks 1.0; 0.3 clients get no extended card"
	if code != 0 || !strings.Contains(output, seen) {
		t.Fatalf("it exits %d:\n%s", code, output)
	}
	r.run(convert + "--server dotnet --write .")
	probed := string(fixture.Read(t, r.folder+"/probed.json"))
	if stated := string(fixture.Read(t, r.folder+"/card-dual.json")); probed != stated {
		t.Errorf("the probe gives\n%s\nand the recipe\n%s", probed, stated)
	}
}
