package signature

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Why an entry of a map, a list or params is pruned.
const (
	bareName   = "nothing in it but a name, so it counts as empty"
	emptyItem  = "an item that counts as empty"
	emptyParam = "empty, inside params"
)

// A reduction returns what is kept of a value, or nil.
type reduction func(*model.Value) *model.Value

// prune reduces a value and, in a form that prunes, leaves it out if nothing remains. One omission then
// stands for it and for its pruned parts. If clients use such a part, that part's reason is the one to know.
func (r *reducer) prune(v *model.Value, reduce reduction, reason string, used bool) *model.Value {
	noted := len(r.Omitted)
	kept := reduce(v)
	if kept == nil || !r.prunes || !kept.Empty() {
		return kept
	}
	parts := r.Omitted[noted:]
	if i := slices.IndexFunc(parts, func(o Omission) bool { return o.pruned && o.Used }); i >= 0 {
		reason = parts[i].Reason
		used = true
	}
	// DeleteFunc works in place, so the other omissions stay at the end of r.Omitted.
	parts = slices.DeleteFunc(parts, func(o Omission) bool { return o.pruned })
	r.Omitted = r.Omitted[:noted+len(parts)]
	r.Omitted = append(r.Omitted, Omission{Value: v, Reason: reason, Used: used, pruned: true})
	return nil
}

// entries reduces a list or a map. An entry says something by being there: a scheme or a scope
// needs no more than its name, and an empty requirement lets anyone in.
func (r *reducer) entries(v *model.Value, reason string, reduce reduction) *model.Value {
	return v.Map(func(_ string, entry *model.Value) *model.Value { return r.prune(entry, reduce, reason, true) })
}

// freeform reduces a value that no definition describes, such as an extension's params.
func (r *reducer) freeform(v *model.Value) *model.Value { return r.entries(v, emptyParam, r.freeform) }

// scopes reduces the scopes that a 0.3 requirement lists for one scheme.
func (r *reducer) scopes(v *model.Value) *model.Value { return r.entries(v, emptyItem, r.freeform) }

// whyEmpty returns the reason to give when a field is pruned.
func whyEmpty(field *schema.Field) string {
	switch {
	case field.RequiredInJSON:
		return "empty, although required"
	case field.Optional:
		return "empty, although optional and set"
	case field.Oneof:
		return bareName
	}
	return "empty"
}
