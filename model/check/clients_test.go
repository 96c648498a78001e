package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func finding(t *testing.T, report *check.Report, rule string) check.Finding {
	t.Helper()
	at := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Rule == rule })
	if at < 0 {
		t.Fatalf("there is no %s among %q", rule, brief(report, check.Note))
	}
	return report.Findings[at]
}

// currentFamilies returns the SDKs of the current clients that a finding names.
func currentFamilies(f check.Finding) string {
	var families []string
	for _, client := range sdk.Clients() {
		if client.Current && slices.Contains(f.Clients, client.Name) {
			families = append(families, client.Family)
		}
	}
	slices.Sort(families)
	return strings.Join(families, " ")
}

func TestAFindingNamesTheClientsThatItHurts(t *testing.T) {
	for _, row := range []struct {
		rule   string
		sample sample
		hurt   string
	}{
		{"no-preferred-transport", v03(`"preferredTransport":"-"`), "dotnet go"},
		{"no-protocol-version", v03(`"protocolVersion":"-"`), "dotnet"},
		{"interface-order", v10(listing(entry(home+"/old", "JSONRPC", "0.3"), rpc10)), "dotnet"},
		{"unknown-version", v10(listing(entry(home, "JSONRPC", "1.7"))), ""},
		{"requirements-unread", v10(scheme(bearer10), need03), "dotnet go js rust"},
		{"scopes-without-list", v10(scheme(bearer10), `"securityRequirements":[{"schemes":{"s":{}}}]`), ""},
		{"required-field", v10(oauth10(`"clientCredentials":{"tokenUrl":"`+home+`"}`), need10), "dotnet rust"},
		{"generation-unserved", v03(), "dotnet go js rust"},
	} {
		if got := currentFamilies(finding(t, check.Card(row.sample.input(t)), row.rule)); got != row.hurt {
			t.Errorf("%s hurts %q, want %q", row.rule, got, row.hurt)
		}
	}
}

func TestEachOfTwoFaultsHasItsOwnClients(t *testing.T) {
	report := check.Card(v03(`"preferredTransport":"-","description":"-"`).input(t))
	if got := currentFamilies(finding(t, report, "required-field")); got != "dotnet java python" {
		t.Errorf("the missing description hurts %q", got)
	}
	const want = "go-0.3.15 cannot connect; dotnet-0.3.4 rejects the card"
	if got := finding(t, report, "no-preferred-transport").Message; !strings.HasSuffix(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestANamedClientMustGetThrough(t *testing.T) {
	for word, wantError := range map[string]bool{"python": false, "js-0.3": false, "go-0.3": true, "js": true} {
		in := v03(`"preferredTransport":"-"`).input(t)
		clients, err := sdk.Select(word)
		if err != nil {
			t.Fatal(err)
		}
		report := check.Card(in).Demanding(nil, clients)
		if got := report.Count(check.Error) > 0; got != wantError {
			t.Errorf("--for %s gives %q", word, brief(report, check.Note))
		}
		if word == "go-0.3" && finding(t, report, "client-unserved").Fix != "see no-preferred-transport on line 1" {
			t.Errorf("the fix does not point to the cause: %+v", report.Findings)
		}
	}
}

func TestEveryClientThatIsStoppedHasACause(t *testing.T) {
	eachCard(t, fixture.Own(t), everyStoppedClientHasACause)
}

func everyStoppedClientHasACause(t *testing.T, in check.Input) {
	report := check.Card(in)
	for _, result := range report.SDKs {
		stopped := !result.Best().Outcome.Through()
		if cause := report.Cause(result); result.Counted() && stopped != (cause != nil) {
			t.Errorf("%s is %s at %s, and its cause is %+v", result.Client.Name, result.Outcome, result.Path, cause)
		}
	}
}
