package convert_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
)

func TestAKeyThatOnlyGoReadsConvertsAsItsProperCaseDoes(t *testing.T) {
	const card = `{"name":"n","url":"https://tide.invalid","preferredTransport":"GRPC","supportsAuthenticatedExtendedCard":true,
		"securitySchemes":{"a":{"type":"apiKey","in":"header","name":"X-Key"}},
		"security":[{"a":[]}],"skills":[{"id":"s","security":[{"a":[]}]}]}`
	keys := []string{
		"url",
		"preferredTransport",
		"supportsAuthenticatedExtendedCard",
		"securitySchemes",
		"type",
		"in",
		"security",
		"skills",
	}
	for _, target := range []model.Layout{to03, to10, toDual} {
		want, err := convert.Card(parse(t, card), convert.Options{Target: target})
		if err != nil {
			t.Fatal(err)
		}
		for _, key := range keys {
			shouted := strings.ReplaceAll(card, `"`+key+`":`, `"`+strings.ToUpper(key)+`":`)
			got, err := convert.Card(parse(t, shouted), convert.Options{Target: target})
			if err != nil || !got.Doc.Equal(want.Doc) {
				t.Errorf(
					"%s in capitals, to %s: got %v and %s, want %s",
					key,
					target,
					err,
					got.Doc.JSON(),
					want.Doc.JSON(),
				)
			}
		}
	}
}

func TestASpellingThatGivesWayIsALoss(t *testing.T) {
	plan, err := convert.Card(parse(t, rooted+`"name":"a","Name":"b"}`), convert.Options{Target: to10})
	if err != nil {
		t.Fatal(err)
	}
	lost := plan.Notes(convert.Lost)
	if plan.Doc.Get("name").Str() != "a" ||
		!slices.ContainsFunc(lost, func(n convert.Note) bool { return n.Path == "/Name" }) {
		t.Errorf("got %s, which loses %v", plan.Doc.JSON(), lost)
	}
}

func TestRequirementsInTwoCasesThatDifferAreRefused(t *testing.T) {
	for _, members := range []string{
		`"Security":[{"a":[]}],"security":[]}`,
		`"Skills":[{"SECURITY":[{"a":[]}]}],"skills":[{}]}`,
	} {
		_, refusal := refusalOf(t, parse(t, rooted+keyPair+members), convert.Options{Target: to10})
		if !strings.Contains(refusal.Message, "could weaken") {
			t.Errorf("%s is refused for another reason: %v", members, refusal)
		}
	}
}
