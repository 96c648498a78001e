package sdk

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A form is the ways of writing a requirement that a parser understands.
type form struct {
	plain        bool // {"oauth": …}
	wrapped      bool // {"schemes": {"oauth": …}}
	bareScopes   bool // ["read"]
	listedScopes bool // {"list": ["read"]}

	shape *shape                   // of the whole list
	check func(r *run, item *node) // replaces the check of each item against the shape
}

var (
	plainForm = form{
		plain: true, bareScopes: true,
		shape: &shape{kind: aList, item: &shape{kind: aTable, name: "SecurityRequirement", item: &bareScopesShape}},
	}
	protoForm         = form{wrapped: true, listedScopes: true, shape: wrappedAround(&stringListShape)}
	wrappedBareForm   = form{wrapped: true, bareScopes: true, shape: wrappedAround(&bareScopesShape)}
	wrappedEitherForm = form{
		wrapped: true, bareScopes: true, listedScopes: true, shape: wrappedAround(&eitherScopesShape),
	}
	anyForm = form{
		plain: true, wrapped: true, bareScopes: true, listedScopes: true,
		shape: &shape{kind: aList, item: &shape{kind: anything}}, check: rustRequirement,
	}
)

var (
	bareScopesShape = shape{kind: aList, name: "SecuritySchemeScopes", item: &text, inert: true}
	stringListShape = shape{kind: aRecord, name: "StringList", inert: true, fields: []field{
		{key: "list", shape: &texts},
	}}
	eitherScopesShape = shape{kind: aRecord, name: "StringList", orList: &texts, fields: stringListShape.fields}
)

// wrappedAround returns the shape of a list of 1.0 requirements, given the shape of their scopes.
func wrappedAround(scopes *shape) *shape {
	schemes := field{key: "schemes", shape: &shape{kind: aTable, item: scopes}}
	return &shape{kind: aList, item: &shape{kind: aRecord, name: "SecurityRequirement", fields: []field{schemes}}}
}

// formOf returns the form in which the parser reads "security" or "securityRequirements". It is nil for a key that the
// parser ignores.
func (r *run) formOf(key string) *form {
	if key == "security" {
		return r.parser.security
	}
	return r.parser.securityRequirements
}

// checkRequirements checks a list of requirements that is not null.
func (r *run) checkRequirements(list *node, owner *shape) {
	form := r.formOf(list.field.key)
	if form == r.parser.security && r.parser.keyBlocksFallback {
		return // the client's rewriting deals with it
	}
	r.value(list, form.shape, owner)
	if form.check != nil && list.Kind == model.Array {
		for item := range list.each {
			form.check(r, item)
		}
	}
}

// listRead returns the requirements that the client takes from a card or a skill, and the form that it expects.
func (r *run) listRead(holder *node) (*node, *form) {
	p := r.parser
	if p.securityRequirements != nil {
		list := r.find(holder, "securityRequirements")
		blocked := p.keyBlocksFallback && holder.get("securityRequirements") != nil
		if p.security == nil || blocked || len(list.children()) > 0 {
			return list, p.securityRequirements
		}
	}
	return r.find(holder, "security"), p.security
}

// statedRequirements is what one list says, and what each way of reading it has made of it so far.
type statedRequirements struct {
	meant    meaning.Alternatives
	demands  bool // it names a scheme, or it cannot be understood
	readings []*reading
}

// A reading is what a parser makes of a list of requirements.
type reading struct {
	form   *form
	keys   spelling
	seen   meaning.Alternatives
	words  string
	losses []Harm
}

// stated returns what the author meant by a list of requirements. It is worked out once for all clients.
func (c *sharedCard) stated(list *node) *statedRequirements {
	if list.stated == nil {
		if c.declared == nil {
			c.declared = meaning.Declared(c.root.Value)
		}
		meant, unreadable := meaning.Requirements(list.Value, c.declared)
		namesScheme := slices.ContainsFunc(meant, func(r meaning.Requirement) bool { return len(r.Needs) > 0 })
		list.stated = &statedRequirements{meant: meant, demands: namesScheme || unreadable != nil}
	}
	return list.stated
}

// read returns what the parser makes of a list of requirements. Parsers with the same form and spelling share one
// reading.
func (r *run) read(list *node, form *form) *reading {
	stated := r.stated(list)
	for _, known := range stated.readings {
		if known.form == form && known.keys == r.parser.keys {
			return known
		}
	}
	made := &reading{form: form, keys: r.parser.keys}
	stated.readings = append(stated.readings, made)
	if list.Kind != model.Array {
		if stated.demands {
			made.lose(list, "sees no requirement, because "+phrase.Quote(list.key)+" is not a list")
		}
		return made
	}
	// meant has no entry for a null, so its head is compared with each item in turn.
	meant := stated.meant
	for item := range list.each {
		needs := made.needsOf(item)
		made.seen = append(made.seen, meaning.Requirement{Needs: needs})
		if len(meant) > 0 && meant[0].Value == item.Value {
			if len(needs) < len(meant[0].Needs) {
				made.lose(item, form.whyUnseen(item))
			}
			meant = meant[1:]
		} else if len(needs) == 0 && !item.Empty() && stated.meant == nil && item.get("schemes") == nil {
			made.lose(item, form.whyUnseen(item))
		}
	}
	return made
}

func (g *reading) lose(at *node, why string) {
	if len(g.losses) < maxHarms {
		g.losses = append(g.losses, Harm{Outcome: LosesAuth, Path: at.path(), Why: why})
	}
}

var noScopes = model.Value{Kind: model.Array}

// needsOf returns the schemes that the parser sees in one requirement, and records any scopes that it drops.
func (g *reading) needsOf(item *node) (needs []meaning.Need) {
	schemes := item.find("schemes", g.keys)
	if !g.form.wrapped || g.form.plain && !schemes.is(model.Object) {
		schemes = item
	}
	if !schemes.is(model.Object) {
		return nil
	}
	for need := range schemes.each {
		if need.replaced {
			continue
		}
		scopes := &noScopes
		listed := need.find("list", g.keys)
		switch {
		case g.form.bareScopes && need.Kind == model.Array:
			scopes = need.Value
		case g.form.listedScopes && listed.is(model.Array):
			scopes = listed.Value
		case need.Kind == model.Array && len(need.Members) > 0:
			g.lose(need, `drops scopes that are not inside {"list": […]}`)
		case need.Kind == model.String && need.Text != "",
			slices.ContainsFunc(need.Entries(), func(m model.Member) bool { return !m.Value.Empty() }):
			g.lose(need, "cannot read the scopes in this form")
		}
		needs = append(needs, meaning.Need{Name: need.key, Scopes: scopes})
	}
	return needs
}

// whyUnseen says why a parser with this form misses some scheme of a requirement.
func (f *form) whyUnseen(item *node) string {
	switch {
	case item.Kind != model.Object:
		return "cannot read a requirement that is " + item.Kind.String()
	case f.wrapped && item.get("schemes") == nil:
		return `reads a requirement without the "schemes" wrapper as empty`
	}
	return "does not see every scheme of a requirement in this form"
}

// readRequirements records what the client loses of the requirements of a card or a skill.
// It returns the client's reading, or nil if the client finds no list.
func (r *run) readRequirements(holder *node) *reading {
	var made *reading
	list, form := r.listRead(holder)
	if list.set() {
		made = r.read(list, form)
		for _, loss := range made.losses {
			r.lose(loss.Path, loss.Why+r.reparsed)
		}
		if r.stated(list).demands {
			return made
		}
	}
	for _, key := range [...]string{"securityRequirements", "security"} {
		other := holder.findSpelledAnyhow(key)
		if other.set() && other != list && r.stated(other).demands {
			r.lose(other.path(), "does not read "+phrase.Quote(other.key)+" here, so it sees no requirement")
		}
	}
	return made
}

// authentication returns the card's requirements as the client sees them.
func (g *reading) authentication() string {
	if g == nil {
		return "none"
	}
	if g.words == "" {
		g.words = g.seen.String()
	}
	return g.words
}

// isRequired reports whether a requirement of the card names the scheme that a node is, or is part of.
func (r *run) isRequired(n *node) bool {
	if r.required == nil {
		r.required = map[string]bool{}
		for _, key := range [...]string{"securityRequirements", "security"} {
			list := r.root.findSpelledAnyhow(key)
			if list == nil {
				continue
			}
			for _, requirement := range r.stated(list).meant {
				for _, need := range requirement.Needs {
					r.required[need.Name] = true
				}
			}
		}
	}
	scheme := n.lineage()[1] // The first step is "securitySchemes".
	return r.required[scheme.key]
}
