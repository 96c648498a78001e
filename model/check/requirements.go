package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An owner is the card or a skill, with the requirement list of each generation.
type owner struct{ old, current requirements }

type requirements struct {
	generation   schema.Generation
	key          string
	list         *model.Value
	alternatives meaning.Alternatives
	unreadable   *model.Value
}

// ownersOf returns the card, then each skill that has requirements.
func ownersOf(doc *model.Value, declared map[string]*model.Value) (owners []owner) {
	for _, object := range append([]*model.Value{doc}, doc.Get("skills").Items()...) {
		read := func(g schema.Generation, key string) requirements {
			r := requirements{generation: g, key: key, list: meaning.Get(object, key)}
			r.alternatives, r.unreadable = meaning.Requirements(r.list, declared)
			return r
		}
		if o := (owner{read(schema.Gen03, "security"), read(schema.Gen10, "securityRequirements")}); object == doc || o.old.list != nil || o.current.list != nil {
			owners = append(owners, o)
		}
	}
	return owners
}

// lists returns the list that a generation reads, and the one that it does not.
func (o owner) lists(g schema.Generation) (own, other requirements) {
	if g == schema.Gen03 {
		return o.old, o.current
	}
	return o.current, o.old
}

// meant returns the author's alternatives, wherever they were written.
func (o owner) meant() meaning.Alternatives {
	if len(o.current.alternatives) > 0 {
		return o.current.alternatives
	}
	return o.old.alternatives
}

// ambiguous reports whether a list cannot be read, or admits anyone where the other does not.
func (o owner) ambiguous() bool {
	return cmp.Or(o.old.unreadable, o.current.unreadable) != nil ||
		len(o.current.alternatives) > 0 && o.current.alternatives.Open() && !o.old.alternatives.Open()
}

// seenBy says in words what a generation's clients take the authentication to be.
func (o owner) seenBy(g schema.Generation) string {
	own, _ := o.lists(g)
	switch {
	case own.unreadable != nil:
		return "unreadable"
	case slices.ContainsFunc(own.alternatives, own.misshapen):
		return "misread (meant: " + own.alternatives.String() + ")"
	case len(own.alternatives) == 0 && !o.meant().Open():
		return "none (meant: " + o.meant().String() + ")"
	}
	return own.alternatives.String()
}

func (r requirements) misshapen(requirement meaning.Requirement) bool {
	if r.generation == schema.Gen03 {
		return requirement.Spelling != meaning.Flat
	}
	return requirement.Spelling != meaning.Wrapped && len(requirement.Needs) > 0
}

// proper returns corrected JSON for the list.
func (r requirements) proper(alternatives meaning.Alternatives) string {
	items := make([]*model.Value, len(alternatives))
	for i, requirement := range alternatives {
		items[i] = requirement.JSON(r.generation == schema.Gen10)
	}
	return member(r.key, model.NewArray(items...))
}

func requirementsUnread(c *inspection) {
	for _, o := range c.owners {
		for _, g := range c.audience {
			own, other := o.lists(g)
			optional := len(own.alternatives) == 0 && slices.ContainsFunc(other.alternatives, func(r meaning.Requirement) bool { return len(r.Needs) > 0 })
			if own.unreadable != nil || !own.alternatives.Open() || other.alternatives.Open() && !optional {
				continue
			}
			a := advice{
				message: string(g) + " clients see no authentication requirement, because they ignore " + model.Quote(other.key),
				fix:     "rename it to " + own.key + ", in that generation's shape", json: own.proper(other.alternatives), degrades: []schema.Generation{g},
			}
			switch {
			case len(own.alternatives) > 0:
				a.fix = "make " + own.key + " say the same: as it stands it admits anyone"
			case c.card.Layout == model.LayoutDual:
				a.fix = "write " + own.key + " beside it"
			}
			if g == schema.Gen10 && own.list == nil {
				a.message += " (only Python falls back to it)"
			}
			c.report(other.list, a)
			c.claimed[other.list] = !c.addresses(other.generation)
		}
	}
}

func requirementShape(c *inspection) {
	for _, o := range c.owners {
		for _, g := range c.audience {
			own, _ := o.lists(g)
			at, consequence := own.flaw()
			if at == nil {
				continue
			}
			a := advice{message: consequence, degrades: []schema.Generation{g}}
			if own.unreadable != nil {
				a.fix, a.manual = "write "+own.proper(exampleRequirements)+", or move other data to a key of your own", true
			} else {
				a.fix, a.json = "write it in the shape that "+string(g)+" reads", own.proper(own.alternatives)
			}
			c.report(at, a)
			c.claimed[own.list] = true
		}
	}
}

// flaw returns the first part of the list that its generation misreads, and to what effect.
func (r requirements) flaw() (at *model.Value, consequence string) {
	i := slices.IndexFunc(r.alternatives, r.misshapen)
	if r.unreadable != nil || len(r.alternatives) > 0 && r.list.Kind != model.Array {
		return cmp.Or(r.unreadable, r.list), r.key + " is not a list of security requirements: typed " + string(r.generation) + " clients reject the card"
	} else if i < 0 {
		return nil, ""
	}
	switch at, spelling := r.alternatives[i].Value, r.alternatives[i].Spelling; {
	case r.generation == schema.Gen03 && spelling != meaning.Odd:
		return at, `a requirement has the "schemes" wrapper of ProtoJSON: the Go and Python 0.3 clients reject the card`
	case spelling == meaning.Flat:
		return at, `a requirement has no "schemes" wrapper, so 1.0 clients read it as empty and send no credentials`
	case spelling == meaning.BareScopes:
		return at, `scopes stand as a bare list, as a2a-go wrote them before 2.6.0: JS and Python clients lose them, since they read {"list": […]}`
	default:
		return at, "a requirement is not in the shape that " + string(r.generation) + " clients read: they reject the card or lose the requirement"
	}
}

var exampleRequirements = meaning.Alternatives{{Needs: []meaning.Need{{Name: "SCHEME", Scopes: model.NewArray(model.NewString("SCOPE"))}}}}

func requirementsDisagree(c *inspection) {
	for _, o := range c.owners {
		older, newer := o.old.alternatives, o.current.alternatives
		if len(c.audience) > 1 && len(older) > 0 && len(newer) > 0 && older.Open() == newer.Open() && !older.Same(newer) {
			c.explain(o.old.list, advice{
				message: "0.3 clients read the requirement as " + older.String() + ", and 1.0 clients as " + newer.String(),
				fix:     "make the two lists agree", json: o.old.proper(newer),
			})
		}
	}
}

// eachNeed visits every scheme that a requirement names, except in a list that is merely left over.
func (c *inspection) eachNeed(visit func(meaning.Need)) {
	for _, o := range c.owners {
		for _, g := range slices.Backward(c.audience) {
			own, other := o.lists(g)
			if len(own.alternatives) == 0 {
				own = other
			}
			for _, requirement := range own.alternatives {
				for _, need := range requirement.Needs {
					visit(need)
				}
			}
		}
	}
}

func undeclaredScheme(c *inspection) {
	if schemes := meaning.Get(c.doc, "securitySchemes"); !schemes.Empty() && schemes.Kind != model.Object {
		return // the wrong type is the cause
	}
	var seen distinct
	c.eachNeed(func(need meaning.Need) {
		if c.declared[need.Name] != nil || !seen.add(need.Name) {
			return
		}
		a := advice{
			message: "no client can meet a requirement for " + model.Quote(need.Name) + ": securitySchemes declares no such scheme",
			fix:     "declare it, or correct the name", degrades: c.audience,
		}
		const most = 64 // comparing costs the product of the counts, and of the lengths
		if len(c.declared) <= most && len(seen.words) <= most && len(need.Name) <= most {
			if near := model.Similar(need.Name, slices.Collect(maps.Keys(c.declared))); len(near) > 0 {
				a.fix = "write " + model.Quote(near[0]) + ", if that is meant"
			}
		}
		c.report(need.At, a)
	})
}

func unofferedScope(c *inspection) {
	offered := map[string]map[string]bool{} // by scheme; nil for one that has no flows
	for _, s := range c.schemes {
		for _, flow := range s.Flows() {
			if offered[s.name] == nil {
				offered[s.name] = map[string]bool{}
			}
			maps.Copy(offered[s.name], meaning.Offered(flow.Value))
		}
		// Where the scopes are missing or no object, that is the cause.
		if slices.ContainsFunc(s.Flows(), func(flow model.Member) bool { return !flow.Value.Get("scopes").Is(model.Object) }) {
			delete(offered, s.name)
		}
	}
	seen := map[[2]string]bool{}
	c.eachNeed(func(need meaning.Need) {
		scopes := offered[need.Name]
		for _, m := range need.Scopes.Members {
			if key := [2]string{need.Name, m.Value.Text}; scopes != nil && !scopes[m.Value.Text] && !seen[key] {
				seen[key] = true
				c.report(m.Value, advice{
					message: "clients must ask for the scope " + model.Quote(m.Value.Text) + ", which no flow of " + model.Quote(need.Name) + " offers",
					fix:     "add it to the flow's scopes, or correct the name",
				})
			}
		}
	})
}

func (c *inspection) namesNoScheme() bool {
	return !slices.ContainsFunc(c.owners, func(o owner) bool {
		return len(o.meant()) > 0 || cmp.Or(o.old.unreadable, o.current.unreadable) != nil
	})
}

func noRequirement(c *inspection) {
	if len(c.declared) == 0 || !c.namesNoScheme() {
		return
	}
	a := advice{message: "schemes are declared but nothing requires one, so clients send no credentials", fix: "require a scheme, unless the agent is open"}
	schemes := meaning.Get(c.doc, "securitySchemes")
	first := meaning.Alternatives{{Needs: []meaning.Need{{Name: schemes.Members[0].Key, Scopes: model.NewArray()}}}}
	var members []string
	for _, g := range c.audience {
		own, _ := c.owners[0].lists(g)
		members = append(members, own.proper(first))
	}
	if !slices.Contains(members, "") {
		a.json = strings.Join(members, ", ")
	}
	c.report(schemes, a)
}

func unusedScheme(c *inspection) {
	used := map[string]bool{}
	c.eachNeed(func(need meaning.Need) { used[need.Name] = true })
	var names []string
	for _, s := range c.schemes {
		if !used[s.name] {
			names = append(names, s.name)
		}
	}
	// A misspelt name leaves its scheme unused, and has been reported.
	if len(used) > 0 && len(names) > 0 && !c.fired(ruleUndeclaredScheme) {
		c.report(c.declared[names[0]], advice{message: "clients never use " + quoteAll(names) + ", which no requirement names", fix: "add an alternative for each, or remove it"})
	}
}

func allOf(c *inspection) {
	var seen distinct
	for _, o := range c.owners {
		for _, requirement := range o.meant() {
			if len(requirement.Needs) > 1 && seen.add(requirement.Key()) {
				c.report(requirement.Value, advice{
					message: "clients must present all of these together: " + model.Shorten(requirement.String(), 300),
					fix:     "if any one is enough, give each a requirement of its own",
				})
			}
		}
	}
}

func legacyAuthentication(c *inspection) {
	legacy := c.doc.Get("authentication")
	open := func(v *model.Value) bool { return slices.Contains([]string{"none", "public"}, model.Fold(v.Str())) }
	schemes := legacy.Get("schemes")
	saysOpen := open(legacy) || open(legacy.Get("type")) || open(schemes) || legacy.Get("required").Is(model.Bool) && !legacy.Get("required").True() ||
		schemes.Is(model.Array) && !slices.ContainsFunc(schemes.Items(), func(v *model.Value) bool { return !open(v) })
	if legacy.Empty() || saysOpen || !c.namesNoScheme() {
		return
	}
	translatable := func(v *model.Value) bool {
		return strings.EqualFold(v.Str(), "bearer") || strings.EqualFold(v.Str(), "basic")
	}
	c.explain(legacy, advice{
		message: `clients see no authentication requirement, because they ignore the "authentication" key of 0.1`, degrades: c.audience,
		fix: "declare a scheme in securitySchemes, and require it", manual: !translatable(schemes) && !slices.ContainsFunc(schemes.Items(), translatable),
	})
}
