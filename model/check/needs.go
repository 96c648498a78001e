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
	for _, o := range c.owners {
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

func undeclaredScheme(c *inspection) (faults []fault) {
	if schemes := meaning.Get(c.doc, "securitySchemes"); !schemes.Empty() && schemes.Kind != model.Object {
		return nil // the wrong type is the cause
	}
	var seen distinct
	c.eachNeed(func(need meaning.Need) {
		if c.declared[need.Name] != nil || !seen.add(need.Name) {
			return
		}
		f := fault{
			at:      need.At,
			message: "no client can meet a requirement for " + phrase.Quote(need.Name) + ": securitySchemes declares no such scheme",
			fix:     "declare the scheme in securitySchemes, or correct the name",
		}
		const most = 64 // comparing costs the product of the counts, and of the lengths
		if len(c.declared) <= most && len(seen.words) <= most && len(need.Name) <= most {
			if near := phrase.Similar(need.Name, slices.Collect(maps.Keys(c.declared))); len(near) > 0 {
				f.fix = "write " + phrase.Quote(near[0]) + ", if that is meant"
				f.repair = likely("the name may mean a scheme that is missing", c.renamingNeeds(need.Name, near[0])...)
			}
		}
		faults = append(faults, f)
	})
	return faults
}

// renamingNeeds returns the edits that give a scheme another name in every requirement.
func (c *inspection) renamingNeeds(from, to string) (edits []model.Edit) {
	for _, o := range c.owners {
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
		if !flow.Value.Get("scopes").Is(model.Object) { // then that is the cause
			return nil
		}
		if offered == nil {
			offered = map[string]bool{}
		}
		maps.Copy(offered, meaning.Offered(flow.Value))
	}
	return offered
}

func unofferedScope(c *inspection) (faults []fault) {
	offered := map[string]map[string]bool{}
	for _, s := range c.schemes {
		offered[s.name] = s.offeredScopes()
	}
	seen := map[[2]string]bool{}
	c.eachNeed(func(need meaning.Need) {
		scopes := offered[need.Name]
		for _, m := range need.Scopes.Members {
			scope := m.Value.Text
			if key := [2]string{need.Name, scope}; scopes != nil && !scopes[scope] && !seen[key] {
				seen[key] = true
				faults = append(faults, fault{
					at:      m.Value,
					message: "clients must ask for the scope " + phrase.Quote(scope) + ", which no flow of " + phrase.Quote(need.Name) + " offers",
					fix:     "add the scope to the flow's scopes, or correct the name",
				})
			}
		}
	})
	return faults
}

func (c *inspection) namesNoScheme() bool {
	return !slices.ContainsFunc(c.owners, func(o meaning.Security) bool {
		return len(o.Meant().Alternatives) > 0 || cmp.Or(o.Old.Unreadable, o.Current.Unreadable) != nil
	})
}

func noRequirement(c *inspection) []fault {
	if len(c.declared) == 0 || !c.namesNoScheme() {
		return nil
	}
	f := fault{
		at:      meaning.Get(c.doc, "securitySchemes"),
		message: "schemes are declared but nothing requires one, so clients send no credentials",
		fix:     "require a scheme, unless the agent is open",
	}
	first := onlyScheme(f.at.Members[0].Key)
	requiring := func(name string) (edits []model.Edit, _ error) {
		for _, g := range c.audience {
			own, _ := c.owners[0].Lists(g)
			key := cmp.Or(own.Value.InputKey(), own.Key)
			edits = append(edits, edit.Set(c.doc, key, listFor(g, onlyScheme(name)), f.at.InputKey()))
		}
		return edits, nil
	}
	if len(c.declared) == 1 {
		edits, _ := requiring(f.at.Members[0].Key)
		f.repair = likely("the agent may be meant to be open", edits...)
	} else {
		f.question = askOneOf("Which scheme must callers use?", requiring, slices.Sorted(maps.Keys(c.declared))...)
	}
	var members []string
	for _, g := range c.audience {
		own, _ := c.owners[0].Lists(g)
		members = append(members, properList(own, first))
	}
	if !slices.Contains(members, "") {
		f.json = strings.Join(members, ", ")
	}
	return []fault{f}
}

func onlyScheme(name string) meaning.Alternatives {
	return meaning.Alternatives{{Needs: []meaning.Need{{Name: name, Scopes: model.NewArray()}}}}
}

func unusedScheme(c *inspection) []fault {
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
	return []fault{{
		at:      c.declared[names[0]],
		message: "clients never use " + quoteAll(names) + ", which no requirement names",
		fix:     "name each scheme in a requirement of its own, or remove the scheme",
	}}
}

func allOf(c *inspection) (faults []fault) {
	var seen distinct
	for _, o := range c.owners {
		for _, requirement := range o.Meant().Alternatives {
			if len(requirement.Needs) > 1 && seen.add(requirement.Key()) {
				faults = append(faults, fault{
					at:      requirement.Value,
					message: "clients must present all of these together: " + phrase.Shorten(requirement.String(), 300),
					fix:     "if any one scheme is enough, give each scheme a requirement of its own",
				})
			}
		}
	}
	return faults
}

func legacyAuthentication(c *inspection) []fault {
	legacy := meaning.LegacyAuthenticationOf(c.doc)
	if legacy.Open || !c.namesNoScheme() {
		return nil
	}
	var repair *Repair
	if len(legacy.HTTP) > 0 {
		repair = c.stepAlone("translate-authentication", "it makes up a scheme from a name, and changes what clients send")
	}
	return []fault{fault{
		at:      legacy.Value,
		repair:  repair,
		message: `authentication is stated only under the "authentication" key of 0.1, so clients see no requirement`,
		fix:     "declare a scheme in securitySchemes, and require it",
		manual:  len(legacy.HTTP) == 0,
	}.explaining()}
}
