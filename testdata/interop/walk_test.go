package interop_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// startJS runs a server of the JS SDK until the test ends, and returns its URL.
func startJS(t *testing.T, server string, bindings []string) string {
	t.Helper()
	script := fixture.Path("testdata/interop/live/js/serve.js")
	// Go's test cache does not see what a child process reads, so this tells the cache of the script.
	if _, err := os.Stat(script); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	node := exec.Command("node", append([]string{script, server}, bindings...)...)
	node.Stderr = &log
	stdin, stdinErr := node.StdinPipe()
	stdout, stdoutErr := node.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr, node.Start()); err != nil {
		t.Fatalf("the JS servers need Node.js: %v", err)
	}
	t.Cleanup(func() {
		if err := errors.Join(stdin.Close(), node.Wait()); err != nil {
			t.Errorf("the JS server ended badly: %v\n%s", err, &log)
		}
	})
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("the JS server did not start; run \"npm ci\" in live/js (%v)", err)
	}
	return strings.TrimSpace(url)
}

func walked(t *testing.T, url string) *probe.Result {
	t.Helper()
	result, err := probe.Run(t.Context(), fetched(t, url, load.Options{}), probe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// checkHealthy wants no error, and a confirmed call by every walked client that its card lets through.
// The clients in stopped must fail instead.
func checkHealthy(t *testing.T, result *probe.Result, stopped ...string) {
	t.Helper()
	for _, finding := range result.Report.Findings {
		if finding.Severity == check.Error {
			t.Errorf("%s: %s", finding.Rule, finding.Message)
		}
	}
	confirmed := 0
	for _, client := range result.Report.SDKs {
		best := client.Best()
		switch {
		case !client.Client.Walked():
		case slices.Contains(stopped, client.Client.Name):
			if best.Outcome != sdk.CallFails {
				t.Errorf("%s is %s, want %s", client.Client.Name, best.Outcome, sdk.CallFails)
			}
		case best.Outcome.Through() && client.Called != nil:
			confirmed++
		case !slices.ContainsFunc(best.Harms, isDecidedByTheCard):
			t.Errorf("%s is %s (%s) after the call %+v", client.Client.Name, best.Outcome, best.Why, client.Called)
		}
	}
	if confirmed == 0 {
		t.Errorf("no client is confirmed: %+v", result.Report.SDKs)
	}
}

// isDecidedByTheCard reports whether a harm comes from a card that does not offer the client's generation or binding.
func isDecidedByTheCard(harm sdk.Harm) bool {
	return slices.Contains([]sdk.Outcome{sdk.Rejects, sdk.NoClient, sdk.WrongBinding, sdk.WrongVersion}, harm.Outcome)
}

func TestRealJSServersPassAProbe(t *testing.T) {
	for _, server := range []string{"0.3.14", "1.3.0", "1.3.0+compat"} {
		for _, bindings := range [][]string{{"JSONRPC", "HTTP+JSON", "GRPC"}, {"HTTP+JSON"}, {"GRPC"}} {
			t.Run(fmt.Sprint(server, bindings), func(t *testing.T) {
				t.Parallel()
				checkHealthy(t, walked(t, startJS(t, server, bindings)))
			})
		}
	}
}

func TestRealGoServersPassAProbe(t *testing.T) {
	for _, test := range realInterfaces {
		t.Run(test.server+" "+test.offer.String(), func(t *testing.T) {
			var stopped []string
			// The Go servers label 0.3 JSON-RPC replies as plain text, which the .NET 0.3 client refuses. Only where
			// the card has JSON-RPC for 1.0 too can a lookup show that this concerns nothing but errors.
			isJSONRPC := test.offer.binding == "JSONRPC"
			compatFor10 := strings.HasSuffix(test.server, "compat") && test.offer.version == "1.0"
			if compatFor10 && !isJSONRPC || isJSONRPC && test.offer.version == "0.3" {
				stopped = append(stopped, "dotnet-0.3.4")
			}
			// The .NET 1.0 client leaves the tenant out, and that route needs one.
			if test.offer.path == "/tenants" {
				stopped = append(stopped, "dotnet-1.0.0")
			}
			checkHealthy(t, walked(t, served(t, test.server, test.start, test.offer).url), stopped...)
		})
	}
}

func TestAProbeFailsRealServersWithUntrueCards(t *testing.T) {
	for fact, test := range map[string]struct {
		start starter
		offer offer
	}{
		"0.3.15 offers HTTP+JSON":            {start03, offer{"HTTP+JSON", "/rest", "0.3", ""}},
		"2.7.0 offers 1.0 at a wrong path":   {start10, offer{"JSONRPC", "/a2a", "1.0", ""}},
		"2.7.0 offers JSON-RPC as HTTP+JSON": {start10, offer{"HTTP+JSON", "/rpc", "1.0", ""}},
		"the layer is offered on 1.0's path": {startCompat, offer{"JSONRPC", "/rpc", "0.3", ""}},
	} {
		t.Run(fact, func(t *testing.T) {
			report := walked(t, test.start(t, test.offer).url).Report
			if report.Count(check.Error) == 0 {
				t.Errorf("there is no error among %+v", report.Findings)
			}
			for _, client := range report.SDKs {
				offered := client.Client.Family == "js" && string(client.Client.Generation) == test.offer.version
				if offered && client.Outcome.Reaches() {
					t.Errorf("%s is %s", client.Client.Name, client.Outcome)
				}
			}
		})
	}
}
