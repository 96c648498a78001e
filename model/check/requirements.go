package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// cardAndSkills returns the objects that can have modes and requirements of their own.
func cardAndSkills(doc *model.Value) []*model.Value {
	return append([]*model.Value{doc}, doc.Get("skills").Items()...)
}

// securityOf returns the requirement lists of the card, and then those of each skill that has any.
func securityOf(doc *model.Value, declared map[string]*model.Value) (security []meaning.Security) {
	for _, object := range cardAndSkills(doc) {
		o := meaning.SecurityOf(object, declared)
		if object == doc || o.Old.Value != nil || o.Current.Value != nil {
			security = append(security, o)
		}
	}
	return security
}

// misshapen reports whether a requirement is not written as a generation reads it. In 1.0 an empty one needs no
// wrapper.
func misshapen(requirement meaning.Requirement, g schema.Generation) bool {
	if g == schema.Gen03 {
		return requirement.Spelling != meaning.Flat
	}
	return requirement.Spelling != meaning.Wrapped && len(requirement.Needs) > 0
}

// listFor returns some alternatives as a generation writes them.
func listFor(g schema.Generation, alternatives meaning.Alternatives) *model.Value {
	items := make([]*model.Value, len(alternatives))
	for i, requirement := range alternatives {
		items[i] = requirement.JSON(g == schema.Gen10)
	}
	return model.NewArray(items...)
}

// properList returns corrected JSON for a list.
func properList(r meaning.RequirementList, alternatives meaning.Alternatives) string {
	return member(r.Key, listFor(r.Generation, alternatives))
}

// doubtAbout says why rewriting some requirements for a generation might change what their author meant, or returns "".
func doubtAbout(alternatives meaning.Alternatives, g schema.Generation) string {
	for _, r := range alternatives {
		holdsSeveral := func(scope string) bool { return strings.ContainsAny(scope, " ,") }
		joinsScopes := func(need meaning.Need) bool { return slices.ContainsFunc(need.ScopeNames(), holdsSeveral) }
		switch {
		case r.Spelling == meaning.Odd && len(r.Needs) > 1:
			return "it assumes that the schemes of one requirement are all needed together"
		case r.Spelling == meaning.Odd && slices.ContainsFunc(r.Needs, joinsScopes):
			return "one text may be meant as several scopes"
		case len(r.Extras) > 0 && g == schema.Gen03:
			return "it drops keys that 0.3 would take for the names of schemes"
		}
	}
	return ""
}

// copying returns the repair that makes one list say what the other does.
// The other list is renamed if the card has nobody to read it.
func (c *inspection) copying(from, to meaning.RequirementList) *Repair {
	owner := from.Value.Origin.Parent
	list := listFor(to.Generation, from.Alternatives)
	doubt := doubtAbout(from.Alternatives, to.Generation)
	if len(to.Alternatives) > 0 {
		doubt = "the two lists disagree, and it assumes that " + from.Key + " is the right one"
	}
	switch {
	case to.Value != nil:
		return likely(doubt, edit.Between(to.Value, list)...)
	case c.addresses(from.Generation) || owner.Get(to.Key) != nil:
		return likely(doubt, edit.Set(owner, to.Key, list, from.Value.InputKey()))
	}
	edits := []model.Edit{edit.Rename(from.Value, to.Key)}
	edits = append(edits, edit.Between(from.Value, list)...)
	return likely(doubt, edits...)
}

// requirementsUnread finds a card or a skill that looks open to one generation,
// because its requirements are only under the other generation's key.
func requirementsUnread(c *inspection) (faults []Finding) {
	for _, o := range c.security {
		for _, g := range c.audience {
			own, other := o.Lists(g)
			if hidesRequirement(own, other) {
				faults = append(faults, c.unreadRequirement(own, other))
			}
		}
	}
	return faults
}

// hidesRequirement reports whether a generation's own list admits anyone, while the other list names a scheme.
func hidesRequirement(own, other meaning.RequirementList) bool {
	if own.Unreadable != nil || !own.Alternatives.Open() {
		return false
	}
	if !other.Alternatives.Open() {
		return true
	}
	// The other list makes authentication optional. Without a list of their own, clients never learn of that option.
	namesScheme := func(r meaning.Requirement) bool { return len(r.Needs) > 0 }
	return len(own.Alternatives) == 0 && slices.ContainsFunc(other.Alternatives, namesScheme)
}

// unreadRequirement returns the fault of a generation's own list lacking what the other list requires.
func (c *inspection) unreadRequirement(own, other meaning.RequirementList) Finding {
	clients := string(own.Generation) + " clients"
	f := Finding{
		at: other.Value,
		Message: "the requirement is only under " + phrase.Quote(other.Key) +
			", but " + clients + " read " + phrase.Quote(own.Key),
		Fix:       "rename the key to " + own.Key + ", and use the " + string(own.Generation) + " shape",
		JSON:      properList(own, other.Alternatives),
		Repair:    c.copying(other, own),
		noticedAt: []string{model.JoinPath(other.Value.Origin.Parent.Path(), own.Key)},
	}
	switch {
	case len(own.Alternatives) > 0:
		f.Fix = "make " + own.Key + " say the same, because it now admits anyone"
	case c.card.Layout == model.LayoutDual:
		f.Fix = "add the same requirement under " + own.Key
	}
	if !c.addresses(other.Generation) { // The other key must not be reported as a leftover too.
		return f.explaining()
	}
	return f
}

// requirementShape finds a list of requirements that is not written as its generation reads it.
func requirementShape(c *inspection) (faults []Finding) {
	for _, o := range c.security {
		for _, g := range c.audience {
			own, _ := o.Lists(g)
			at, message := flawOf(own)
			if at == nil {
				continue
			}
			f := Finding{at: at, Message: message, explains: []*model.Value{own.Value}}
			if own.Unreadable != nil {
				example := onlyScheme("SCHEME", model.NewString("SCOPE"))
				f.Fix = "write " + properList(own, example) + ", or move other data to a key of your own"
				f.manual = true
			} else {
				f.Fix = "write the requirement as " + string(g) + " clients read it"
				if g == schema.Gen03 && at.Get("schemes") != nil {
					f.Fix += c.unlessFromGRPC()
				}
				f.JSON = properList(own, own.Alternatives)
				edits := edit.Between(own.Value, listFor(g, own.Alternatives))
				f.Repair = likely(doubtAbout(own.Alternatives, g), edits...)
			}
			faults = append(faults, f)
		}
	}
	return faults
}

// flawOf returns the first part of the list that is not in its generation's shape, and says how.
func flawOf(r meaning.RequirementList) (at *model.Value, message string) {
	if r.Unreadable != nil || len(r.Alternatives) > 0 && r.Value.Kind != model.Array {
		return cmp.Or(r.Unreadable, r.Value), r.Key + " is not a list of security requirements"
	}
	i := slices.IndexFunc(r.Alternatives, func(each meaning.Requirement) bool { return misshapen(each, r.Generation) })
	if i < 0 {
		return nil, ""
	}
	at = r.Alternatives[i].Value
	spelling := r.Alternatives[i].Spelling
	switch {
	case r.Generation == schema.Gen03 && spelling != meaning.Odd:
		return at, `a requirement has the "schemes" wrapper of 1.0`
	case spelling == meaning.Flat:
		return at, `a requirement has no "schemes" wrapper`
	case spelling == meaning.BareScopes:
		return at, `the scopes are a plain list, but 1.0 needs {"list": […]}`
	}
	return at, "a requirement is not in the shape of " + string(r.Generation)
}

// scopesWithoutList finds {} for no scopes. That is correct, but some client needs the list to be there.
func scopesWithoutList(c *inspection) (faults []Finding) {
	for _, o := range c.security {
		for _, requirement := range o.Current.Alternatives {
			for _, need := range requirement.Needs {
				if !c.addresses(schema.Gen10) || requirement.Spelling != meaning.Wrapped || len(need.At.Members) > 0 {
					continue
				}
				faults = append(faults, Finding{
					at:      need.At,
					Message: "an empty set of scopes is written as {}, which is correct",
					Fix:     `write {"list": []}, which older clients read too`,
					JSON:    member(need.Name, model.NewObject().With("list", model.NewArray())),
					Repair:  certain(edit.Set(need.At, "list", model.NewArray())),
					group:   "all",
				})
			}
		}
	}
	return faults
}

// requirementsDisagree finds a dual card whose two lists ask for different things.
// If only one of the lists admits anyone, requirementsUnread reports that.
func requirementsDisagree(c *inspection) (faults []Finding) {
	if len(c.audience) < 2 {
		return nil
	}
	for _, o := range c.security {
		older := o.Old.Alternatives
		newer := o.Current.Alternatives
		if len(older) == 0 || len(newer) == 0 || older.Open() != newer.Open() || older.Same(newer) {
			continue
		}
		f := Finding{
			at: o.Old.Value,
			Message: "0.3 clients read the requirement as " + older.String() +
				", and 1.0 clients as " + newer.String(),
			Fix:    "make the two lists agree",
			JSON:   properList(o.Old, newer),
			Repair: c.copying(o.Current, o.Old),
		}
		faults = append(faults, f.explaining())
	}
	return faults
}
