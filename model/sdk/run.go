package sdk

import (
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// maxHarms bounds the faults, and the losses, that are listed for one client.
const maxHarms = 100

// Run returns what each of [Clients] does with a card, in that order.
// The trail says how the card was fetched, and is nil for a local one.
func Run(card *model.Card, trail *model.Trail) []Result {
	r := run{sharedCard: newSharedCard(card, trail)}
	results := make([]Result, len(clients))
	for i, client := range clients {
		results[i] = r.start(client, client.chooser.enabled)
		if !r.optInHelps {
			continue
		}
		if enabled := r.start(client, client.chooser.shipped()); enabled.Binding != "" {
			results[i].Needs = enabled.Binding
			results[i].Enabled = &enabled
		}
	}
	return results
}

// A sharedCard is a card, with the facts about it that the runs of all clients share.
type sharedCard struct {
	card  *model.Card
	trail *model.Trail
	root  *node
	// refines adds the outcomes that a recording of one request cannot show, such as an address that is a wildcard.
	// It also sets aside the faults that a later release mended. Only the test that replays recordings turns it off.
	refines bool

	offered       map[schema.Generation][]string // the bindings that the card means to offer each generation
	declared      map[string]*model.Value        // its security schemes
	required      func() map[string]bool         // the names of those that it requires
	guardedSkills []*node                        // the skills that have requirements

	// Most clients read the same requirements and choose the same address, so these answers are kept.
	meant         map[*node]meantList
	addressFaults map[meaning.Address]meaning.AddressFault
}

func newSharedCard(card *model.Card, trail *model.Trail) *sharedCard {
	c := &sharedCard{
		card:          card,
		trail:         trail,
		root:          &node{Value: card.Doc},
		refines:       true,
		offered:       map[schema.Generation][]string{},
		declared:      meaning.Declared(card.Doc),
		meant:         map[*node]meantList{},
		addressFaults: map[meaning.Address]meaning.AddressFault{},
	}
	c.required = sync.OnceValue(c.requiredSchemes)
	for _, e := range meaning.Root(card.Doc) {
		c.offered[schema.Gen03] = append(c.offered[schema.Gen03], e.BindingName())
	}
	for _, e := range meaning.Listed(card.Doc) {
		if !isBefore10(e.Minor()) {
			c.offered[schema.Gen10] = append(c.offered[schema.Gen10], e.BindingName())
		}
	}
	for skill := range c.root.get("skills").each {
		if len(requirementLists(skill)) > 0 {
			c.guardedSkills = append(c.guardedSkills, skill)
		}
	}
	return c
}

// A run is one client's way through a card.
type run struct {
	*sharedCard
	client   Client
	parser   *parser // the one that the client uses for this card
	chooser  *chooser
	bindings []string // those that are on
	reparsed string   // a clause that says why the parser is not the usual one

	faults     []fault    // why the parser refuses the card; parse turns these into harms
	losses     []Harm     // what it cannot read of the authentication; keepLosses adds these to the harms
	harms      []Harm     // the first one decides the outcome
	endpoints  []endpoint // as the client reads them
	untyped    bool       // it hands the schemes over as plain JSON
	optInHelps bool       // it found nothing to call, and passed over a binding that it ships

	mended *MendedHarm // as in [Result]
}

// start takes a client through the card, with these bindings on. It uses the lists of the previous run again, because
// allocating them for each client would slow down a check of many cards.
func (r *run) start(client Client, bindings []string) Result {
	*r = run{
		sharedCard: r.sharedCard,
		client:     client,
		parser:     client.parser,
		chooser:    client.chooser,
		bindings:   bindings,
		faults:     r.faults[:0],
		losses:     r.losses[:0],
		endpoints:  r.endpoints[:0],
	}
	r.pickParser()
	r.parse()
	parsed := len(r.harms) == 0
	result := r.choose()
	r.checkSchemesKey()
	seen := r.readRequirements(r.root)
	r.keepLosses()

	deciding := r.deciding()
	if deciding.Outcome == Rejects || deciding.Outcome == NoClient {
		result = Result{}
	} else {
		result.Authentication = seen.String()
	}
	r.optInHelps = r.optInHelps && parsed

	// What a client loses of a skill's requirements does not keep it from the agent.
	for _, skill := range r.guardedSkills {
		if len(r.losses) < maxHarms {
			r.readRequirements(skill)
		}
	}
	r.keepLosses()
	result.Client = client
	result.Harm = deciding
	result.Harms = r.harms
	result.Mended = r.mended
	result.LacksBinding = r.lacksBinding()
	return result
}

// deciding returns the harm that decides how far the client gets, given the harms so far.
func (r *run) deciding() Harm {
	switch {
	case len(r.harms) > 0:
		return r.harms[0]
	case r.untyped:
		return Harm{Outcome: Untyped}
	}
	return Harm{Outcome: OK}
}

// pickParser switches to the parser that the client uses for this card. The JS SDKs have several.
func (r *run) pickParser() {
	for r.parser.instead != nil {
		other := r.parser.instead(r.root)
		if other == nil {
			return
		}
		r.parser = other
		if other.fillsDefaults && other.reads == in03 {
			r.reparsed = ", since it takes this card for ProtoJSON"
		}
	}
}

// harm records a harm, unless an earlier one is about the same value or one around it.
func (r *run) harm(h Harm) {
	covers := func(earlier Harm) bool { return earlier.Path != "" && model.Under(h.Path, earlier.Path) }
	if len(r.harms) < 2*maxHarms && !slices.ContainsFunc(r.harms, covers) {
		r.harms = append(r.harms, h)
	}
}

// crash records that the client's factory fails with an error, so that it builds no client.
func (r *run) crash(path, printed, why string) {
	r.harm(Harm{Outcome: NoClient, Stage: Choose, Path: path, Error: printed, Why: why})
}

// lose records that the client cannot read a part of the authentication. Losses rank after all other harms.
func (r *run) lose(path, why string) {
	if len(r.losses) < maxHarms {
		r.losses = append(r.losses, Harm{Outcome: LosesAuth, Stage: Parse, Path: path, Why: why})
	}
}

// keepLosses moves the losses so far to the end of the harms.
func (r *run) keepLosses() {
	for _, loss := range r.losses {
		r.harm(loss)
	}
	r.losses = r.losses[:0]
}

// lacksBinding reports whether the client's generation is offered only standard bindings that the client does not
// ship.
func (r *run) lacksBinding() bool {
	offered := r.offered[r.client.Generation]
	return len(offered) > 0 && !slices.ContainsFunc(offered, func(binding string) bool {
		return !meaning.Standard(binding) ||
			slices.Contains(r.chooser.enabled, binding) ||
			slices.Contains(r.chooser.optIn, binding)
	})
}
