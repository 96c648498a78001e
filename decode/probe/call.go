package probe

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// callInterfaces asks every interface what it speaks, and then makes each client's call at the one that it chooses.
// The calls to one address go one after another, so that replicas which take turns show.
func (v *visit) callInterfaces() {
	v.listSites()
	var chosen, others []*site
	for _, s := range v.sites {
		if slices.ContainsFunc(v.walkers, func(w *walker) bool { return w.site == s }) {
			chosen = append(chosen, s)
		} else {
			others = append(others, s)
		}
	}
	// The addresses that clients choose come first, so that a long list cannot use up the requests that decide outcomes.
	for _, sites := range [][]*site{chosen, others} {
		eachSite(sites, (*site).askEachGeneration)
		eachSite(sites, v.examine)
	}
	for i, s := range v.sites {
		v.remarks = append(v.remarks, s.remarks...)
		if s.declared {
			s.at.Answers = s.correctedAnswers()
			v.interfaces[i] = s.at
		}
	}
}

func (s *site) askEachGeneration() {
	if !s.declared {
		return
	}
	for i, g := range schema.Generations() {
		s.at.Answers[i] = s.plainLookup(g).answer(g)
	}
}

func eachSite(sites []*site, do func(*site)) {
	var workers errgroup.Group
	workers.SetLimit(maxConnections)
	for _, s := range sites {
		workers.Go(func() error {
			do(s)
			return nil
		})
	}
	_ = workers.Wait() // a failure is an answer, not an error
}

// listSites finds the interfaces of every card, and the one that each client calls.
func (v *visit) listSites() {
	extensions := rpc.RequiredExtensions(v.source.Card)
	add := func(at model.Interface, declared bool) *site {
		s := &site{session: v.session, at: at, extensions: extensions, declared: declared}
		s.rulings = map[schema.Generation]ruling{}
		v.sites = append(v.sites, s)
		return s
	}
	v.interfaces = withinLimit(check.Interfaces(v.cards()...))
	for _, at := range v.interfaces {
		add(at, true)
	}
	for _, w := range v.walkers {
		chosen := w.best()
		if !w.path.Walked || chosen.URL == "" {
			continue
		}
		atAddress := func(s *site) bool { return s.at.URL == chosen.URL }
		same := func(s *site) bool {
			return atAddress(s) && s.at.Binding == chosen.Binding && s.at.Tenant == chosen.Tenant
		}
		if i := slices.IndexFunc(v.sites, same); i >= 0 {
			w.site = v.sites[i]
		} else if i := slices.IndexFunc(v.sites, atAddress); i >= 0 {
			at := v.sites[i].at
			at.Binding = chosen.Binding
			at.Tenant = chosen.Tenant
			w.site = add(at, false)
		}
	}
}

func (w *walker) speaks() schema.Generation { return schema.Generation(w.best().Version) }

func (v *visit) examine(s *site) {
	for _, g := range schema.Generations() {
		var callers []*walker
		for _, w := range v.walkers {
			if w.site == s && w.speaks() == g {
				callers = append(callers, w)
			}
		}
		if len(callers) == 0 && (!s.declared || !s.at.Claims(g) || s.at.Skip != "") {
			continue
		}
		s.rulings[g] = v.rule(s, g, v.isFirstChoice(s, g))
		if cause := s.rulings[g].cause; len(callers) == 0 && cause != nil && s.rulings[g].outcome != sdk.Unconfirmed {
			remark := *cause
			remark.Severity = min(check.Warning, check.Lookup(cause.Rule).Severity)
			s.remarks = append(s.remarks, &remark)
		}
		for _, w := range callers {
			w.arrive(v.call(w, s, g))
		}
	}
}

// isFirstChoice reports whether a site is where the first client that speaks a generation calls.
func (v *visit) isFirstChoice(s *site, g schema.Generation) bool {
	first := slices.IndexFunc(v.walkers, func(w *walker) bool { return w.site != nil && w.speaks() == g })
	return first >= 0 && v.walkers[first].site == s
}

// rule judges our own lookup at a site. It is thorough where most clients call.
func (v *visit) rule(s *site, g schema.Generation, thorough bool) ruling {
	const repeats = 2
	plain := s.plainLookup(g)
	if thorough && plain.exchange != nil && plain.err == nil {
		if uneven := s.unevenness(g, plain, repeats); uneven.outcome != "" {
			return uneven
		}
	}
	if plain.shows == taskUnknown {
		return v.lookCloser(s, g, plain, thorough)
	}
	return v.whyLookupFails(s, g, plain)
}

// call makes one client's own lookup, and judges it beside ours.
func (v *visit) call(w *walker, s *site, g schema.Generation) ruling {
	const repeats = 4
	client := w.result.Client
	plain := s.plainLookup(g)
	w.path.Call = plain.exchange
	if plain.err != nil || s.rulings[g].outcome == sdk.Flaky {
		return s.rulings[g]
	}
	manner := client.CallManner(g)
	own := s.lookUp(g, manner, client, "a lookup, as "+client.Name+" asks")
	w.path.Call = own.exchange
	switch {
	case own.shows == untried:
		return withheld(own.reply)
	case own.shows == plain.shows && s.rulings[g].outcome != "":
		return s.rulings[g]
	case own.shows == plain.shows:
		return s.refusesReply(client, own)
	case len(own.hops) > 0 && (own.shows == redirected || own.shows == denied):
		return s.redirects(plain, own)
	}
	if uneven := s.unevenness(g, plain, repeats); uneven.outcome != "" {
		s.rulings[g] = uneven
		return uneven
	}
	if own.shows == taskUnknown {
		return s.refusesReply(client, own)
	}
	if plain.shows != taskUnknown && s.rulings[g].outcome != sdk.Unconfirmed {
		return s.rulings[g]
	}
	return s.refusesManner(g, manner, plain, own)
}

// arrive takes the ruling on a client's call into its result. A reply counts for more than what the card led us to expect.
func (w *walker) arrive(r ruling) {
	result := w.best()
	cardIsAtFault := !result.Outcome.Reaches()
	switch {
	case r.outcome == "" && cardIsAtFault:
		result.Harms = slices.DeleteFunc(slices.Clone(result.Harms), func(h sdk.Harm) bool { return h.Outcome != sdk.LosesAuth })
		result.Harm = sdk.Harm{Outcome: sdk.OK}
		if len(result.Harms) > 0 {
			result.Harm = result.Harms[0]
		}
	case r.outcome == "", cardIsAtFault && r.outcome == sdk.Unconfirmed:
	case cardIsAtFault && result.Outcome != sdk.BadURL:
		result.Outcome = sdk.CallFails
		result.Stage = sdk.Call
		result.Why += "; it " + model.AllSecrets.Mask(r.why)
	case cardIsAtFault:
	case result.Outcome == sdk.LosesAuth && r.outcome == sdk.Unconfirmed:
	default:
		w.stop(sdk.Call, r)
	}
}

// correctedAnswers returns the site's answers, in the light of the control requests.
func (s *site) correctedAnswers() [2]model.Answer {
	answers := s.at.Answers
	for i, g := range schema.Generations() {
		r, ruled := s.rulings[g]
		switch {
		case !ruled:
		case r.outcome == "":
			answers[i].Speaks = model.Yes
		case r.outcome == sdk.Unconfirmed, r.outcome == sdk.Flaky, r.cause.Rule == "version-header-dropped":
			answers[i].Speaks = model.Unsure
		case answers[i].Speaks == model.Yes:
			answers[i].Speaks = model.No
			answers[i].Why = r.cause.Message
		}
	}
	return answers
}

// unevenness repeats a lookup several times in a row. It returns the zero ruling if every answer is like the first.
func (s *site) unevenness(g schema.Generation, first lookup, repeats int) ruling {
	request, err := s.request(g, rpc.Plain(g))
	if err != nil || len(first.hops) > 0 {
		return ruling{}
	}
	for range repeats {
		got := s.resend(request, "a "+string(g)+" lookup, again")
		again := s.read(journey{reply: got, first: got})
		bad := again
		if again.shows == taskUnknown {
			bad = first
		}
		onlyOneWorks := (again.shows == taskUnknown) != (first.shows == taskUnknown)
		if onlyOneWorks && bad.shows != untried && bad.shows != inconclusive {
			return s.replicasDiffer(g, bad)
		}
	}
	return ruling{}
}
