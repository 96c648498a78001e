package check

import "github.com/a2a-cardscope/cardscope/model"

// findCauses runs every rule, drops the findings that follow from earlier ones, and merges each group.
func (c *inspection) findCauses() []*Finding {
	var seen []*Finding
	for _, rule := range rules {
		if rule.find == nil {
			continue
		}
		found := rule.find(c)
		for i := range found {
			found[i].fillIn(rule)
			seen = append(seen, &found[i])
		}
	}
	return mergeGroups(withoutConsequences(seen, c.doc))
}

// withoutConsequences keeps one finding for each cause: it drops one whose value an earlier rule has explained.
// That is why [rules] lists a specific rule before a general one.
func withoutConsequences(findings []*Finding, doc *model.Value) (causes []*Finding) {
	explained := map[*model.Value]bool{}
	for _, f := range findings {
		if explained[doc] { // The input is not a card, so no other rule applies.
			break
		}
		if !f.rule().independent && isExplained(explained, f.at) {
			continue
		}
		for _, v := range f.explains {
			if v != nil {
				explained[v] = true
			}
		}
		causes = append(causes, f)
	}
	return causes
}

// isExplained reports whether a value, or any value around it, has been explained.
func isExplained(explained map[*model.Value]bool, v *model.Value) bool {
	for ; v != nil && len(explained) > 0; v = v.Origin.Parent {
		if explained[v] {
			return true
		}
	}
	return false
}

// mergeGroups folds the later findings of each group into the first.
func mergeGroups(findings []*Finding) (merged []*Finding) {
	type groupKey struct{ rule, group string }
	firsts := map[groupKey]*Finding{}
	for _, f := range findings {
		group := groupKey{f.Rule, f.group}
		if first := firsts[group]; first != nil && f.group != "" {
			first.absorb(f)
			continue
		}
		firsts[group] = f
		merged = append(merged, f)
	}
	for _, f := range merged {
		if f.groupMessage == nil {
			continue
		}
		var items wordSet
		items.add(f.item)
		for _, other := range f.absorbed {
			items.add(other.item)
		}
		f.Message = f.groupMessage(items.words)
	}
	return merged
}

// absorb makes a finding answer for the places of another one too.
func (f *Finding) absorb(other *Finding) {
	f.absorbed = append(f.absorbed, other)
	f.Repair = f.Repair.joined(other.Repair)
	f.Question = f.Question.joined(other.Question)
	if !f.rule().harmless {
		f.noticedAt = append(f.noticedAt, other.paths()...)
	}
}
