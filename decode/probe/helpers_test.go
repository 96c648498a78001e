package probe

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// An outcome is all that the probe command learns.
type outcome struct {
	survey     *model.Trail
	interfaces []model.Interface
	report     *check.Report
}

func run(t *testing.T, source string, network load.Network) outcome {
	t.Helper()
	return runWith(t, source, load.Options{Network: network})
}

func runWith(t *testing.T, source string, options load.Options) outcome {
	t.Helper()
	result, err := load.Card(t.Context(), source, options)
	if err != nil {
		t.Fatalf("%#v", err)
	}
	return runOn(t, result)
}

func runOn(t *testing.T, source *load.Result) outcome {
	t.Helper()
	probed, err := Run(t.Context(), source, Options{})
	if err != nil {
		t.Fatalf("%#v", err)
	}
	return outcome{survey: probed.Trail, interfaces: probed.Trail.Interfaces, report: probed.Report}
}

// speech returns each interface's answers for 0.3 and 1.0, as in "no/yes yes/yes".
func (o outcome) speech() string {
	var rows []string
	for _, i := range o.interfaces {
		rows = append(rows, string(i.Answers[0].Speaks+"/"+i.Answers[1].Speaks))
	}
	return strings.Join(rows, " ")
}

func (o outcome) answers() (all []model.Answer) {
	for _, i := range o.interfaces {
		all = append(all, i.Answers[:]...)
	}
	return all
}

func judgesDeployments(rule *check.Rule) bool {
	return rule.Group == check.GroupFetching || rule.Group == check.GroupProbing
}

// findings returns those about the deployment, not the card.
func (o outcome) findings() []check.Finding {
	return slices.DeleteFunc(
		slices.Clone(o.report.Findings),
		func(f check.Finding) bool { return !judgesDeployments(check.Lookup(f.Rule)) },
	)
}

// rules returns each such finding's rule and severity, once, as in "no-cors:note".
func (o outcome) rules() string {
	var rules []string
	for _, f := range o.findings() {
		rules = append(rules, f.Rule+":"+f.Severity.String())
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(rules))), " ")
}

var (
	rpc10 = mock.Interface("JSONRPC", "{url}/rpc", "1.0")
	// honest declares 1.0 over all three bindings, and speaks it.
	honest = mock.Agent{Card: mock.Card10(mock.Interfaces("1.0")...), Speaks: "1.0"}
)

// onCalls returns the agent with a handler in place of its interfaces.
func onCalls(agent mock.Agent, handler http.HandlerFunc) mock.Agent {
	agent.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if mock.IsCall(r) {
			handler(w, r)
		}
		return mock.IsCall(r)
	}
	return agent
}
