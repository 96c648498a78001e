package probe_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/internal/practice"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model/check"
)

func probePractice(t *testing.T, source string, options load.Options) *probe.Result {
	t.Helper()
	loaded, err := load.Card(t.Context(), source, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := probe.Run(t.Context(), loaded, probe.Options{Origin: "https://studio.example"})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// failingClients names the current clients that were walked and do not get through.
func failingClients(result *probe.Result) string {
	var names []string
	for i, walk := range result.Report.SDKs {
		if walk.Client.Current && result.Report.SDKs[i].Client.Walked() && !walk.Best().Outcome.Through() {
			names = append(names, walk.Client.Name)
		}
	}
	return strings.Join(names, " ")
}

func rulesAboveNotes(result *probe.Result) string {
	var rules []string
	for _, finding := range result.Report.Findings {
		if finding.Severity != check.Note && !slices.Contains(rules, finding.Rule) {
			rules = append(rules, finding.Rule)
		}
	}
	return strings.Join(rules, " ")
}

func TestEachPracticeDeploymentHasItsOneCause(t *testing.T) {
	const clients03 = "js-0.3.14 go-0.3.15 python-0.3.26 java-0.3.3 dotnet-0.3.4"
	const clients10 = "js-1.3.0 go-2.7.0 python-1.1.0 dotnet-1.0.0"
	const lookElsewhere = "js-0.3.14 java-0.3.3 dotnet-0.3.4 js-1.3.0 go-2.7.0 dotnet-1.0.0"
	wanted := map[string]struct{ rule, failing string }{
		"example:live":          {},
		"example:live-old":      {"false-version", clients10},
		"example:live-proxy":    {"version-header-dropped", clients10},
		"example:live-cache":    {"cached-card", "js-1.3.0 go-2.7.0 dotnet-1.0.0"},
		"example:live-path":     {"wrong-path", clients03 + " " + clients10},
		"example:live-token":    {"credentials-refused", clients03 + " " + clients10},
		"example:live-hidden":   {"clients-miss-card", lookElsewhere},
		"example:live-executor": {}, // Only a message shows its fault.
	}
	if listed := load.PracticeDeployments(); len(listed) != len(wanted) {
		t.Errorf("the deployments are %v", listed)
	}
	for source, want := range wanted {
		t.Run(source, func(t *testing.T) {
			byName := probePractice(t, source, load.Options{})
			// Given only its URL, the probe cannot know that this is a practice deployment.
			own := practice.Lookup(strings.TrimPrefix(source, "example:")).Auth
			options := load.Options{Network: web.WithPublicAuth(load.Network{}, own)}
			byURL := probePractice(t, byName.Trail.Typed, options)
			for _, result := range []*probe.Result{byName, byURL} {
				if got := rulesAboveNotes(result); got != want.rule {
					t.Errorf("the rules are %q", got)
				}
				if got := failingClients(result); got != want.failing {
					t.Errorf("these fail: %q", got)
				}
			}
		})
	}
}

func TestThePracticeCurlLinesRepeatWhatTheProbeSaw(t *testing.T) {
	for _, tool := range []string{"sh", "curl"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv("no_proxy", "127.0.0.1")
	for _, deployment := range load.PracticeDeployments() {
		exchanges := probePractice(t, deployment.Source, load.Options{}).Trail.Exchanges
		if len(exchanges) == 0 {
			t.Errorf("%s was asked nothing", deployment.Source)
		}
		for _, exchange := range exchanges {
			output, err := exec.Command("sh", "-c", exchange.Command).CombinedOutput()
			status, _, _ := strings.Cut(exchange.Reply, " ")
			if err != nil || !strings.HasPrefix(string(output), "HTTP/1.1 "+status) {
				t.Errorf("%s\nshould give %s, and gives %v: %s", exchange.Command, status, err, output)
			}
		}
	}
}
