package meaning_test

import (
	"fmt"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestWhichRequirementListCounts(t *testing.T) {
	for _, c := range []struct {
		members, meant            string
		unreadable, contradictory bool
	}{
		{`"security":[{"a":[]}],"securityRequirements":[{"schemes":{"b":{}}}]`, "b", false, false},
		{`"security":[{"a":[]}],"securityRequirements":[]`, "a", false, false},
		{`"security":[{"a":[]}],"securityRequirements":[{}]`, "nothing", false, true},
		{`"security":[1],"securityRequirements":[{"schemes":{"b":{}}}]`, "b", false, false},
		{`"security":[1]`, "none", true, false},
	} {
		security := meaning.SecurityOf(fixture.Parse(t, `{"url":"u",`+c.members+`}`).Doc, nil)
		got := fmt.Sprint(security.Meant().Alternatives, security.Unreadable() != nil, security.Contradictory())
		if want := fmt.Sprintf("%s %v %v", c.meant, c.unreadable, c.contradictory); got != want {
			t.Errorf("%s: got %s, want %s", c.members, got, want)
		}
	}
}

func TestWhenTheAuthenticationKeySaysOpen(t *testing.T) {
	for key, want := range map[string]bool{
		`{}`:              true,
		`{"type":"none"}`: true,
		`{"schemes":["apiKey"],"required":false}`: true,
		`{"schemes":["none","Bearer"]}`:           false,
		`{"type":"apiKey","schemes":[]}`:          false,
		`{"credentials":"x"}`:                     false,
	} {
		doc := fixture.Parse(t, `{"url":"u","authentication":`+key+`}`).Doc
		if meaning.LegacyAuthenticationOf(doc).Open != want {
			t.Errorf("%s: want Open = %v", key, want)
		}
	}
}
