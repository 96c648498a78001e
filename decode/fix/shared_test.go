//go:build shared

package fix_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestPromisesHoldForSharedCards(t *testing.T) { holdFilesToPromises(t, fixture.Shared(t)) }

// With -v, this prints the figures of docs/commands.md.
func TestMoreClientsConnectToPublicCards(t *testing.T) {
	var pairs, before, afterSafe, afterUnsafe int
	for _, path := range fixture.Glob(t, "../shared/cards/public/*.json") {
		card, err := decode.Card(fixture.Read(t, path), "")
		if err != nil {
			continue
		}
		safe := fixAll(t, card, fix.Options{})
		pairs += len(safe.Before.SDKs)
		before += connecting(safe.Before)
		afterSafe += connecting(safe.After)
		afterUnsafe += connecting(fixAll(t, card, fix.Options{Unsafe: true}).After)
	}
	t.Logf("of %d pairs, %d connect; %d after safe fixes; %d after all", pairs, before, afterSafe, afterUnsafe)
	if afterSafe <= before {
		t.Error("the safe fixes gain no client")
	}
}

func connecting(report *check.Report) (count int) {
	for _, result := range report.SDKs {
		if result.Outcome.Reaches() {
			count++
		}
	}
	return count
}
