package signature_test

import (
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

func TestTheRulesOnSignatures(t *testing.T) {
	signed := func(card *model.Card, key signature.Key, form signature.Form) *model.Card {
		card, _ = sign(t, card, signature.Options{Key: key, Form: form})
		return card
	}
	guarded, theirs := cardWith(t, bearer), keyIn(privatePEM(newEd25519()), "theirs")
	fired := map[string]bool{}
	for _, test := range []struct {
		fact string
		card *model.Card
		want []string
	}{
		{"an unsigned card", guarded, nil},
		{"one signature where all forms agree", signed(cardWith(t, ""), ourKey(), signature.Raw), nil},
		{"a signature for each payload", signed(guarded, ourKey(), ""), nil},
		{"one signature for two payloads", signed(guarded, ourKey(), signature.Raw), []string{"signature-forms"}},
		{"two signers with one each", signed(signed(guarded, ourKey(), signature.Raw), theirs, signature.Raw), []string{"signature-forms"}},
		{"no canonical form", cardWith(t, `"x":1e999,`+signatures(entry(`{"alg":"ES256"}`))), []string{"signature-forms"}},
		{"alg none, told once", cardWith(t, bearer+","+signatures(entry(`{"alg":"none"}`))), []string{"signature-refused"}},
		{"HMAC", cardWith(t, signatures(entry(`{"alg":"HS256"}`))), []string{"signature-refused"}},
	} {
		t.Run(test.fact, func(t *testing.T) {
			var got []string
			for _, f := range check.Card(check.Input{Card: test.card}).Findings {
				if check.Lookup(f.Rule).Group == "Signatures" {
					got, fired[f.Rule] = append(got, f.Rule), true
				}
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q", got)
			}
		})
	}
	for _, rule := range check.Rules() {
		if rule.Group == "Signatures" && !fired[rule.Name] {
			t.Errorf("no case fires %s", rule.Name)
		}
	}
}
