package check

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A fault is what a rule saw in a card. It says what is wrong, and never what a client makes of that.
// Most rules set only at, message and fix.
type fault struct {
	at      *model.Value // the value that is wrong; nil for a fault of the deployment as a whole
	path    string       // replaces the path of at, as for a field that is missing
	message string       // a clause in lower case, after which the clients that it hurts are named
	briefly string       // replaces the message beside a verdict, where the message would be too long
	fix     string       // what the user should do
	json    string       // the corrected JSON member, if there is one

	repair   *Repair   // the edits that clear the fault, if they are known
	question *Question // asks for a value that only a person knows

	severity Severity     // replaces the rule's severity
	step     string       // replaces the rule's conversion step
	target   model.Layout // the layout to convert to for that step, if it is not the card's own
	manual   bool         // no conversion step mends this fault, although the rule names one

	// explains lists the values that are wrong because of this fault. Later rules need not report them again.
	explains []*model.Value
	// noticedAt lists further paths at which clients notice this fault, such as that of a key that they miss.
	noticedAt []string
	// inEncoding is set for a fault in the bytes around the JSON, which accounts for no value in it.
	inEncoding bool
	// unserved lists the generations that have no endpoint because of this fault.
	unserved []schema.Generation

	// Faults of one rule that share a group become one finding.
	group        string
	item         string                      // what this fault adds to the group's list
	groupMessage func(items []string) string // makes the group's message from that list

	// about is the client that a fault concerns, where several such faults have one place.
	about string

	// These fields are filled in after the rules have run.
	rule     *Rule
	items    []string     // the item of each fault in the group
	absorbed []occurrence // the places of the later faults in the group
}

// explaining returns the fault marked as the explanation of its own value, so that later rules skip that value.
func (f fault) explaining() fault {
	f.explains = append(f.explains, f.at)
	return f
}

// findFaults runs every rule, drops the faults that follow from earlier ones, and merges each group.
func (c *inspection) findFaults() []*fault {
	var seen []*fault
	for _, rule := range rules {
		found := rule.find(c)
		for i := range found {
			found[i].rule = rule
			found[i].severity = cmp.Or(found[i].severity, rule.Severity)
			seen = append(seen, &found[i])
		}
	}
	return mergeGroups(withoutConsequences(seen, c.doc))
}

// withoutConsequences keeps one fault for each cause: it drops a fault whose value an earlier rule has explained.
// That is why [rules] lists a specific rule before a general one.
func withoutConsequences(faults []*fault, doc *model.Value) (causes []*fault) {
	explained := map[*model.Value]bool{}
	for _, f := range faults {
		if explained[doc] { // The input is not a card, so no other rule applies.
			break
		}
		if !f.rule.independent && isExplained(explained, f.at) {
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

// mergeGroups folds the later faults of each group into the first.
func mergeGroups(faults []*fault) (merged []*fault) {
	type groupKey struct {
		rule  *Rule
		group string
	}
	type itemKey struct {
		first int
		item  string
	}
	firsts := map[groupKey]int{} // the index in merged of each group's first fault
	listed := map[itemKey]bool{}
	for _, f := range faults {
		group := groupKey{f.rule, f.group}
		first, known := firsts[group]
		if known && f.group != "" {
			merged[first].absorb(f)
		} else {
			first = len(merged)
			firsts[group] = first
			merged = append(merged, f)
		}
		item := itemKey{first, f.item}
		if f.item != "" && !listed[item] {
			listed[item] = true
			merged[first].items = append(merged[first].items, f.item)
		}
	}
	for _, f := range merged {
		if f.groupMessage != nil {
			f.message = f.groupMessage(f.items)
		}
	}
	return merged
}

// absorb makes a fault answer for the places of another one too.
func (f *fault) absorb(other *fault) {
	f.absorbed = append(f.absorbed, other.occurrence())
	f.repair = f.repair.joined(other.repair)
	f.question = f.question.joined(other.question)
	if !f.rule.harmless {
		f.noticedAt = append(f.noticedAt, other.paths()...)
	}
}

// ownPath returns the JSON Pointer that the fault's finding shows.
func (f fault) ownPath() string {
	if f.path != "" {
		return f.path
	}
	return f.at.Path()
}

// paths lists every place at or under which a client's trouble is this fault's doing.
func (f fault) paths() []string {
	paths := append([]string{f.ownPath()}, f.noticedAt...)
	for _, v := range f.explains {
		if v != nil && v != f.at {
			paths = append(paths, v.Path())
		}
	}
	return paths
}

// finding returns the fault as a finding, with its secrets masked and without any clients.
func (f fault) finding(card reportedCard) draft {
	finding := draft{Finding: Finding{
		Rule:     f.rule.Name,
		Severity: f.severity,
		Path:     f.ownPath(),
		Message:  model.AllSecrets.Mask(f.message),
		Fix:      model.AllSecrets.Mask(f.fix),
		JSON:     f.json,
		briefly:  f.briefly,
	}}
	finding.remedy = Remedy{Repair: f.repair.forCard(card), Question: f.question.forCard(card.Card)}
	finding.occurrences = append([]occurrence{f.occurrence()}, f.absorbed...)
	if !f.manual {
		finding.Step = cmp.Or(f.step, f.rule.Step)
		finding.Target = f.target
	}
	if f.at != nil {
		finding.Position = card.Position(int(f.at.Origin.KeyStart))
		finding.End = card.Position(int(f.at.Origin.End))
	}
	return finding
}
