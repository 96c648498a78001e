//go:build shared

package sdk

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// sharedRows returns every recorded row, those about public cards included.
func sharedRows(t *testing.T) (rows []row) {
	lines := strings.Split(strings.TrimSuffix(string(fixture.Read(t, "../shared/clients/results.tsv")), "\n"), "\n")
	for _, line := range lines[1:] {
		c := strings.Split(line, "\t")
		rows = append(rows, row{c[0], c[1], c[2], c[3], c[4], c[5], c[7], c[8]})
	}
	return rows
}

// Run this with -v to list the rows in which a profile differs.
func TestTheProfilesAgreeWithAllRecordedRows(t *testing.T) {
	a := agreement{misses: map[string][]string{}}
	for _, want := range sharedRows(t) {
		card, err := decode.Card(fixture.Read(t, filepath.Join("../shared", want.card)), decode.JSON)
		if err != nil {
			if want.outcome != string(Rejects) {
				t.Errorf("%s is not a card, but %s read it: %v", want.card, want.client, err)
			}
			continue
		}
		a.compare(want, replay(t, card, want.client))
	}
	t.Logf("%d rows, %d of them with an error", a.rows, a.errors)
	allowed := map[string]float64{
		"connecting": 0.001, "address": 0.001, "protocol": 0.001,
		"outcome": 0.002, "requirements": 0.001, "error": 0.001,
	}
	for aspect, share := range allowed {
		misses := a.misses[aspect]
		t.Logf("%s: %d differ\n%s", aspect, len(misses), strings.Join(misses, "\n"))
		if float64(len(misses)) > share*float64(a.rows) {
			t.Errorf("too many rows differ as to %s", aspect)
		}
	}
}
