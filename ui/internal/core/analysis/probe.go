package analysis

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Probe is what a live agent answered, and the card's findings in that light.
type Probe struct{ *probe.Result }

// Spoken returns the generations that some interface was seen to speak, newest first.
func (p *Probe) Spoken() (spoken []schema.Generation) {
	for _, g := range slices.Backward(schema.Generations()) {
		speaksIt := func(i model.Interface) bool { return slices.Contains(i.Spoken(), g) }
		if slices.ContainsFunc(p.Trail.Interfaces, speaksIt) {
			spoken = append(spoken, g)
		}
	}
	return spoken
}

// Conversion returns the conversion that makes a card say what was seen, in the layout that can say it.
func (p *Probe) Conversion() convert.Options {
	options := convert.Options{Target: model.LayoutDual, Speaks: p.Spoken(), Probed: p.Trail.Interfaces}
	if len(options.Speaks) == 1 {
		options.Target = model.Layout(options.Speaks[0])
	}
	if p.extendedIsFor10Only() {
		options.Only10 = []string{convert.ExtendedCard}
	}
	return options
}

// extendedIsFor10Only is true of a server that speaks 1.0, and failed to give its extended card to 0.3 clients alone.
func (p *Probe) extendedIsFor10Only() bool {
	return slices.Contains(p.Spoken(), schema.Gen10) &&
		p.givesExtended(schema.Gen03) == model.No && p.givesExtended(schema.Gen10) != model.No
}

// givesExtended says whether some client that speaks a generation got the extended card.
// A refusal of the user's credentials shows nothing.
func (p *Probe) givesExtended(g schema.Generation) model.Speech {
	gives := model.Unsure
	for _, walk := range p.Report.SDKs {
		result := walk.Best()
		switch {
		case walk.Extended == nil || result.Version != string(g):
		case result.Outcome.Reaches():
			return model.Yes
		case result.Outcome != sdk.Refused:
			gives = model.No
		}
	}
	return gives
}

// Seen says what [Probe.Conversion] takes from the probe of a card,
// as in "JSONRPC speaks 1.0 and 0.3; GRPC speaks 1.0".
func (p *Probe) Seen(card *model.Card) string {
	const mostClauses = 8
	var clauses []string
	for _, i := range p.Trail.Interfaces {
		clause := interfaceClause(i)
		if !slices.Contains(clauses, clause) && len(clauses) < mostClauses {
			clauses = append(clauses, clause)
		}
	}
	switch {
	case p.extendedIsFor10Only():
		clauses = append(clauses, "0.3 clients get no extended card")
	case len(p.Spoken()) < 2 || !slices.Contains(convert.Offers(card), convert.ExtendedCard):
	case p.givesExtended(schema.Gen03) == model.Yes:
		clauses = append(clauses, "0.3 clients get the extended card")
	case p.givesExtended(schema.Gen03) == model.Unsure:
		clauses = append(clauses, "the extended card is unconfirmed for 0.3 clients")
	}
	return strings.Join(clauses, "; ")
}

// interfaceClause says what one interface was seen to speak.
func interfaceClause(i model.Interface) string {
	const longestBinding = 40
	binding := phrase.Shorten(i.Binding, longestBinding)
	var versions []string
	for _, g := range i.Spoken() {
		versions = append(versions, string(g))
	}
	if len(versions) == 0 {
		return binding + " gave no clear answer"
	}
	return binding + " speaks " + strings.Join(versions, " and ")
}
