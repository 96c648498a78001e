package signature_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const corpus = "testdata/cards/signed/"

func sortedSet(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func column(text string) []string {
	if text == "none" {
		return nil
	}
	return sortedSet(strings.Split(text, ","))
}

func TestCardsSignedByTheSDKsVerifyAsRecorded(t *testing.T) {
	keys := must(signature.ParseKeys(fixture.Read(t, corpus+"jwks.json")))
	labels := map[string]string{
		"Go 2.7.0":            "go2.7.0",
		"JS 1.3.0":            "js1.3.0(json)",
		"JS 1.3.0's resolver": "js1.3.0(resolver)",
		"Python 1.1.0":        "py1.1.0",
		"Python 0.3.26":       "py0.3.26",
	}
	rows := fixture.Table(t, corpus+"EXPECTED.tsv")
	if cards := fixture.Glob(t, corpus+"*.*.*.json"); len(rows) != 70 || len(cards) != 70 {
		t.Fatalf("%d rows for %d cards", len(rows), len(cards))
	}
	for _, row := range rows {
		t.Run(row["file"], func(t *testing.T) {
			card := fixture.Card(t, corpus+row["file"])
			var forms, sdks []string
			results := verify(t, card, keys...)
			for _, result := range results {
				if result.Algorithm != row["alg"] || (result.Status == signature.Valid) != (result.Forms != nil) {
					t.Errorf("%s is %s under %v", result.Algorithm, result.Status, result.Forms)
				}
				forms = append(forms, strings.Fields(names(result.Forms))...)
				for _, sdk := range result.AcceptedBy {
					if sdk != "newer Python" { // The corpus has only the releases that were run.
						sdks = append(sdks, labels[sdk])
					}
				}
			}
			if !slices.Equal(sortedSet(forms), column(row["verifies_under"])) ||
				!slices.Equal(sortedSet(sdks), column(row["accepted_by"])) {
				t.Errorf(
					"it verifies under %v for %v, want %s for %s",
					forms,
					sdks,
					row["verifies_under"],
					row["accepted_by"],
				)
			}
			if forms == nil {
				return
			}
			payload := fixture.Read(t, corpus+"payloads/"+strings.TrimSuffix(row["file"], ".json")+".txt")
			equal := setOf(t, card).Equal(payload)
			if equal == nil ||
				!slices.ContainsFunc(results, func(r signature.Result) bool { return slices.Equal(r.Forms, equal) }) {
				t.Errorf("the signed bytes equal the forms %v, and it verifies under %v", equal, forms)
			}
		})
	}
}

func TestAURLAddedAfterSigningIsUncovered(t *testing.T) {
	keys := must(signature.ParseKeys(fixture.Read(t, corpus+"jwks.json")))
	result := verify(t, fixture.Card(t, corpus+"edited-add-url.js.es256.json"), keys...)[0]
	if result.Status != signature.Valid || !slices.Contains(result.Uncovered, "/url") {
		t.Errorf("it is %s, without %v", result.Status, result.Uncovered)
	}
}

func TestThePublishedKeyVerifiesTheSignedExample(t *testing.T) {
	results := verify(
		t,
		fixture.Card(t, "decode/load/examples/signed.json"),
		keyIn(string(fixture.Read(t, "testdata/buoy.pub.pem")), ""),
	)
	if len(results) != 1 || results[0].Status != signature.Valid {
		t.Errorf("got %+v", results)
	}
}
