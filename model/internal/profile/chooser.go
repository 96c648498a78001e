package profile

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A chooser is the settings of a client's factory. By default a client takes the first endpoint whose binding it has
// turned on, or a later one with the same binding and a version of a higher rank.
type chooser struct {
	endpoints func(*run) // adds the card's endpoints to the run
	crashes   func(*run) // records what breaks the factory before it chooses

	assumesJSONRPC bool // for a "url" without "preferredTransport"
	emptyIsMissing bool // it assumes so for "" too
	anyCase        bool // of bindings
	ignoresBinding bool // it speaks JSON-RPC to any address
	ownOrder       bool // it prefers bindings in the order of the profile, and not of the card
	lastURLWins    bool // among the endpoints of a binding
	needsURL       bool // it passes over a binding whose address is empty

	rank                 func(version string) int // higher is better, and 0 is skipped; nil ranks all alike
	lastOfRank           int                      // the rank within which the last endpoint wins
	bindingBeforeVersion bool                     // it settles on a binding even if it skips all its versions
	versionBeforeBinding bool                     // the highest rank wins, whatever its binding
	speaks03             func(version string) bool

	opens   func(e *endpoint) string               // the error that makes it try the next endpoint, or ""
	noMatch func(*run) string                      // the error when it finds nothing to call
	dials   func(address string) (Outcome, string) // what becomes of an HTTP address; no outcome if it is taken
}

func always(m *Message) func(*run) string { return func(*run) string { return m.Template } }

// choose picks an endpoint as the client's factory does, and records what is wrong with the choice.
func (r *run) choose() Result {
	c := r.profile.chooser
	c.endpoints(r)
	if r.parser.unchecked {
		r.jsStringifiesEndpoints()
	}
	if c.crashes != nil {
		c.crashes(r)
	}
	chosen := r.pick()
	if chosen == nil {
		r.explainNoMatch()
		return Result{}
	}
	result := Result{
		URL:       chosen.url.text,
		Binding:   r.bindingOf(chosen),
		Version:   string(r.profile.Generation),
		Interface: chosen.url.path(),
	}
	if chosen.binding.key == "protocolBinding" {
		result.Tenant = r.find(chosen.entry, "tenant").scalar()
	}
	if c.speaks03 != nil && c.speaks03(chosen.version.text) {
		result.Version = string(schema.Gen03)
	}
	r.checkAddress(chosen, result.Binding)
	if c.ignoresBinding && !r.declaredForJSONRPC(chosen) {
		why := `sends JSON-RPC to "url", although the card declares ` + phrase.Quote(chosen.binding.text) + " there"
		r.harm(Harm{Outcome: WrongBinding, Path: chosen.binding.path(), Why: why})
	}
	if result.Version == string(schema.Gen10) && r.declaredOnlyBefore10(chosen) {
		r.explainWrongVersion(chosen)
	}
	return result
}

// bindingOf returns the binding that the client has turned on for an endpoint, or "".
func (r *run) bindingOf(e *endpoint) string { return r.among(r.bindings, e) }

func (r *run) among(bindings []string, e *endpoint) string {
	c := r.profile.chooser
	for _, binding := range bindings {
		if c.ignoresBinding || binding == e.binding.text || c.anyCase && strings.EqualFold(binding, e.binding.text) {
			return binding
		}
	}
	return ""
}

func (r *run) rankOf(e *endpoint) int {
	c := r.profile.chooser
	switch {
	case c.opens != nil && c.opens(e) != "":
		return 0
	case c.rank == nil:
		return 1
	}
	return c.rank(e.version.text)
}

// A contest holds the best endpoint of one binding.
type contest struct {
	binding string
	best    *endpoint
	rank    int
}

func (r *run) pick() *endpoint {
	c := r.profile.chooser
	contests := make([]contest, 0, 3) // in the order in which the client tries them
	if c.ownOrder {
		for _, binding := range r.bindings {
			contests = append(contests, contest{binding: binding})
		}
	}
	for i := range r.endpoints {
		e := &r.endpoints[i]
		binding := r.bindingOf(e)
		if binding == "" {
			continue
		}
		rank := r.rankOf(e)
		if rank == 0 && !c.bindingBeforeVersion {
			continue
		}
		at := slices.IndexFunc(contests, func(k contest) bool { return k.binding == binding || c.versionBeforeBinding })
		if at < 0 {
			at = len(contests)
			contests = append(contests, contest{binding: binding})
		}
		if k := &contests[at]; rank > k.rank || rank > 0 && (c.lastURLWins || rank == c.lastOfRank) {
			k.best = e
			k.rank = rank
		}
	}
	for _, k := range contests {
		if c.bindingBeforeVersion || k.best != nil && !r.lacksURL(k.best) {
			return k.best
		}
	}
	return nil
}

// lacksURL reports whether the client passes over an endpoint for want of an address.
func (r *run) lacksURL(e *endpoint) bool {
	switch {
	case !r.profile.chooser.needsURL:
		return false
	case r.parser.unchecked && !r.parser.fillsDefaults:
		return !truthy(e.url.node)
	}
	return e.url.text == ""
}

// explainNoMatch records a harm for each member that made the client pass over an endpoint.
func (r *run) explainNoMatch() {
	c := r.profile.chooser
	printed := c.noMatch(r)
	blame := func(path, why string) { r.harm(Harm{Outcome: NoClient, Path: path, Error: printed, Why: why}) }
	if len(r.endpoints) == 0 {
		blame(r.whyNoEndpoints())
	}
	for i := range r.endpoints {
		e := &r.endpoints[i]
		if r.among(r.profile.optIn, e) != "" {
			r.optInHelps = true
		}
		if len(r.harms) >= maxHarms {
			continue
		}
		if e.entry == r.root && e.url.node == nil {
			blame(e.url.path(), `finds no "url"`+r.ignored("supportedInterfaces"))
			continue
		}
		if r.bindingOf(e) == "" {
			blame(e.binding.path(), r.whyNotBinding(e))
		}
		if c.rank != nil && c.rank(e.version.text) == 0 {
			blame(e.version.path(), whyNotVersion(e))
		}
		if r.lacksURL(e) || c.opens != nil && c.opens(e) != "" {
			blame(e.url.path(), "cannot use the address "+phrase.Quote(e.url.text))
		}
	}
}

// ignored returns a clause about a member of the card that the client does not read, if the card has that member.
func (r *run) ignored(key string) string {
	if written := r.root.findSpelledAnyhow(key); written.set() {
		return ", and does not read " + phrase.Quote(written.key)
	}
	return ""
}

func (r *run) whyNoEndpoints() (path, why string) {
	list := r.find(r.root, "supportedInterfaces")
	switch {
	case r.parser.reads&inFallback != 0 && r.find(r.root, "url").scalar() != "":
		return "/preferredTransport", `has no default for "preferredTransport"`
	case list != nil:
		return list.path(), "finds no interface in " + phrase.Quote(list.key) + r.ignored("url")
	case r.root.findSpelledAnyhow("supportedInterfaces").set():
		return "/supportedInterfaces", `finds no "supportedInterfaces"` + r.ignored("supportedInterfaces")
	}
	return "/supportedInterfaces", `finds no "supportedInterfaces"` + r.ignored("url")
}

func (r *run) whyNotBinding(e *endpoint) string {
	written := e.binding.text
	meant := meaning.Binding(written)
	switch {
	case written == "" && e.entry == r.root:
		return `has no default for "preferredTransport"` + r.reparsed
	case written == "":
		return `skips an interface without "` + e.binding.key + `"`
	case r.among(r.profile.optIn, e) != "":
		return "leaves " + meant + " off by default"
	case meant != written && slices.Contains(r.profile.shipped(), meant):
		return "does not take " + phrase.Quote(written) + " for " + meant
	case meaning.Standard(meant):
		return "has no " + meant + " transport"
	}
	return "has no transport for " + phrase.Quote(written)
}

func whyNotVersion(e *endpoint) string {
	if e.version.text == "" {
		return `skips an interface without "protocolVersion"`
	}
	return "skips an interface of the version " + phrase.Quote(e.version.text)
}

// explainWrongVersion blames the order of the interfaces if one of them is 1.x, and otherwise the chosen version.
func (r *run) explainWrongVersion(chosen *endpoint) {
	speaks := "speaks 1.0 to an interface of the version " + phrase.Quote(chosen.version.text)
	blame := func(path, why string) { r.harm(Harm{Outcome: WrongVersion, Path: path, Why: why}) }
	for i := range r.endpoints {
		better := &r.endpoints[i]
		if !strings.HasPrefix(model.MinorVersion(better.version.text), "1.") || r.bindingOf(better) == "" {
			continue
		}
		switch {
		case r.profile.chooser.rank == nil:
			blame(chosen.entry.path(), "takes the first interface whatever its version, so it "+speaks)
		case r.bindingOf(better) != r.bindingOf(chosen):
			blame(chosen.entry.path(), "takes the first binding whatever its version, so it "+speaks)
		default:
			why := `prefers only the exact version "1.0", and not ` + phrase.Quote(better.version.text) +
				", so it " + speaks
			blame(chosen.entry.path(), why)
			blame(better.version.path(), why)
		}
		return
	}
	blame(chosen.version.path(), speaks)
}
