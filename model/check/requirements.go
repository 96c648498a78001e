package check

import (
	"cmp"
	"slices"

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
			if own.unreadable != nil || !own.alternatives.Open() || other.alternatives.Open() {
				continue
			}
			a := advice{
				message: string(g) + " clients see no authentication requirement, because they ignore " + model.Quote(other.key),
				fix:     "rename it to " + own.key + ", in that generation's shape", json: own.proper(other.alternatives), degrades: []schema.Generation{g},
			}
			if c.card.Layout == model.LayoutDual {
				a.fix = "write " + own.key + " beside it"
			}
			if g == schema.Gen10 {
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
			a := advice{degrades: []schema.Generation{g}, fix: "write it in the shape that " + string(g) + " reads", json: own.proper(own.alternatives)}
			at := own.list
			i := slices.IndexFunc(own.alternatives, own.misshapen)
			if i >= 0 {
				at = own.alternatives[i].Value
			}
			switch {
			case own.unreadable != nil:
				at, a.message = own.unreadable, own.key+" is not a list of security requirements: typed "+string(g)+" clients reject the card"
				a.fix, a.json = "name declared schemes with their scopes, or move other data to a key of your own", own.proper(meaning.Alternatives{exampleRequirement})
			case i < 0:
				continue
			case g == schema.Gen03:
				a.message = "0.3 clients expect each scheme's name with a list of scopes here: Go and Python reject the card"
			case own.alternatives[i].Spelling == meaning.Flat:
				a.message = `a requirement has no "schemes" wrapper, so 1.0 clients read it as empty and send no credentials`
			case own.alternatives[i].Spelling == meaning.BareScopes:
				a.message = `scopes stand as a bare list, as a2a-go wrote them before 2.6.0: JS and Python lose them, since they read {"list": […]}`
			default:
				a.message = "a requirement is not in the shape that 1.0 clients read: they reject the card or lose the requirement"
			}
			c.report(at, a)
			c.claimed[own.list] = true
		}
	}
}

var exampleRequirement = meaning.Requirement{Needs: []meaning.Need{{Name: "SCHEME", Scopes: model.NewArray(model.NewString("SCOPE"))}}}

func requirementsDisagree(c *inspection) {
	for _, o := range c.owners {
		older, newer := o.old.alternatives, o.current.alternatives
		if !older.Open() && !newer.Open() && !older.Same(newer) {
			c.explain(o.old.list, advice{
				message: "0.3 clients read the requirement as " + older.String() + ", and 1.0 clients as " + newer.String(),
				fix:     "make the two lists agree", json: o.old.proper(newer),
			})
		}
	}
}

// eachNeed visits every scheme that a requirement names, in both lists.
func (c *inspection) eachNeed(visit func(meaning.Need)) {
	for _, o := range c.owners {
		for _, requirement := range slices.Concat(o.current.alternatives, o.old.alternatives) {
			for _, need := range requirement.Needs {
				visit(need)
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
		if len(c.declared) <= 100 {
			var names []string
			for name := range c.declared {
				names = append(names, name)
			}
			if near := model.Similar(need.Name, names); len(near) > 0 {
				a.fix = "write " + model.Quote(near[0]) + ", if that is meant"
			}
		}
		c.report(need.At, a)
	})
}

func unofferedScope(c *inspection) {
	offered := map[string]map[string]bool{} // nil for a scheme that has no flows
	var seen distinct
	c.eachNeed(func(need meaning.Need) {
		scopes, known := offered[need.Name]
		if !known && c.declared[need.Name] != nil && !need.Scopes.Empty() {
			for _, flow := range meaning.SchemeOf(c.declared[need.Name]).Flows() {
				if scopes == nil {
					scopes = map[string]bool{}
				}
				for scope := range meaning.Offered(flow.Value) {
					scopes[scope] = true
				}
			}
			offered[need.Name] = scopes
		}
		for _, scope := range need.Scopes.Items() {
			if scopes != nil && !scopes[scope.Text] && seen.add(need.Name+"\x00"+scope.Text) {
				c.report(scope, advice{
					message: "clients must ask for the scope " + model.Quote(scope.Text) + ", which no flow of " + model.Quote(need.Name) + " offers",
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
	schemes := meaning.Get(c.doc, "securitySchemes")
	if len(c.declared) == 0 || !c.namesNoScheme() {
		return
	}
	own, _ := c.owners[0].lists(c.audience[len(c.audience)-1])
	first := meaning.Requirement{Needs: []meaning.Need{{Name: schemes.Members[0].Key, Scopes: model.NewArray()}}}
	c.report(schemes, advice{
		message: "schemes are declared but nothing requires one, so clients send no credentials",
		fix:     "require a scheme, unless the agent is open", json: own.proper(meaning.Alternatives{first}),
	})
}

func unusedScheme(c *inspection) {
	used := map[string]bool{}
	c.eachNeed(func(need meaning.Need) { used[need.Name] = true })
	var names []string
	for _, entry := range meaning.Get(c.doc, "securitySchemes").Entries() {
		if !used[entry.Key] {
			names = append(names, entry.Key)
		}
	}
	if len(used) > 0 && len(names) > 0 {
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
	open := func(v *model.Value) bool { return slices.Contains([]string{"none", "public"}, meaning.Fold(v.Str())) }
	schemes := legacy.Get("schemes")
	saysOpen := open(legacy) || open(legacy.Get("type")) || open(schemes) || legacy.Get("required").Is(model.Bool) && !legacy.Get("required").True() ||
		schemes.Is(model.Array) && !slices.ContainsFunc(schemes.Items(), func(v *model.Value) bool { return !open(v) })
	if legacy.Empty() || saysOpen || !c.namesNoScheme() {
		return
	}
	c.explain(legacy, advice{
		message: `clients see no authentication requirement: none since 0.2 reads "authentication"`, degrades: c.audience,
		fix: "declare a scheme in securitySchemes, and require it",
	})
}
