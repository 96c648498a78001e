package compare_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAChangeToTheOldHalfAloneIsSeen(t *testing.T) {
	dual := fixture.Example(t, "tide-dual")
	for _, c := range []struct {
		from, to string
		impact   compare.Impact
	}{
		{`{ "bearer": [] },`, ``, compare.Breaking},
		{`"supportsAuthenticatedExtendedCard": true`, `"supportsAuthenticatedExtendedCard": false`, compare.Breaking},
		{`"scheme": "bearer",`, `"scheme": "basic",`, compare.Risky},
	} {
		found := compare.Cards(fixture.Parse(t, dual), fixture.Parse(t, strings.Replace(dual, c.from, c.to, 1)))
		if len(found) != 1 || found[0].Impact != c.impact || !strings.HasPrefix(found[0].Message, "for 0.3 clients, ") {
			t.Errorf("changing %s gives %v", c.from, found)
		}
	}
}
