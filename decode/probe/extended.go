package probe

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

const ruleExtendedBroken = "extended-card-broken"

// claimsExtendedCard reports whether clients of a generation see that the card offers an extended card.
func claimsExtendedCard(card *model.Card, g schema.Generation) bool {
	if g == schema.Gen03 {
		return card.Doc.Get("supportsAuthenticatedExtendedCard").True()
	}
	return card.Doc.Get("capabilities").Get("extendedAgentCard").True()
}

// fetchExtendedCards asks for the extended card for each client that would do so: one whose card offers it, and whose
// call got through with the user's credentials.
func (v *visit) fetchExtendedCards() {
	const untested = "the extended card"
	for _, w := range v.walkers {
		if w.endpoint == nil || !w.Client.AsksForExtendedCard() || !claimsExtendedCard(w.Card, w.speaks()) {
			continue
		}
		if !w.best().Outcome.Reaches() || !w.endpoint.carriedCredentials(w.speaks(), lookup{}) {
			continue
		}
		g := w.speaks()
		got := w.endpoint.askForExtendedCard(g)
		w.Extended = got.exchange
		broken := v.judgeExtendedCard(w, g, got)
		if broken.outcome != "" {
			w.stop(sdk.Call, broken)
		}
	}
	asked := slices.ContainsFunc(v.walkers, func(w *walker) bool { return w.Extended != nil })
	if !asked && (claimsExtendedCard(v.source.Card, schema.Gen03) || claimsExtendedCard(v.source.Card, schema.Gen10)) {
		v.notTested = append(v.notTested, untested)
	}
}

func (e *endpoint) askForExtendedCard(g schema.Generation) lookup {
	request, err := rpc.GetCard(e.at, g)
	if err != nil {
		return unsentLookup(err)
	}
	request = request.In(rpc.Plain(g)).Activating(e.extensions)
	return e.read(e.sendAndFollow(request, sdk.Client{}, "the extended card, as "+string(g)))
}

// extendedCardIn returns the card in a reply, or nil if the reply holds none.
func extendedCardIn(got lookup, g schema.Generation) *model.Card {
	var card *model.Card
	switch {
	case got.err != nil:
	case got.Code == "OK":
		card, _ = decode.Card(got.Body, decode.Binary, g.Definition())
	case got.Status/100 == 2:
		card, _ = decode.Card(got.Body, decode.JSON)
	}
	if card == nil || !card.Evidence().IsCard() {
		return nil
	}
	return card
}

// judgeExtendedCard returns the ruling on the extended card that a client got. Faults that do not stop the client
// become remarks.
func (v *visit) judgeExtendedCard(w *walker, g schema.Generation, got lookup) ruling {
	e := w.endpoint
	if got.wasWithheld() {
		return ruling{}
	}
	card := extendedCardIn(got, g)
	if card == nil {
		return e.noExtendedCard(g, got)
	}
	input := check.Input{Card: card}
	report := check.Card(input)
	subject := "the extended card for " + string(g)
	own := report.SDKs[slices.Index(v.walkers, w)]
	if own.Outcome == sdk.Rejects && e.at.Binding == rpc.JSONRPC {
		message := subject + " cannot be read"
		if cause := report.Cause(own); cause != nil {
			message += " (" + cause.Rule + " at " + cause.Path + ")"
		}
		r := e.fails(got, ruleExtendedBroken, message, "run cardscope check --extended on this URL to see what to fix")
		return r.withoutReply("rejects the extended card: it " + own.Why)
	}
	if cause := report.Cause(own); own.Outcome == sdk.LosesAuth && w.best().Outcome.Through() && cause != nil {
		broken := &check.Finding{
			Rule:    ruleExtendedBroken,
			Message: "in " + subject + ", " + cause.Fault,
			Fix:     cause.Fix,
		}
		return ruling{outcome: sdk.LosesAuth, why: own.Why + ", in the extended card", cause: broken}
	}
	if report.Count(check.Error) > 0 && !hasErrors(w.Card) {
		worst := report.Findings[0]
		v.remarks = append(v.remarks, &check.Finding{
			Rule:    ruleExtendedBroken,
			Message: subject + " has an error that the public card does not have: " + worst.Message,
			Fix:     worst.Fix,
		})
	}
	v.compareWithPublic(w.Card, card, g)
	return ruling{}
}

func hasErrors(card *model.Card) bool {
	report := check.Card(check.Input{Card: card})
	return report.Count(check.Error) > 0
}

// noExtendedCard explains a reply that is an error in the place of the extended card.
func (e *endpoint) noExtendedCard(g schema.Generation, got lookup) ruling {
	said := strings.ToLower(got.said())
	notConfigured := strings.Contains(said, "-32007") ||
		strings.Contains(said, "not_configured") ||
		strings.Contains(said, "not configured")
	var r ruling
	switch {
	case got.shows == denied:
		r = e.fails(got, ruleExtendedBroken,
			"the server takes your credentials for calls, but not for the extended card",
			"give that identity access to the extended card, or use a token with the scope for it")
		r.outcome = sdk.Refused
	case notConfigured:
		r = e.fails(got, ruleExtendedBroken, "the card claims an extended card, and the server has none",
			configureExtendedCard+", or take the claim out of the card")
	default:
		message := "the server cannot give its extended card to " + string(g) + " clients"
		r = e.fails(got, ruleExtendedBroken, message, fixForExtendedCard(g, got))
	}
	r.why = "asks for the extended card" + got.ending()
	return r
}

// fixForExtendedCard says what to do about an error in the place of the extended card.
func fixForExtendedCard(g schema.Generation, got lookup) string {
	said := strings.ToLower(got.said())
	switch {
	case strings.Contains(said, "must have at least one interface"):
		return giveSDK03
	case strings.Contains(said, "v1.0 securityscheme"):
		return loadWithSDK
	case g == schema.Gen03 && (got.shows == noMethod || got.shows == noRoute):
		return turnOnLayer + "; " + keepExtendedCardFor10
	}
	return "read the server's error; " +
		"to translate the card between 0.3 and 1.0, a server needs it in the SDK's own types"
}

// compareWithPublic remarks on an extended card that adds nothing to the public card,
// or whose own authentication is not the public card's. A skill may have its own.
func (v *visit) compareWithPublic(public, extended *model.Card, g schema.Generation) {
	differences := differencesOfMeaning(public, extended)
	if len(differences) == 0 {
		v.remarks = append(v.remarks, &check.Finding{
			Rule:    "extended-is-public",
			Message: "the extended card says the same as the public one",
			Fix:     identifyCaller,
		})
	}
	fix := "give both cards the same schemes and requirements, since clients replace the one with the other"
	if g == schema.Gen03 && extended.Doc.Get("securitySchemes").Empty() {
		fix += "; " + answerExtendedCard03
	}
	for _, difference := range differences {
		if strings.HasPrefix(difference.Path, "/security") && difference.Impact != compare.Compatible {
			v.remarks = append(v.remarks, &check.Finding{
				Rule:    "extended-security",
				Message: "in the extended card for " + string(g) + ", unlike the public one, " + difference.Message,
				Fix:     fix,
			})
			return
		}
	}
}

// differencesOfMeaning leaves out the differences that are only in the writing.
// An SDK writes the extended card in its own way, such as with {} for an empty list of scopes.
func differencesOfMeaning(public, extended *model.Card) []compare.Difference {
	before := convert.Normal(public)
	after := convert.Normal(extended)
	isSame := func(key string) bool { return before.Get(key).Equal(after.Get(key)) }
	sameSecurity := isSame("securitySchemes") && isSame("securityRequirements")
	return slices.DeleteFunc(compare.Cards(public, extended), func(difference compare.Difference) bool {
		onlyWriting := len(difference.Clients()) > 0 && difference.Old.Equal(difference.New)
		return onlyWriting || sameSecurity && strings.HasPrefix(difference.Path, "/security")
	})
}
