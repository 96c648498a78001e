package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture/random"

	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// An answer is what one command says about a card.
type answer struct {
	Clients map[string]string
	SDKs    []struct{ Client, Outcome string }
}

func parsed[T any](o output) (document T) {
	o.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &document); err != nil {
		o.Fatalf("%v:\n%s", err, o.all)
	}
	return document
}

// agreeOn demands that the commands and the library give a source the same clients and the same count of fixes.
func (d *desk) agreeOn(source string) {
	d.Helper()
	checked := parsed[struct{ Cards []answer }](d.try("check -o json " + source)).Cards[0]
	if shown := parsed[answer](d.try("show -o json " + source)); !reflect.DeepEqual(shown, checked) {
		d.Errorf("%s: show says %v, and check says %v", source, shown, checked)
	}
	fixed := parsed[struct {
		Cards []struct {
			Before        map[string]string
			Fixed, Unsafe []struct{ Rule string }
		}
	}](d.try("fix -o json " + source)).Cards[0]
	summary := parsed[struct {
		Verdicts map[string]map[string]int
		Mendable fix.Count
	}](d.try("check --summary -o json " + source))
	count := fix.Count{Safe: len(fixed.Fixed), Unsafe: len(fixed.Unsafe)}
	if summary.Mendable != count || !maps.Equal(fixed.Before, checked.Clients) {
		d.Errorf("%s: fix says %v, the summary says %v, and check says %v", source, fixed, summary, checked.Clients)
	}
	for generation, verdict := range checked.Clients {
		if summary.Verdicts[generation][verdict] != 1 {
			d.Errorf("%s: the summary says %v, and check says %v", source, summary.Verdicts, checked.Clients)
		}
	}
	if count.Safe > 0 {
		d.try("check " + source).says(fmt.Sprintf("cardscope fix can mend %d finding", count.Safe))
	}

	if !strings.Contains(source, "://") {
		source = d.path(source)
	}
	loaded, err := load.Card(d.Context(), source, load.Options{})
	must(d, err)
	for i, result := range agentcard.Check(loaded.Card, loaded.Trail).SDKs {
		if string(result.Outcome) != checked.SDKs[i].Outcome {
			d.Errorf("%s: the library says %s, and check says %v", source, result.Outcome, checked.SDKs[i])
		}
	}
	listed, err := fleet.Judge(load.Entry{Result: loaded}) // This is a row of the list.
	must(d, err)
	if listed.CountFixes() != count {
		d.Errorf("%s: the list says %v, and fix says %v", source, listed.CountFixes(), count)
	}
}

func TestAllCommandsGiveACardTheSameClientsAndFixes(t *testing.T) {
	d := newDesk(t)
	for seed := range uint64(24) {
		card := string(random.New(seed).Bytes)
		name := fmt.Sprintf("seed-%d.agent-card.json", seed)
		d.write(name, card)
		d.agreeOn(name)
		if seed%3 == 0 {
			cards := map[string]string{"1.0": card, "": string(random.New(seed + 1000).Bytes)}
			d.agreeOn(d.serve(func(r *http.Request) string { return cards[r.Header.Get("A2A-Version")] }, taskNotFound))
		}
	}
}
