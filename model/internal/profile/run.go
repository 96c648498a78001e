package profile

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// maxHarms bounds the faults, and the losses, that are listed for one client.
const maxHarms = 100

// Run yields what each of [Profiles] does with a card, in that order. The trail is nil for a local card.
// The Harms of a result are valid only until the next result is yielded.
func Run(card *model.Card, trail *model.Trail, yield func(Result)) {
	const usual = 8 // room enough for most cards, so that the lists do not grow step by step
	r := run{
		sharedCard: newSharedCard(card, trail),
		faults:     make([]fault, 0, usual),
		harms:      make([]Harm, 0, usual),
		endpoints:  make([]endpoint, 0, usual/2),
	}
	for i := range Profiles {
		profile := &Profiles[i]
		result := r.start(profile, profile.enabled)
		if r.optInHelps {
			other := run{sharedCard: r.sharedCard}
			enabled := other.start(profile, profile.shipped())
			if enabled.Binding != "" {
				result.Enabled = &enabled
			}
		}
		yield(result)
	}
}

// shipped returns every binding that the client has, whether or not it is on by default.
func (p *Profile) shipped() []string { return slices.Concat(p.enabled, p.optIn) }

// A sharedCard is a card, with the facts about it that the runs of all clients share.
type sharedCard struct {
	card  *model.Card
	trail *model.Trail
	root  *node
	// refines adds the outcomes that a recording of one request cannot show, such as an address that is a wildcard.
	// Only the test that replays the recordings turns it off.
	refines bool

	offered       map[schema.Generation][]string // the bindings that the card means to offer each generation
	guardedSkills []*node                        // the skills that may have requirements

	// These are worked out when first needed.
	declared  map[string]*model.Value
	required  map[string]bool
	addresses []address
}

func newSharedCard(card *model.Card, trail *model.Trail) *sharedCard {
	c := &sharedCard{card: card, trail: trail, root: &node{Value: card.Doc}, refines: true}
	c.offered = map[schema.Generation][]string{}
	for _, e := range meaning.Root(card.Doc) {
		c.offered[schema.Gen03] = append(c.offered[schema.Gen03], e.BindingName())
	}
	for _, e := range meaning.Listed(card.Doc) {
		if !isBefore10(e.Minor()) {
			c.offered[schema.Gen10] = append(c.offered[schema.Gen10], e.BindingName())
		}
	}
	// A skill with requirements never counts as flawless, so the flawless ones need no further look.
	skills := c.root.get("skills")
	if skills != nil && !skills.flawless(&skillsShape) {
		for skill := range skills.each {
			if !skill.flawless(&skillShape) {
				c.guardedSkills = append(c.guardedSkills, skill)
			}
		}
	}
	return c
}

// A run is one client's way through a card.
type run struct {
	*sharedCard
	profile  *Profile
	parser   *parser
	bindings []string // those that are on
	reparsed string   // a clause that says why the parser is not the usual one

	faults     []fault    // why the parser refuses the card; parse turns these into harms
	losses     []Harm     // what it cannot read of the authentication; keepLosses adds these to the harms
	harms      []Harm     // the first one decides the outcome
	endpoints  []endpoint // as the client reads them
	untyped    bool       // it hands the schemes over as plain JSON
	optInHelps bool       // it found nothing to call, and passed over a binding that it ships
}

// start runs a profile with these bindings on. It uses the memory of the previous run again.
func (r *run) start(profile *Profile, bindings []string) Result {
	*r = run{
		sharedCard: r.sharedCard,
		profile:    profile,
		parser:     profile.parser,
		bindings:   bindings,
		faults:     r.faults[:0],
		losses:     r.losses[:0],
		harms:      r.harms[:0],
		endpoints:  r.endpoints[:0],
	}
	r.pickParser()
	r.parse()
	parsed := len(r.harms) == 0
	result := r.choose()
	r.checkSchemesKey()
	requirements := r.readRequirements(r.root)
	r.keepLosses()

	result.Outcome = r.outcome()
	if result.Outcome == Rejects || result.Outcome == NoClient {
		result = Result{Outcome: result.Outcome}
	} else {
		result.Authentication = requirements.authentication()
	}
	r.optInHelps = r.optInHelps && parsed

	// What a client loses of a skill's requirements does not keep it from the agent.
	for _, skill := range r.guardedSkills {
		if len(r.losses) < maxHarms {
			r.readRequirements(skill)
		}
	}
	r.keepLosses()
	result.Harms = r.harms
	result.LacksBinding = r.lacksBinding()
	return result
}

// outcome returns how far the client gets, given the harms so far.
func (r *run) outcome() Outcome {
	switch {
	case len(r.harms) > 0:
		return r.harms[0].Outcome
	case r.untyped:
		return Untyped
	}
	return OK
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
	r.harm(Harm{Outcome: NoClient, Path: path, Error: printed, Why: why})
}

// lose records that the client cannot read a part of the authentication. Losses rank after all other harms.
func (r *run) lose(path, why string) {
	if len(r.losses) < maxHarms {
		r.losses = append(r.losses, Harm{Outcome: LosesAuth, Path: path, Why: why})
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
	offered := r.offered[r.profile.Generation]
	return len(offered) > 0 && !slices.ContainsFunc(offered, func(binding string) bool {
		return !meaning.Standard(binding) ||
			slices.Contains(r.profile.enabled, binding) ||
			slices.Contains(r.profile.optIn, binding)
	})
}
