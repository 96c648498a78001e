package fix_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/random"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random card")
	cardCount = flag.Uint64("cards", 1000, "how many random cards to try")
)

func TestPromisesHoldForGeneratedCards(t *testing.T) {
	fixedIn := map[random.Layout]int{}
	for seed := *firstSeed; seed < *firstSeed+*cardCount && !t.Failed(); seed++ {
		generated := random.New(seed)
		fixedIn[generated.Layout] += holdToPromises(t, fixture.Parse(t, string(generated.Bytes)))
		if t.Failed() {
			t.Logf("%v\n%s", generated, generated.Bytes)
		}
	}
	for _, layout := range []random.Layout{random.V02, random.V03, random.V10, random.Dual} {
		if fixedIn[layout] == 0 {
			t.Errorf("no card in the %s layout had a fix, so nothing was shown about it", layout)
		}
	}
}

func TestPromisesHoldForOurCards(t *testing.T) { holdFilesToPromises(t, fixture.Own(t)) }

func holdFilesToPromises(t *testing.T, paths []string) {
	t.Helper()
	fixes := 0
	for _, path := range paths {
		card, err := decode.Card(fixture.Read(t, path), "")
		if err != nil || card.Wire != nil {
			continue
		}
		t.Run(path, func(t *testing.T) { fixes += holdToPromises(t, card) })
	}
	if fixes == 0 {
		t.Error("no card had a fix")
	}
}

// holdToPromises tests every fix of a card alone and all of them together. It returns how many there were.
func holdToPromises(t *testing.T, card *model.Card) int {
	t.Helper()
	safe := fixAll(t, card, fix.Options{})
	if differences := compare.Cards(card, safe.Card); len(differences) > 0 &&
		differences[0].Impact == compare.Breaking {
		t.Errorf("the safe fixes are a breaking change: %s", differences[0].Message)
	}
	if !card.Doc.Get("signatures").Empty() && len(safe.Fixed) > 0 {
		t.Errorf("a signed card got a safe fix of %s", safe.Fixed[0].Finding.Rule)
	}
	all := fixAll(t, card, fix.Options{Unsafe: true})
	for _, f := range all.Before.Findings {
		if repair := f.Repair; repair != nil {
			keepsOtherBytes(t, card, f, repair)
			clearsItsFinding(t, card, f, repair)
		}
	}
	return len(all.Fixed)
}

// fixAll fixes a card, and judges the bytes that would be written, rather than the reports of the result.
func fixAll(t *testing.T, card *model.Card, options fix.Options) *fix.Result {
	t.Helper()
	result, err := fix.Card(t.Context(), card, options)
	if err != nil {
		t.Fatal(err)
	}
	written := fixture.Parse(t, string(fix.Bytes(result.Card)))
	doesNoHarm(t, card, written, result.Fixed)
	again, err := fix.Card(t.Context(), written, options)
	if err != nil {
		t.Fatal(err)
	}
	if len(again.Fixed) > 0 {
		t.Errorf("a second run with %+v fixes %s", options, again.Fixed[0].Finding.Rule)
	}
	return result
}

func findingsOf(card *model.Card) []check.Finding {
	return check.Card(check.Input{Card: card}).Findings
}

// doesNoHarm lets no fix hurt a current client, and no safe fix stop an older one that got through.
func doesNoHarm(t *testing.T, before, after *model.Card, fixes []fix.Fix) {
	t.Helper()
	isUnsafe := slices.ContainsFunc(fixes, func(f fix.Fix) bool { return f.Doubt != "" })
	errors := map[string]int{}
	for _, f := range findingsOf(before) {
		if f.Severity == check.Error {
			errors[f.Rule]++
		}
	}
	for _, f := range findingsOf(after) {
		if f.Severity == check.Error && errors[f.Rule] == 0 {
			t.Errorf("the error %s is new: %s", f.Rule, f.Message)
		}
	}
	for _, change := range sdk.Changes(sdk.Run(before, nil), sdk.Run(after, nil)) {
		isProtected := change.After.Client.Current || !isUnsafe && change.Before.Best().Outcome.Through()
		if change.Worse() && isProtected {
			t.Errorf("%s goes from %s to %s", change.After.Client.Name, change.Before.Outcome, change.After.Outcome)
		}
	}
}

func clearsItsFinding(t *testing.T, card *model.Card, finding check.Finding, repair *check.Repair) {
	t.Helper()
	result, err := fix.One(t.Context(), card, fix.Fix{Finding: finding, Repair: repair}, fix.Options{})
	if err != nil {
		return // it is withheld, and says why
	}
	doesNoHarm(t, card, result.Card, result.Fixed)
	hasOtherRule := func(f check.Finding) bool { return f.Rule != finding.Rule }
	before := slices.DeleteFunc(findingsOf(card), hasOtherRule)
	after := slices.DeleteFunc(findingsOf(result.Card), hasOtherRule)
	isSame := func(f check.Finding) bool { return f.Path == finding.Path && f.Message == finding.Message }
	if len(after) >= len(before) && slices.ContainsFunc(after, isSame) {
		t.Errorf("the fix leaves its finding: %s at %s: %s", finding.Rule, finding.Path, finding.Message)
	}
}

// keepsOtherBytes checks that no replacement reaches into a member that the finding's edits do not name.
func keepsOtherBytes(t *testing.T, card *model.Card, finding check.Finding, repair *check.Repair) {
	t.Helper()
	edited := map[*model.Value]bool{}
	around := map[*model.Value]bool{card.Doc: true}
	for _, edit := range repair.Edits {
		edited[edit.Subject] = true
		for _, v := range []*model.Value{edit.Subject, edit.Slot.Container} {
			for ; v != nil; v = v.Origin.Parent {
				around[v] = true
			}
		}
	}
	replacements := fix.Splices(card, repair.Edits)
	var walk func(v *model.Value)
	walk = func(v *model.Value) {
		overlaps := func(r model.Splice) bool { return r.Start < int(v.Origin.End) && r.End > int(v.Origin.KeyStart) }
		switch {
		case edited[v]:
		case around[v]:
			for _, m := range v.Members {
				walk(m.Value)
			}
		case slices.ContainsFunc(replacements, overlaps):
			t.Errorf("the fix of %s at %s changes the bytes of %s", finding.Rule, finding.Path, v.Path())
		}
	}
	walk(card.Doc)
}
