package convert

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// The keys of the requirements. The card and each of its skills can have them, and is then called their owner.
const (
	oldRequirementsKey = "security"             // in 0.3
	requirementsKey    = "securityRequirements" // in 1.0
)

// declaredSchemes holds the entries of securitySchemes by name.
type declaredSchemes = map[string]*model.Value

// editOwners passes the card and each skill that has requirements through edit.
func (c *conversion) editOwners(edit func(owner *model.Value, declared declaredSchemes) *model.Value) {
	declared := meaning.Declared(c.doc)
	visit := func(_ string, owner *model.Value) *model.Value {
		if owner.Get(oldRequirementsKey) == nil && owner.Get(requirementsKey) == nil {
			return owner
		}
		return edit(owner, declared)
	}
	c.doc = visit("", c.doc)
	if skills := c.doc.Get("skills"); skills.Is(model.Array) {
		c.doc = c.doc.With("skills", skills.Map(visit))
	}
}

// requirementsOf reads an owner's requirements once rewriteRequirements has run. Only
// [Normal], which goes on past a refusal, can still meet a list that is unreadable.
func requirementsOf(owner *model.Value, declared declaredSchemes) (list meaning.Alternatives, unreadable bool) {
	security := meaning.SecurityOf(owner, declared)
	return security.Meant().Alternatives, security.Unreadable() != nil
}

// editAlternatives replaces each requirement, once rewriteRequirements has run, by those that edit returns.
func (c *conversion) editAlternatives(edit func(meaning.Requirement) meaning.Alternatives) {
	c.editOwners(func(owner *model.Value, declared declaredSchemes) *model.Value {
		before, unreadable := requirementsOf(owner, declared)
		if unreadable || len(before) == 0 {
			return owner
		}
		var after meaning.Alternatives
		for _, r := range before {
			after = append(after, edit(r)...)
		}
		if len(after) == 0 {
			list := cmp.Or(owner.Get(requirementsKey), owner.Get(oldRequirementsKey))
			why := "every way to authenticate at " + list.Path() +
				" needs the device-code flow, which 0.3 lacks, so the agent would look open"
			c.refuse(list, why, "add an alternative that 0.3 clients can use, or serve only 1.0")
		}
		return c.writeRequirements(owner, after)
	})
}

// rewriteRequirements writes the requirements of the card and of each skill under the keys that the target has.
func rewriteRequirements(c *conversion) {
	c.editOwners(func(owner *model.Value, declared declaredSchemes) *model.Value {
		security := meaning.SecurityOf(owner, declared)
		if fault := security.Unreadable(); fault != nil {
			why := fault.Path() + " is not a security requirement in any known shape, " +
				"and leaving it out could make the agent look open"
			c.refuse(fault, why, `write "security": [{"SCHEME": ["SCOPE"]}], or remove it if the agent is open`)
			return owner
		}
		list, alternatives := c.chooseRequirements(security)
		for _, r := range alternatives {
			c.accountForRequirement(r, declared)
		}
		i := slices.IndexFunc(alternatives, meaning.Requirement.OmitsList)
		if i >= 0 && c.for10() && !c.keepCorrectForms {
			c.note(Mended, alternatives[i].Value, `empty scopes are now {"list": []}, which more clients read than {}`)
		}
		rewritten := c.writeRequirements(owner, alternatives)
		switch {
		case rewritten == owner:
		case len(alternatives) == 0:
			c.note(Moved, list, c.requirementKeys()+"; the list is empty, so it still asks for no credentials")
		default:
			c.note(Moved, list, c.requirementKeys()+"; callers still need "+alternatives.String())
		}
		return rewritten
	})
}

// accountForRequirement reports the names that no scheme has, and the vendor keys that 0.3 cannot hold.
func (c *conversion) accountForRequirement(r meaning.Requirement, declared declaredSchemes) {
	for _, need := range r.Needs {
		switch {
		case declared[need.Name] != nil:
		case need.Name == "schemes" && c.for03():
			const why = `a requirement names "schemes", which is not declared ` +
				"and which in 0.3 form would be taken for the wrapper of 1.0"
			c.refuse(need.At, why, "declare that scheme, or correct the name")
		default:
			c.note(Warning, need.At, "no scheme is called "+phrase.Quote(need.Name)+
				"; the requirement stays, and no client can meet it")
		}
	}
	if !c.for10() {
		for _, extra := range r.Extras {
			c.lose(extra.Value, "0.3 would take this key for the name of a scheme")
		}
	}
}

// requirementKeys says, for a note, under which keys the target has its requirements.
func (c *conversion) requirementKeys() string {
	switch c.Target {
	case model.Layout10:
		return "now only " + requirementsKey + ", in 1.0 form"
	case model.Layout03:
		return "now only " + oldRequirementsKey + ", in 0.3 form"
	}
	return "now both " + oldRequirementsKey + " and " + requirementsKey
}

// chooseRequirements picks the list that counts, and accounts for the other one.
func (c *conversion) chooseRequirements(security meaning.Security) (*model.Value, meaning.Alternatives) {
	current := security.Current
	old := security.Old
	switch {
	case security.Meant().Key == oldRequirementsKey:
		return old.Value, old.Alternatives
	case security.Contradictory():
		why := current.Value.Path() + " admits anyone while " + old.Value.Path() + " demands " +
			old.Alternatives.String() + ", so the agent would look open"
		c.refuse(current.Value, why, "make the two lists agree")
	case old.Unreadable != nil || len(old.Alternatives) > 0 && !current.Alternatives.Same(old.Alternatives):
		winner := requirementsKey + " (" + current.Alternatives.String() + ")"
		c.lose(old.Value, brief(old.Value)+" disagrees with "+winner+", which wins")
	case old.Value != nil:
		if c.Target != model.LayoutDual {
			c.note(Moved, old.Value, requirementsKey+" says the same")
		}
		for _, r := range old.Alternatives {
			for _, extra := range r.Extras {
				c.lose(extra.Value, "the entry in "+requirementsKey+" wins")
			}
		}
	}
	return current.Value, current.Alternatives
}

// writeRequirements sets the lists that the target has, and removes the other.
func (c *conversion) writeRequirements(owner *model.Value, alternatives meaning.Alternatives) *model.Value {
	// A new list takes its formatting from the list that the owner has.
	template := cmp.Or(owner.Get(requirementsKey), owner.Get(oldRequirementsKey))
	if old := owner.Get(oldRequirementsKey); template.Empty() && old != nil {
		template = old
	}
	write := func(key, otherKey string) {
		items := make([]*model.Value, len(alternatives))
		for i, r := range alternatives {
			items[i] = r.JSON(key == requirementsKey)
			if c.keepCorrectForms && key == requirementsKey && r.OmitsList() {
				items[i] = r.Value
			}
		}
		list := model.NewArray(items...)
		if template.Is(model.Array) {
			list = template.WithItems(items)
		}
		if !saysTheSame(owner.Get(key), list) {
			owner = owner.With(key, list, otherKey, schemesKey)
		}
	}
	if c.for03() {
		write(oldRequirementsKey, requirementsKey)
	}
	if c.for10() {
		write(requirementsKey, oldRequirementsKey)
	}
	switch c.Target {
	case model.Layout10:
		return owner.Without(oldRequirementsKey)
	case model.Layout03:
		return owner.Without(requirementsKey)
	}
	return owner
}

// saysTheSame compares two lists of requirements, in any order.
func saysTheSame(a, b *model.Value) bool {
	if a.Equal(b) {
		return true
	}
	sorted := func(list *model.Value) []string {
		var items []string
		for _, item := range list.Items() {
			items = append(items, item.JSON())
		}
		return slices.Sorted(slices.Values(items))
	}
	return a.Is(model.Array) && slices.Equal(sorted(a), sorted(b))
}
