//go:build shared

package probe_test

import (
	"bufio"
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const (
	deploymentsScript = "../shared/deployments/deployments"
	measuredResults   = "../shared/deployments/EXPECTED.tsv"

	measuredClients = 9
	healthyRequests = 40 // the most that a healthy scenario may get, loading included
)

// unconfirmable lists the scenarios in which no safe request can decide a client's outcome.
var unconfirmable = []string{"message-only", "token-not-given", "dead-token-url"}

// causes gives the rule that names the true cause of each broken scenario, and the limit of some healthy ones.
var causes = map[string]string{
	"cache-ignores-vary":        "cached-card",
	"card-301":                  "card-redirects",
	"card-500-for-03":           "card-by-version",
	"card-always-gzip":          "card-unreadable",
	"card-at-platform-path":     "clients-miss-card",
	"card-bom":                  "byte-order-mark",
	"card-in-envelope":          "card-unreadable",
	"card-needs-query":          "clients-miss-card",
	"card-old-name":             "old-name-only",
	"card-under-path-only":      "clients-miss-card",
	"cors-other-origin":         "no-cors",
	"dead-token-url":            "login-unreachable",
	"doubled-path":              "wrong-path",
	"endpoint-301":              "endpoint-redirects",
	"endpoint-500":              "server-error",
	"endpoint-dead":             "endpoint-unreachable",
	"endpoint-is-mcp":           "not-an-agent",
	"endpoint-loop":             "endpoint-redirects",
	"expired-token":             "credentials-refused",
	"extended-broken-03":        "extended-card-broken",
	"extended-not-configured":   "extended-card-broken",
	"false-version":             "false-version",
	"firewall-blocks-libraries": "client-blocked",
	"message-only":              "unconfirmed",
	"mixed-replicas":            "replicas-differ",
	"old-interface-first":       "interface-order",
	"proxy-strips-auth":         "credentials-refused",
	"proxy-strips-version":      "version-header-dropped",
	"pure-card-per-generation":  "card-by-version",
	"reply-as-text":             "reply-type",
	"rest-under-v1":             "wrong-path",
	"rest-with-query":           "address-query",
	"server-01":                 "server-too-old",
	"stale-card":                "cached-card",
	"tenant":                    "tenant-not-sent",
	"token-not-given":           "unconfirmed",
	"undeclared-auth":           "undeclared-authentication",
	"undeclared-extension":      "undeclared-extension",
	"upgrade-loses-body":        "client-blocked",
	"v1-read-as-tenant":         "false-version",
	"version-with-patch":        "version-refused",
}

// sendsMessage matches a line of a scenario's log that would start work on a real agent.
var sendsMessage = regexp.MustCompile(`(?i)POST .*(message[/:](send|stream)|Send\w*Message|tasks/send)`)

// serveScenario starts a scenario. Its stop function ends the server, and returns one line for each request.
func serveScenario(t *testing.T, name string) (url string, stop func() []string) {
	t.Helper()
	var log strings.Builder
	server := exec.CommandContext(t.Context(), "python3", fixture.Path(deploymentsScript), "serve", name, "--verbose")
	server.Stderr = &log
	stdin, stdinErr := server.StdinPipe()
	stdout, stdoutErr := server.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	stop = func() []string {
		if err := errors.Join(stdin.Close(), server.Wait()); err != nil {
			t.Fatalf("the server failed: %v\n%s", err, &log)
		}
		return slices.Collect(strings.Lines(log.String()))
	}
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("the server gave no URL: %v\n%s", err, stop())
	}
	return strings.TrimSpace(url), stop
}

func TestScenariosMatchWhatRealClientsDid(t *testing.T) {
	scenarios := fixture.Table(t, measuredResults)
	if len(scenarios) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, measured := range scenarios {
		t.Run(measured["scenario"], func(t *testing.T) {
			t.Parallel()
			url, stop := serveScenario(t, measured["scenario"])
			exitCode := probeScenario(t, url, measured)
			if !slices.Contains(strings.Split(measured["exit"], "|"), exitCode) {
				t.Errorf("the exit code is %s, want %s", exitCode, measured["exit"])
			}
			checkRequests(t, stop(), measured["healthy"] == "yes")
		})
	}
}

// probeScenario probes a URL, holds the result to the measured row, and returns the command's exit code.
func probeScenario(t *testing.T, url string, measured map[string]string) (exitCode string) {
	t.Helper()
	t.Logf("true cause: %s", measured["cause"])
	source, err := load.Card(t.Context(), url, load.Options{Network: load.Network{Auth: measured["auth"]}})
	if err != nil {
		t.Logf("loading failed: %#v", err)
		return "2"
	}
	result, err := probe.Run(t.Context(), source, probe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range result.Report.Findings {
		t.Logf("%s %s: %s\nfix: %s", finding.Severity, finding.Rule, finding.Message, finding.Fix)
	}
	checkOutcomes(t, result.Report.SDKs, measured)
	checkCause(t, result.Report.Findings, measured)
	if result.Report.Count(check.Error) > 0 {
		return "1"
	}
	if result.Inconclusive() != nil {
		return "2"
	}
	return "0"
}

func checkOutcomes(t *testing.T, results []sdk.Result, measured map[string]string) {
	t.Helper()
	compared := 0
	for _, result := range results {
		want, wasMeasured := measured[result.Client.Name]
		if !wasMeasured {
			continue
		}
		compared++
		if result.Outcome == sdk.Unconfirmed && slices.Contains(unconfirmable, measured["scenario"]) {
			continue
		}
		if result.Outcome == sdk.Unconfirmed || result.Outcome.Reaches() != (want == "ok") {
			t.Errorf("%s is %s (%s), and the real client was %s", result.Client.Name, result.Outcome, result.Why, want)
		}
	}
	if compared != measuredClients {
		t.Errorf("%d clients were compared, want %d", compared, measuredClients)
	}
}

// checkCause wants a finding of the scenario's rule, and no error of any other.
func checkCause(t *testing.T, findings []check.Finding, measured map[string]string) {
	t.Helper()
	cause, listed := causes[measured["scenario"]]
	named := slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Rule == cause })
	if !named && (listed || measured["healthy"] != "yes") {
		t.Errorf("no finding has the rule %q", cause)
	}
	for _, finding := range findings {
		if finding.Severity == check.Error && finding.Rule != cause {
			t.Errorf("%s is an error, and the cause is %q", finding.Rule, cause)
		}
	}
}

func checkRequests(t *testing.T, requests []string, healthy bool) {
	t.Helper()
	t.Logf("the server saw %d requests", len(requests))
	if len(requests) == 0 || healthy && len(requests) > healthyRequests {
		t.Errorf("want 1 to %d requests, got:\n%s", healthyRequests, strings.Join(requests, ""))
	}
	if i := slices.IndexFunc(requests, sendsMessage.MatchString); i >= 0 {
		t.Errorf("a message was sent: %s", requests[i])
	}
}
