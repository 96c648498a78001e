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
	plainForm = &form{
		plain: true, bareScopes: true,
		shape: listOf(&shape{kind: aTable, name: "SecurityRequirement", item: bareScopesShape}),
	}
	protoForm         = &form{wrapped: true, listedScopes: true, shape: wrappedAround(stringListShape)}
	wrappedBareForm   = &form{wrapped: true, bareScopes: true, shape: wrappedAround(bareScopesShape)}
	wrappedEitherForm = &form{
		wrapped: true, bareScopes: true, listedScopes: true, shape: wrappedAround(eitherScopesShape),
	}
	anyForm = &form{
		plain: true, wrapped: true, bareScopes: true, listedScopes: true,
		shape: listOf(anyValue), check: rustRequirement,
	}
)

var (
	bareScopesShape   = &shape{kind: aList, name: "SecuritySchemeScopes", item: text}
	stringListShape   = recordOf("StringList", optional("list", texts))
	eitherScopesShape = &shape{kind: aRecord, name: "StringList", orList: texts, fields: stringListShape.fields}
)

// wrappedAround returns the shape of a list of 1.0 requirements, given the shape of their scopes.
func wrappedAround(scopes *shape) *shape {
	return listOf(recordOf("SecurityRequirement", optional("schemes", tableOf(scopes))))
}

// requirementLists returns what a card or a skill has under either key for requirements, in any spelling.
func requirementLists(holder *node) (lists []*node) {
	for _, key := range [...]string{"securityRequirements", "security"} {
		if list := holder.findSpelledAnyhow(key); list != nil {
			lists = append(lists, list)
		}
	}
	return lists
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

// A meantList is what the author meant by a list of requirements.
type meantList struct {
	alternatives meaning.Alternatives
	demands      bool // it names a scheme, or it cannot be understood
}

func (c *sharedCard) meantBy(list *node) meantList {
	meant, isKnown := c.meant[list]
	if !isKnown {
		alternatives, unreadable := meaning.Requirements(list.Value, c.declared)
		namesScheme := slices.ContainsFunc(alternatives, func(r meaning.Requirement) bool { return len(r.Needs) > 0 })
		meant = meantList{alternatives: alternatives, demands: namesScheme || unreadable != nil}
		c.meant[list] = meant
	}
	return meant
}

// loseRequirement records that the client misses a part of a list of requirements.
func (r *run) loseRequirement(at *node, why string) { r.lose(at.path(), why+r.reparsed) }

// readList returns the requirements that the parser sees in a list, and records what it loses of them.
func (r *run) readList(list *node, form *form) (seen meaning.Alternatives) {
	if list.Kind != model.Array {
		if r.meantBy(list).demands {
			r.loseRequirement(list, "sees no requirement, because "+phrase.Quote(list.key)+" is not a list")
		}
		return nil
	}
	meant := r.meantBy(list).alternatives
	// meant has no entry for a null, so the head of the rest is compared with each item in turn.
	rest := meant
	seen = make(meaning.Alternatives, 0, len(list.Members))
	for item := range list.each {
		needs := r.needsOf(item, form)
		seen = append(seen, meaning.Requirement{Needs: needs})
		if len(rest) > 0 && rest[0].Value == item.Value {
			if len(needs) < len(rest[0].Needs) {
				r.loseRequirement(item, form.whyUnseen(item))
			}
			rest = rest[1:]
		} else if len(needs) == 0 && !item.Empty() && meant == nil && item.get("schemes") == nil {
			r.loseRequirement(item, form.whyUnseen(item))
		}
	}
	return seen
}

var noScopes = model.NewArray()

// needsOf returns the schemes that the parser sees in one requirement, and records any scopes that it drops.
func (r *run) needsOf(item *node, form *form) (needs []meaning.Need) {
	schemes := r.find(item, "schemes")
	if !form.wrapped || form.plain && !schemes.is(model.Object) {
		schemes = item
	}
	if !schemes.is(model.Object) {
		return nil
	}
	for need := range schemes.each {
		if need.replaced {
			continue
		}
		scopes := noScopes
		listed := r.find(need, "list")
		switch {
		case form.bareScopes && need.Kind == model.Array:
			scopes = need.Value
		case form.listedScopes && listed.is(model.Array):
			scopes = listed.Value
		case need.Kind == model.Array && len(need.Members) > 0:
			r.loseRequirement(need, `drops scopes that are not inside {"list": […]}`)
		case need.Kind == model.String && need.Text != "",
			slices.ContainsFunc(need.Entries(), func(m model.Member) bool { return !m.Value.Empty() }):
			r.loseRequirement(need, "cannot read the scopes in this form")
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

// readRequirements returns the requirements that the client sees in a card or a skill, and records what it loses.
func (r *run) readRequirements(holder *node) (seen meaning.Alternatives) {
	list, form := r.listRead(holder)
	if list.set() {
		seen = r.readList(list, form)
		if r.meantBy(list).demands {
			return seen
		}
	}
	for _, other := range requirementLists(holder) {
		if other != list && r.meantBy(other).demands {
			r.lose(other.path(), "does not read "+phrase.Quote(other.key)+" here, so it sees no requirement")
		}
	}
	return seen
}

// requiredSchemes returns the name of each scheme that a requirement of the card has, in either layout.
func (c *sharedCard) requiredSchemes() map[string]bool {
	names := map[string]bool{}
	for _, list := range requirementLists(c.root) {
		for _, requirement := range c.meantBy(list).alternatives {
			for _, need := range requirement.Needs {
				names[need.Name] = true
			}
		}
	}
	return names
}
