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
	card    *model.Card // nil for the clients that get no card
	results []sdk.Result
}

// deliveries sorts the clients by the card that they get. The card that is being judged comes first.
func (in Input) deliveries(visit *Visit) []*delivery {
	if visit == nil {
		return []*delivery{{card: in.Card, results: in.run(in.Card)}}
	}
	all := []*delivery{{card: in.Card}, {card: nil}}
	for _, walk := range visit.Walks {
		i := slices.IndexFunc(all, func(d *delivery) bool { return d.delivers(walk.Card) })
		if i < 0 {
			i = len(all)
			all = append(all, &delivery{card: walk.Card})
		}
		all[i].results = append(all[i].results, walk.Result)
	}
	if in.Visit != nil { // The results of an inferred visit come from run, which has masked them.
		for _, d := range all {
			d.results = fitToShow(d.card, d.results)
		}
	}
	return all
}

// delivers reports whether this is the delivery of a card. A nil card stands for getting none.
func (d *delivery) delivers(card *model.Card) bool {
	if d.card == nil || card == nil {
		return d.card == card
	}
	return sameCard(d.card, card)
}

// run returns what every client does with a card.
func (in Input) run(card *model.Card) []sdk.Result {
	if fatalDamage(card) != nil {
		return stopped(sdk.Harm{Outcome: sdk.Rejects, Stage: sdk.Parse, Why: "cannot parse the bytes"})
	}
	return fitToShow(card, sdk.Run(card, in.Trail))
}

// fitToShow masks the results on a card, and says what was meant where a client misreads the authentication.
func fitToShow(card *model.Card, results []sdk.Result) []sdk.Result {
	if card == nil {
		return results
	}
	mask := addressMasker(card)
	for i, result := range results {
		if result.Outcome == sdk.LosesAuth {
			result.Authentication += meantInstead(card, result.Authentication)
		}
		results[i] = masked(result, mask)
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

// resultsOf returns the result of every client, in the order of [sdk.Clients].
func resultsOf(deliveries []*delivery) (results []sdk.Result) {
	if len(deliveries) == 1 {
		return deliveries[0].results
	}
	for _, d := range deliveries {
		results = append(results, d.results...)
	}
	slices.SortFunc(results, func(a, b sdk.Result) int {
		return slices.Index(everyClient, a.Client) - slices.Index(everyClient, b.Client)
	})
	return results
}

// findings judges the card of one delivery. The other deliveries are needed to see what the server offers elsewhere.
func (d *delivery) findings(in Input, all []*delivery) (findings []Finding) {
	if d.card == nil {
		return nil
	}
	c := inspect(in, d.card, d.results)
	for _, other := range all {
		if other != d && other.card != nil {
			c.siblings = append(c.siblings, other.card)
		}
	}
	judged := c.judge()
	if d.card.Layout == model.LayoutDual && c.goesTo(schema.Gen03) != c.goesTo(schema.Gen10) {
		forEveryClient := inspect(in, d.card, in.run(d.card)).judge()
		judged = withoutFaultsOfTheOtherHalf(judged, forEveryClient)
	}
	doubt := doubtAboutEditing(d.card)
	for _, f := range judged {
		f.placeIn(d.card, doubt)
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
// Only a few faults lead to that, so most cards are spared the attempt.
func (c *inspection) conversionRefused(findings []Finding) bool {
	aboutKeys := func(f Finding) bool { return f.Rule == ruleDuplicateKey || f.Rule == ruleSnakeCase }
	ambiguous := func(o meaning.Security) bool { return o.Unreadable() != nil || o.Contradictory() }
	hasStep := func(f Finding) bool { return f.Step != "" }
	mayBeRefused := len(c.endpoints) == 0 ||
		slices.ContainsFunc(c.security, ambiguous) ||
		slices.ContainsFunc(findings, aboutKeys)
	if !mayBeRefused || !slices.ContainsFunc(findings, hasStep) {
		return false
	}
	_, err := convert.Card(c.card, convert.Options{Target: model.Layout10})
	return err != nil
}
