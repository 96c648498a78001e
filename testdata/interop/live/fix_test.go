package live_test

import (
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/random"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

func TestTheClientsConfirmTheGainsOfFixes(t *testing.T) {
	runner := live.Start(t)
	gains := 0
	for _, path := range fixture.Glob(t, "../shared/cards/public/*.json") {
		gains += confirmGains(t, runner, path, fixture.Read(t, path))
	}
	t.Logf("%d gains on the public cards", gains)
	for seed := *firstSeed; seed < *firstSeed+*cardCount/2; seed++ {
		card := random.New(seed)
		gains += confirmGains(t, runner, card.String(), card.Bytes)
	}
	t.Logf("%d gains in all", gains)
	if gains == 0 {
		t.Error("no fix gained a client, so nothing was shown")
	}
}

// confirmGains runs the real clients on a card before and after its safe fixes, and returns how many were gained.
func confirmGains(t *testing.T, runner *live.Runner, name string, content []byte) (gains int) {
	t.Helper()
	card, err := decode.Card(content, decode.JSON)
	if err != nil {
		return 0
	}
	result, err := fix.Card(t.Context(), card, fix.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Fixed) == 0 {
		return 0
	}
	before := runner.Run(t, content)
	for i, after := range runner.Run(t, fix.Bytes(result.Card)) {
		reported := !isBuilt(result.Before.SDKs, after.Client) && isBuilt(result.After.SDKs, after.Client)
		seen := !before[i].Connects() && after.Connects()
		if reported && !seen {
			t.Errorf("%s: a gain of %s is reported, but not seen", name, after.Client)
		}
		if reaches(result.Before.SDKs, after.Client) && before[i].Connects() && !after.Connects() {
			t.Errorf("%s: %s no longer connects: %s", name, after.Client, after.Error)
		}
		if reported {
			gains++
		}
	}
	return gains
}

func isBuilt(results []sdk.Result, client string) bool {
	return slices.ContainsFunc(results, func(r sdk.Result) bool {
		return r.Client.Name == client && r.Outcome != sdk.Rejects && r.Outcome != sdk.NoClient
	})
}

// reaches tells a client that got to the agent from one that was only built, for an address that leads nowhere.
func reaches(results []sdk.Result, client string) bool {
	return slices.ContainsFunc(
		results,
		func(r sdk.Result) bool { return r.Client.Name == client && r.Outcome.Reaches() },
	)
}
