package signature

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Unprotected names the addresses and the authentication that anyone could have changed since the card was signed.
// A value is protected if a valid signature covers it, or if it says the same as a value that is covered.
// The one exception is what has nothing but a name, such as a requirement without scopes: the form of JS never covers
// it.
//
// A card is verified only if some result is valid and this list is empty.
func (s *Set) Unprotected(results []Result) (parts []string) {
	var forms []Form
	for _, result := range results {
		forms = append(forms, result.Forms...)
	}
	isSigned := func(wanted ...Form) bool {
		return slices.ContainsFunc(forms, func(form Form) bool { return slices.Contains(wanted, form) })
	}
	if forms == nil || isSigned(Raw, RawEscaped) {
		return nil
	}
	parts = s.omittedByAll(forms)
	covers10 := isSigned(Spec, Pruned, PrunedPython, PrunedNoSchemes)
	switch {
	case covers10 && !isSigned(Python03):
		parts = append(parts, s.departures(schema.Gen03)...)
	case !covers10:
		parts = append(parts, s.departures(schema.Gen10)...)
	}
	return parts
}

// omittedByAll returns the paths of the addresses and schemes that each of the forms leaves out, although the
// generation that it signs for may read them.
func (s *Set) omittedByAll(forms []Form) (paths []string) {
	omissions := map[string]int{}
	for _, form := range forms {
		for _, o := range s.Get(form).Omitted {
			path := o.Value.Path()
			if o.Used && o.stray && decidesCalls().MatchString(path) {
				omissions[path]++
			}
		}
	}
	maps.DeleteFunc(omissions, func(_ string, count int) bool { return count < len(forms) })
	return slices.Sorted(maps.Keys(omissions))
}

// decidesCalls matches the paths of the values that say where a client calls and how it logs in.
var decidesCalls = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^/(url|preferred_?transport|\w+interfaces|security|skills/\d+/security)`)
})

// departures names what a generation reads differently from the other one, whose values alone are signed.
func (s *Set) departures(g schema.Generation) (parts []string) {
	doc := s.card.Doc
	isAddressed := s.card.Layout.Addresses(g)
	for _, e := range unsignedEndpoints(doc, g) {
		parts = append(parts, cmp.Or(e.Object, e.URL).Path())
	}
	for _, m := range meaning.Get(doc, "securitySchemes").Entries() {
		if halvesDiffer(m.Value, g, isAddressed) {
			parts = append(parts, m.Value.Path())
		}
	}
	declared := meaning.Declared(doc)
	for _, owner := range append([]*model.Value{doc}, doc.Get("skills").Items()...) {
		own, signed := meaning.SecurityOf(owner, declared).Lists(g)
		isRead := isAddressed || own.Value != nil
		if isRead && (own.Unreadable != nil || !own.Alternatives.Same(signed.Alternatives)) {
			parts = append(parts, model.JoinPath(owner.Path(), own.Key))
		}
	}
	return parts
}

// unsignedEndpoints returns the endpoints in a generation's layout that the other layout does not have.
func unsignedEndpoints(doc *model.Value, g schema.Generation) []meaning.Endpoint {
	own, signed := meaning.Root(doc), meaning.Listed(doc)
	if g == schema.Gen10 {
		own, signed = signed, own
	}
	known := map[meaning.Address]bool{}
	for _, e := range signed {
		known[e.Address()] = true
	}
	return slices.DeleteFunc(own, func(e meaning.Endpoint) bool { return known[e.Address()] && e.Tenant.Empty() })
}

// halvesDiffer reports whether the half of a scheme that a generation reads says more than the other half, or is gone.
func halvesDiffer(written *model.Value, g schema.Generation, isAddressed bool) bool {
	scheme := meaning.SchemeOf(written)
	own, signed := scheme.Flat, scheme.Wrapped
	if written.Get("type").Set() {
		own = cmp.Or(own, model.NewObject()) // Mutual TLS has nothing beside its type.
	}
	if g == schema.Gen10 {
		own, signed = signed, own
	}
	if own == nil {
		return isAddressed
	}
	return signed == nil || scheme.FlatKind != scheme.Kind || !saysNoMore(own, signed)
}

// saysNoMore reports whether every value in a part of a scheme is in another one too. Descriptions do not count.
func saysNoMore(own, signed *model.Value) bool {
	if own.Kind != model.Object {
		return own.Empty() || own.Equal(signed)
	}
	return !slices.ContainsFunc(own.Members, func(m model.Member) bool {
		return m.Key != "description" && !saysNoMore(m.Value, signed.Get(m.Key))
	})
}
