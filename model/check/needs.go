package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// eachNeed visits every scheme that a requirement names, except in a list that is merely left over.
func (c *inspection) eachNeed(visit func(meaning.Need)) {
	for _, o := range c.security {
		for _, g := range slices.Backward(c.audience) {
			own, other := o.Lists(g)
			if len(own.Alternatives) == 0 {
				own = other
			}
			for _, requirement := range own.Alternatives {
				for _, need := range requirement.Needs {
					visit(need)
				}
			}
		}
	}
}

// undeclaredScheme finds each name in a requirement that securitySchemes does not have.
func undeclaredScheme(c *inspection) (faults []Finding) {
	schemes := meaning.Get(c.doc, "securitySchemes")
	if !schemes.Empty() && schemes.Kind != model.Object {
		return nil // the wrong type is the cause
	}
	var seen wordSet
	c.eachNeed(func(need meaning.Need) {
		if c.declared[need.Name] != nil || !seen.add(need.Name) {
			return
		}
		f := Finding{
			at: need.At,
			Message: "no client can meet a requirement for " + phrase.Quote(need.Name) +
				": securitySchemes declares no such scheme",
			Fix: "declare the scheme in securitySchemes, or correct the name",
		}
		const most = 64 // comparing costs the product of the counts, and of the lengths
		if len(c.declared) <= most && len(seen.words) <= most && len(need.Name) <= most {
			f = c.withSimilarScheme(f, need.Name)
		}
		faults = append(faults, f)
	})
	return faults
}

// withSimilarScheme suggests a declared scheme in the place of an undeclared one, if their names are alike.
func (c *inspection) withSimilarScheme(f Finding, name string) Finding {
	names := slices.Collect(maps.Keys(c.declared))
	near := phrase.Similar(name, names)
	if len(near) == 0 {
		return f
	}
	f.Fix = "write " + phrase.Quote(near[0]) + ", if that is meant"
	f.Repair = likely("the name may mean a scheme that is missing", c.renamingNeeds(name, near[0])...)
	return f
}

// renamingNeeds returns the edits that give a scheme another name in every requirement.
func (c *inspection) renamingNeeds(from, to string) (edits []model.Edit) {
	for _, o := range c.security {
		for _, requirement := range slices.Concat(o.Old.Alternatives, o.Current.Alternatives) {
			for _, need := range requirement.Needs {
				switch {
				case need.Name != from:
				case need.At.InputKey() == from:
					edits = append(edits, edit.Rename(need.At, to))
				default:
					edits = append(edits, replaceText(need.At, to))
				}
			}
		}
	}
	return edits
}

// offeredScopes returns the scopes of a scheme's flows, or nil if it has none that can be read.
func (s scheme) offeredScopes() (offered map[string]bool) {
	for _, flow := range s.Flows() {
		if !flow.Value.Get("scopes").Is(model.Object) { // Another rule reports that, and it is the cause.
			return nil
		}
		if offered == nil {
			offered = map[string]bool{}
		}
		maps.Copy(offered, meaning.Offered(flow.Value))
	}
	return offered
}

// unofferedScope finds each required scope that no flow of its OAuth scheme lists.
func unofferedScope(c *inspection) (faults []Finding) {
	offered := map[string]map[string]bool{}
	for _, s := range c.schemes {
		offered[s.name] = s.offeredScopes()
	}
	type schemeScope struct{ scheme, scope string }
	reported := map[schemeScope]bool{}
	c.eachNeed(func(need meaning.Need) {
		scopes := offered[need.Name]
		if scopes == nil {
			return
		}
		for _, m := range need.Scopes.Members {
			scope := m.Value.Text
			key := schemeScope{need.Name, scope}
			if scopes[scope] || reported[key] {
				continue
			}
			reported[key] = true
			faults = append(faults, Finding{
				at: m.Value,
				Message: "clients must ask for the scope " + phrase.Quote(scope) +
					", which no flow of " + phrase.Quote(need.Name) + " offers",
				Fix: "add the scope to the flow's scopes, or correct the name",
			})
		}
	})
	return faults
}

// namesNoScheme reports whether neither the card nor any skill has a requirement, not even an unreadable one.
func (c *inspection) namesNoScheme() bool {
	return !slices.ContainsFunc(c.security, func(o meaning.Security) bool {
		return len(o.Meant().Alternatives) > 0 || cmp.Or(o.Old.Unreadable, o.Current.Unreadable) != nil
	})
}

// noRequirement finds a card that declares schemes and requires none of them.
func noRequirement(c *inspection) []Finding {
	if len(c.declared) == 0 || !c.namesNoScheme() {
		return nil
	}
	schemes := meaning.Get(c.doc, "securitySchemes")
	first := schemes.Members[0].Key
	f := Finding{
		at:      schemes,
		Message: "schemes are declared but nothing requires one, so clients send no credentials",
		Fix:     "require a scheme, unless the agent is open",
		JSON:    c.requiringJSON(first),
	}
	if len(c.declared) == 1 {
		f.Repair = likely("the agent may be meant to be open", c.requiring(first)...)
		return []Finding{f}
	}
	requireAnswer := func(name string) ([]model.Edit, error) { return c.requiring(name), nil }
	names := slices.Sorted(maps.Keys(c.declared))
	f.Question = askOneOf("Which scheme must callers use?", requireAnswer, names...)
	return []Finding{f}
}

// requiring returns the edits that make the card require one scheme of each generation that it is written for.
func (c *inspection) requiring(name string) (edits []model.Edit) {
	after := meaning.Get(c.doc, "securitySchemes").InputKey()
	for _, g := range c.audience {
		own, _ := c.security[0].Lists(g)
		key := cmp.Or(own.Value.InputKey(), own.Key)
		list := listFor(g, onlyScheme(name))
		edits = append(edits, edit.Set(c.doc, key, list, after))
	}
	return edits
}

// requiringJSON returns the members that [inspection.requiring] writes, or "" if they are too long to show.
func (c *inspection) requiringJSON(name string) string {
	var members []string
	for _, g := range c.audience {
		own, _ := c.security[0].Lists(g)
		members = append(members, properList(own, onlyScheme(name)))
	}
	if slices.Contains(members, "") {
		return ""
	}
	return strings.Join(members, ", ")
}

// onlyScheme returns a list with one requirement, which names one scheme.
func onlyScheme(name string, scopes ...*model.Value) meaning.Alternatives {
	need := meaning.Need{Name: name, Scopes: model.NewArray(scopes...)}
	return meaning.Alternatives{{Needs: []meaning.Need{need}}}
}

// unusedScheme finds the schemes that no requirement names, in a card that requires some other scheme.
func unusedScheme(c *inspection) []Finding {
	used := map[string]bool{}
	misspelt := false // a misspelt name leaves its scheme unused, and is the cause
	c.eachNeed(func(need meaning.Need) {
		used[need.Name] = true
		misspelt = misspelt || c.declared[need.Name] == nil
	})
	var names []string
	for _, s := range c.schemes {
		if !used[s.name] {
			names = append(names, s.name)
		}
	}
	if len(used) == 0 || len(names) == 0 || misspelt {
		return nil
	}
	return []Finding{{
		at:      c.declared[names[0]],
		Message: "clients never use " + quoteAll(names) + ", which no requirement names",
		Fix:     "name each scheme in a requirement of its own, or remove the scheme",
	}}
}

// allOf points out each requirement that names several schemes. Authors often take that to mean any one of them.
func allOf(c *inspection) (faults []Finding) {
	var seen wordSet
	for _, o := range c.security {
		for _, requirement := range o.Meant().Alternatives {
			if len(requirement.Needs) > 1 && seen.add(requirement.Key()) {
				const longest = 300
				schemes := phrase.Shorten(requirement.String(), longest)
				faults = append(faults, Finding{
					at:      requirement.Value,
					Message: "clients must present all of these together: " + schemes,
					Fix:     "if any one scheme is enough, give each scheme a requirement of its own",
				})
			}
		}
	}
	return faults
}

// legacyAuthentication finds a card that asks for credentials only under the "authentication" key of A2A 0.1.
func legacyAuthentication(c *inspection) []Finding {
	legacy := meaning.LegacyAuthenticationOf(c.doc)
	if legacy.Open || !c.namesNoScheme() {
		return nil
	}
	f := Finding{
		at:      legacy.Value,
		Message: `authentication is stated only under the "authentication" key of 0.1, so clients see no requirement`,
		Fix:     "declare a scheme in securitySchemes, and require it",
		manual:  len(legacy.HTTP) == 0, // Only Bearer and Basic say enough to become a scheme.
	}
	if !f.manual {
		const doubt = "it makes up a scheme from a name, and changes what clients send"
		f.Repair = c.stepAlone("translate-authentication", doubt)
	}
	return []Finding{f.explaining()}
}
