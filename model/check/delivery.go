package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/internal/secret"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A delivery is one card that a server gives, with the clients that get it. A file is one delivery to every client.
type delivery struct {
	card    *model.Card
	results []sdk.Result
}

// deliveriesOf sorts the clients by the card that they get. The card that is being judged comes first.
func deliveriesOf(judged *model.Card, results []sdk.Result) []*delivery {
	all := []*delivery{{card: judged, results: make([]sdk.Result, 0, len(results))}}
	for _, result := range results {
		if result.Card == nil {
			continue
		}
		i := slices.IndexFunc(all, func(d *delivery) bool { return d.card.SameAs(result.Card) })
		if i < 0 {
			i = len(all)
			all = append(all, &delivery{card: result.Card})
		}
		all[i].results = append(all[i].results, result)
	}
	return all
}

// run returns what every client does with a card.
func (in Input) run(card *model.Card) (results []sdk.Result) {
	if fatalDamage(card) != nil {
		results = stopped(sdk.Harm{Outcome: sdk.Rejects, Stage: sdk.Parse, Why: "cannot parse the bytes"})
	} else {
		results = sdk.Run(card, in.Trail)
	}
	for i := range results {
		if in.bytes != nil {
			results[i] = onBytes(results[i], in.bytes)
		}
		results[i].Card = card
	}
	return results
}

// fitToShow masks some results, and says what was meant where a client misreads the authentication.
func fitToShow(results []sdk.Result) []sdk.Result {
	masks := map[*model.Card]func(string) string{nil: nil}
	for i, result := range results {
		if _, known := masks[result.Card]; !known {
			masks[result.Card] = addressMasker(result.Card)
		}
		if result.Outcome == sdk.LosesAuth {
			result.Authentication += meantInstead(result.Card, result.Authentication)
		}
		results[i] = masked(result, masks[result.Card])
	}
	return results
}

// stopped returns the results of every client stopping at the same point.
func stopped(harm sdk.Harm) (results []sdk.Result) {
	for _, client := range everyClient {
		results = append(results, sdk.Result{Client: client, Harm: harm, Harms: []sdk.Harm{harm}})
	}
	return results
}

// meantInstead returns a remark on what the card requires, if a client sees something else.
func meantInstead(card *model.Card, seen string) string {
	security := meaning.SecurityOf(card.Doc, meaning.Declared(card.Doc))
	meant := security.Meant().Alternatives.String()
	if meant == seen {
		return ""
	}
	return " (meant: " + meant + ")"
}

// addressMasker returns a function that hides the secrets of a card's addresses in a text, or nil if there are none.
// An address that no parser accepts is known to be one only here, so the masker at the output could miss it.
func addressMasker(card *model.Card) func(string) string {
	var pairs []string
	for _, e := range slices.Concat(meaning.Listed(card.Doc), meaning.Root(card.Doc)) {
		address := e.URL.Str()
		if address == secret.MaskAddress(address) {
			continue
		}
		shown := showAddress(address)
		pairs = append(pairs, address, shown)
		pairs = append(pairs, phrase.Quote(address), phrase.Quote(shown)) // Quote may have shortened the address.
	}
	if pairs == nil {
		return nil
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return model.AllSecrets.Mask(replacer.Replace(text)) }
}

// masked returns a copy of a result with the secrets in its texts hidden. A nil mask means that there are none.
func masked(result sdk.Result, mask func(string) string) sdk.Result {
	if mask == nil {
		return result
	}
	if result.Enabled != nil {
		result.Enabled = new(masked(*result.Enabled, mask))
	}
	maskHarm := func(harm *sdk.Harm) {
		harm.Error = mask(harm.Error)
		harm.Why = mask(harm.Why)
	}
	result.URL = showAddress(result.URL)
	maskHarm(&result.Harm)
	result.Harms = slices.Clone(result.Harms)
	for i := range result.Harms {
		maskHarm(&result.Harms[i])
	}
	return result
}

// findings judges the card of one delivery. The other deliveries are needed to see what the server offers elsewhere.
func (c *inspection) findings(all []*delivery) (findings []Finding) {
	for _, other := range all {
		if other.card != c.card {
			c.siblings = append(c.siblings, other.card)
		}
	}
	judged := c.judge()
	if c.card.Layout == model.LayoutDual && c.goesTo(schema.Gen03) != c.goesTo(schema.Gen10) {
		forEveryClient := inspect(c.Input, c.card, c.run(c.card)).judge()
		judged = withoutFaultsOfTheOtherHalf(judged, forEveryClient)
	}
	doubt := doubtAboutEditing(c.card)
	for _, f := range judged {
		f.placeIn(c.card, doubt)
		findings = append(findings, *f)
	}
	if c.conversionRefused(findings) {
		for i := range findings {
			findings[i].Step = ""
		}
	}
	return findings
}

// withoutFaultsOfTheOtherHalf is for a dual card that only one generation is served.
// It drops the faults that would hurt only clients which get another card.
func withoutFaultsOfTheOtherHalf(judged, forEveryClient []*Finding) []*Finding {
	type ruleAt struct{ rule, path string }
	harmful := map[ruleAt]bool{}
	for _, f := range forEveryClient {
		harmful[ruleAt{f.Rule, f.Path}] = len(f.victims) > 0
	}
	return slices.DeleteFunc(judged, func(f *Finding) bool {
		return len(f.victims) == 0 && harmful[ruleAt{f.Rule, f.Path}]
	})
}

// listFromOtherCard adds the findings on a card that only some clients are served.
// A finding that the report has already counts once, and gains those clients.
func (r *Report) listFromOtherCard(findings []Finding, recipients []sdk.Result) {
	type ruleAndFault struct{ rule, fault string }
	earlier := map[ruleAndFault]int{}
	for i, f := range r.Findings {
		earlier[ruleAndFault{f.Rule, f.Message}] = i
	}
	var clients []sdk.Client
	for _, result := range recipients {
		clients = append(clients, result.Client)
	}
	for _, f := range findings {
		if i, repeated := earlier[ruleAndFault{f.Rule, f.Message}]; repeated {
			r.Findings[i].victims = append(r.Findings[i].victims, f.victims...)
			continue
		}
		// Steps and repairs work on the card that is being judged, so they cannot mend this one.
		f.Step = ""
		f.Repair = nil
		f.Question = nil
		f.Elsewhere = true
		if f.Path != "" {
			names := cmp.Or(nameClients(clients, false), "other clients")
			f.Message = "in the card for " + names + ", " + f.Message
		}
		r.Findings = append(r.Findings, f)
	}
}

// conversionRefused reports whether no step can be taken until someone edits the card.
// Only a few faults lead to that, so most cards are spared the exchange.
func (c *inspection) conversionRefused(findings []Finding) bool {
	aboutKeys := func(f Finding) bool { return f.Rule == ruleDuplicateKey || f.Rule == ruleSnakeCase }
	ambiguous := func(o meaning.Security) bool { return o.Unreadable() != nil || o.Contradictory() }
	hasStep := func(f Finding) bool { return f.Step != "" }
	mayBeRefused := len(c.endpoints) == 0 ||
		slices.ContainsFunc(c.security, ambiguous) ||
		slices.ContainsFunc(findings, aboutKeys)
	return mayBeRefused && slices.ContainsFunc(findings, hasStep) && convert.Refuses(c.card)
}
