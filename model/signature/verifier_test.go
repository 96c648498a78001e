package signature_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/signature"
)

func TestPythonIsNotSaidToAcceptACardThatItRewrites(t *testing.T) {
	const (
		oldFlag = `"supportsAuthenticatedExtendedCard":true`
		wrapper = `"apiKeySecurityScheme":{"location":"header","name":"K"}`
	)
	scheme := func(members string) string { return `"securitySchemes":{"k":{"type":"apiKey",` + members + `}}` }
	for _, test := range []struct{ fact, members, rewritten string }{
		{"the old flag", oldFlag, "supportsAuthenticatedExtendedCard"},
		{"the old flag, false", `"supportsAuthenticatedExtendedCard":false`, ""},
		{"both flags", oldFlag + `,"capabilities":{"extendedAgentCard":false}`, ""},
		{"old requirements", `"security":[{"k":["read"]}]`, `"security"`},
		{"old requirements that are pruned anyway", `"security":[{"k":[]}]`, ""},
		{"both kinds of requirements", `"security":[{"k":["read"]}],"securityRequirements":[]`, ""},
		{"a skill's old requirements", `"skills":[{"id":"t","security":[{"k":["read"]}]}]`, `"security"`},
		{"a scheme without a wrapper", scheme(`"in":"header","name":"K"`), `"type"`},
		{"a scheme whose halves differ", scheme(`"in":"query","name":"K",` + wrapper), `"type"`},
		{"a scheme whose halves agree", scheme(`"in":"header","name":"K",` + wrapper), ""},
		{"a url beside the list", `"url":"https://tide.invalid"`, ""},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card, _ := sign(t, cardWith(t, test.members), signature.Options{Key: ourKey()})
			accepted := slices.ContainsFunc(verify(t, card, ourKey()), func(r signature.Result) bool {
				return slices.Contains(r.AcceptedBy, "Python 1.1.0")
			})
			obstacle := setOf(t, card).Verifiers()[3].Obstacle
			if accepted != (test.rewritten == "") || !strings.Contains(obstacle, test.rewritten) {
				t.Errorf("accepted is %t, and the obstacle is %q", accepted, obstacle)
			}
		})
	}
}

func TestTheJSResolverGoesByTheFirstSchemeAndRequirement(t *testing.T) {
	const (
		typed   = `"a":{"type":"mutualTLS"}`
		wrapped = `"b":{"mtlsSecurityScheme":{}}`
	)
	for members, loses := range map[string]bool{
		`"securitySchemes":{` + wrapped + `,` + typed + `}`:                   true,
		`"securitySchemes":{` + typed + `,` + wrapped + `}`:                   false,
		`"securitySchemes":{` + typed + `},"security":[{"schemes":{"a":{}}}]`: true,
	} {
		if got := setOf(t, cardWith(t, members)).LosesSchemesInResolver(); got != loses {
			t.Errorf("with %s it is %t", members, got)
		}
	}
}

func TestAResolverThatRejectsTheCardIsNotSaidToAccept(t *testing.T) {
	card, _ := sign(t, cardWith(t, `"version":1`), signature.Options{Key: ourKey()})
	accepted := verify(t, card, ourKey())[0].AcceptedBy
	if !slices.Contains(accepted, "Go 2.7.0") || slices.Contains(accepted, "Python 1.1.0") {
		t.Errorf("a card whose version is a number is good for %v", accepted)
	}
}
