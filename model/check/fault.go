package check

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A fault is what a rule saw in a card. It says what is wrong, and never what a client makes of that.
type fault struct {
	at      *model.Value // nil for a fault of the deployment as a whole
	path    string       // if not the value's own, as for a field that is missing
	message string
	briefly string // stands for the message beside a verdict, if that is too long there
	fix     string
	json    string

	repair   *Repair
	question *Question

	severity Severity     // if not the rule's own
	step     string       // if not the rule's own
	target   model.Layout // of the step, if not the card's own layout
	manual   bool         // no step mends this fault

	// explains lists the values that are wrong because of this fault. Later rules need not report them again.
	explains []*model.Value
	// surfaces lists further paths at which clients notice this fault, such as that of a key that they miss.
	surfaces []string
	// inEncoding is set for a fault in the bytes around the JSON, which accounts for no value in it.
	inEncoding bool
	// strands lists the generations that have no endpoint because of this fault.
	strands []schema.Generation

	// Faults of one rule that share a group become one finding.
	group  string
	item   string                      // what this fault adds to the group's list
	worded func(items []string) string // makes the group's message from that list

	// subject is the client that a fault is about, where several such faults have one place.
	subject string

	rule     *Rule
	items    []string
	absorbed []occurrence
}

// explaining returns the fault as the explanation of its own value.
func (f fault) explaining() fault {
	f.explains = append(f.explains, f.at)
	return f
}

// findFaults runs every rule, and settles the result.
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
		if explained[doc] || !f.rule.independent && isExplained(explained, f.at) {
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
	firsts := map[groupKey]int{}
	listed := map[itemKey]bool{}
	for _, f := range faults {
		first, known := firsts[groupKey{f.rule, f.group}]
		if known && f.group != "" {
			merged[first].absorb(f)
		} else {
			first = len(merged)
			firsts[groupKey{f.rule, f.group}] = first
			merged = append(merged, f)
		}
		if f.item != "" && !listed[itemKey{first, f.item}] {
			listed[itemKey{first, f.item}] = true
			merged[first].items = append(merged[first].items, f.item)
		}
	}
	for _, f := range merged {
		if f.worded != nil {
			f.message = f.worded(f.items)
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
		f.surfaces = append(f.surfaces, other.paths()...)
	}
}

func (f fault) ownPath() string {
	if f.path != "" {
		return f.path
	}
	return f.at.Path()
}

// paths lists every place at or under which a client's trouble is this fault's doing.
func (f fault) paths() []string {
	paths := append([]string{f.ownPath()}, f.surfaces...)
	for _, v := range f.explains {
		if v != nil && v != f.at {
			paths = append(paths, v.Path())
		}
	}
	return paths
}

func (f fault) finding(card subject) draft {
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
