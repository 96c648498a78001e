package signatures

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAChangeThatOnlyOneFormCoversIsPointedOut(t *testing.T) {
	keys, err := signature.ParseKeys(fixture.Read(t, "testdata/cards/signed/jwks.json"))
	if err != nil {
		t.Fatal(err)
	}
	signed := string(fixture.Read(t, "testdata/cards/signed/dual-twosigs.go-js.es256.json"))
	for card, changed := range map[string]bool{signed: false, strings.Replace(signed, `"0.3.0"`, `"0.3.1"`, 1): true} {
		set, err := signature.Payloads(fixture.Parse(t, card))
		if err != nil {
			t.Fatal(err)
		}
		results, err := set.Verify(keys)
		if warnings := strings.Join(Warnings(set, results), "\n"); err != nil ||
			strings.Contains(warnings, "probably been changed") != changed {
			t.Errorf("changed is %v, and the warnings are %q (%v)", changed, warnings, err)
		}
	}
}

func TestARejectionByOlderPythonAloneIsANote(t *testing.T) {
	keys, err := signature.ParseKeys(fixture.Read(t, "testdata/faults/new-python.pem"))
	if err != nil {
		t.Fatal(err)
	}
	set, err := signature.Payloads(fixture.Card(t, "testdata/faults/signed-as-new-python.json"))
	if err != nil {
		t.Fatal(err)
	}
	results, err := set.Verify(keys)
	if err != nil {
		t.Fatal(err)
	}
	var shown string
	for _, line := range Text(set, results) {
		shown += line.String() + "\n"
	}
	hasNote := strings.Contains(shown, "the older Python 1.1.0 rejects it, but newer Python follows RFC 8785")
	if !hasNote || strings.Contains(shown, "rejected by") {
		t.Error(shown)
	}
}
