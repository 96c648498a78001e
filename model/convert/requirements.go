package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

const oldRequirementsKey, requirementsKey = "security", "securityRequirements"

// editOwners passes the card and each skill that has requirements through edit.
func (w *work) editOwners(edit func(owner *model.Value, declared map[string]*model.Value) *model.Value) {
	declared := meaning.Declared(w.doc)
	visit := func(_ string, owner *model.Value) *model.Value {
		if owner.Get(oldRequirementsKey) == nil && owner.Get(requirementsKey) == nil {
			return owner
		}
		return edit(owner, declared)
	}
	w.doc = visit("", w.doc)
	if skills := w.doc.Get("skills"); skills.Is(model.Array) {
		w.doc = w.doc.With("skills", skills.Map(visit))
	}
}

// requirementsOf reads an owner's requirements once rewriteRequirements has run. Only
// [Normal], which goes on past a refusal, can still meet a list that is unreadable.
func requirementsOf(owner *model.Value, declared map[string]*model.Value) (alternatives meaning.Alternatives, unreadable bool) {
	security := meaning.SecurityOf(owner, declared)
	return security.Meant().Alternatives, security.Unreadable() != nil
}

// editAlternatives replaces each requirement, once rewriteRequirements has run, by those that edit returns.
func (w *work) editAlternatives(edit func(meaning.Requirement) meaning.Alternatives) {
	w.editOwners(func(owner *model.Value, declared map[string]*model.Value) *model.Value {
		before, unreadable := requirementsOf(owner, declared)
		if unreadable || len(before) == 0 {
			return owner
		}
		var after meaning.Alternatives
		for _, r := range before {
			after = append(after, edit(r)...)
		}
		if len(after) == 0 {
			list := or(owner.Get(requirementsKey), owner.Get(oldRequirementsKey))
			w.refuse(list, "every way to authenticate at "+list.Path()+" needs the device-code flow, which 0.3 lacks, so the agent would look open",
				"add an alternative that 0.3 clients can use, or serve only 1.0")
		}
		return w.writeRequirements(owner, after)
	})
}

func rewriteRequirements(w *work) {
	w.editOwners(func(owner *model.Value, declared map[string]*model.Value) *model.Value {
		list, alternatives, ok := w.chooseRequirements(owner, declared)
		if !ok {
			return owner
		}
		for _, r := range alternatives {
			for _, need := range r.Needs {
				if need.Name == "schemes" && declared[need.Name] == nil && w.for03() {
					w.refuse(need.At, `a requirement names "schemes", which is not declared and which in 0.3 form would be taken for the wrapper of 1.0`,
						"declare that scheme, or correct the name")
				} else if declared[need.Name] == nil {
					w.note(Warning, need.At, "no scheme is called "+phrase.Quote(need.Name)+"; the requirement stays, and no client can meet it")
				}
			}
			for _, extra := range r.Extras {
				if !w.for10() {
					w.lose(extra.Value, "0.3 would take this key for the name of a scheme")
				}
			}
		}
		if i := slices.IndexFunc(alternatives, meaning.Requirement.OmitsList); i >= 0 && w.for10() && !w.sparing {
			w.note(Mended, alternatives[i].Value, `empty scopes are now {"list": []}, which more clients read than {}`)
		}
		rewritten := w.writeRequirements(owner, alternatives)
		switch {
		case rewritten == owner:
		case len(alternatives) == 0:
			w.note(Moved, list, w.requirementKeys()+"; the list is empty, so it still asks for no credentials")
		default:
			w.note(Moved, list, w.requirementKeys()+"; callers still need "+alternatives.String())
		}
		return rewritten
	})
}

func (w *work) requirementKeys() string {
	switch w.Target {
	case model.Layout10:
		return "now only " + requirementsKey + ", in 1.0 form"
	case model.Layout03:
		return "now only " + oldRequirementsKey + ", in 0.3 form"
	}
	return "now both " + oldRequirementsKey + " and " + requirementsKey
}

// chooseRequirements picks the list that counts, and accounts for the other one.
func (w *work) chooseRequirements(owner *model.Value, declared map[string]*model.Value) (*model.Value, meaning.Alternatives, bool) {
	security := meaning.SecurityOf(owner, declared)
	newList, newer := security.Current.Value, security.Current.Alternatives
	oldList, older := security.Old.Value, security.Old.Alternatives
	if fault := security.Unreadable(); fault != nil {
		w.refuse(fault, fault.Path()+" is not a security requirement in any known shape, and leaving it out could make the agent look open",
			`write "security": [{"SCHEME": ["SCOPE"]}], or remove it if the agent is open`)
		return nil, nil, false
	}
	switch {
	case security.Meant().Key == oldRequirementsKey:
		return oldList, older, true
	case security.Contradictory():
		w.refuse(newList, newList.Path()+" admits anyone while "+oldList.Path()+" demands "+older.String()+", so the agent would look open",
			"make the two lists agree")
	case security.Old.Unreadable != nil || len(older) > 0 && !newer.Same(older):
		w.lose(oldList, brief(oldList)+" disagrees with "+requirementsKey+" ("+newer.String()+"), which wins")
	case oldList != nil:
		if w.Target != model.LayoutDual {
			w.note(Moved, oldList, requirementsKey+" says the same")
		}
		for _, r := range older {
			for _, extra := range r.Extras {
				w.lose(extra.Value, "the entry in "+requirementsKey+" wins")
			}
		}
	}
	return newList, newer, true
}

// writeRequirements sets the lists that the target has, and removes the other.
func (w *work) writeRequirements(owner *model.Value, alternatives meaning.Alternatives) *model.Value {
	template := or(owner.Get(requirementsKey), owner.Get(oldRequirementsKey))
	if old := owner.Get(oldRequirementsKey); template.Empty() && old != nil {
		template = old
	}
	write := func(key, otherKey string) {
		items := make([]*model.Value, len(alternatives))
		for i, r := range alternatives {
			items[i] = r.JSON(key == requirementsKey)
			if w.sparing && key == requirementsKey && r.OmitsList() {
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
	if w.for03() {
		write(oldRequirementsKey, requirementsKey)
	}
	if w.for10() {
		write(requirementsKey, oldRequirementsKey)
	}
	switch w.Target {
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
