package check

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// A Finding is something wrong or risky, with a place, a consequence and a fix.
//
// It is a plain value: the same fault in two reports gives equal findings, which can be the keys of a map.
// So it holds no pointer into a card, and [Report.Remedy] has its edits.
type Finding struct {
	Rule     string
	Severity Severity
	Path     string
	Position model.Position
	End      model.Position // just after the value at fault; zero if there is none
	Message  string         // what a client will do
	Fix      string
	JSON     string // the corrected JSON, where there is one
	Step     string // the conversion step that is the fix, where one is
	// Target is the layout to convert to for that step. It is "" for a repair in the card's own.
	Target model.Layout
	// Elsewhere says that the path is in the card that the other generation is served.
	Elsewhere bool
	// Said is what a server answered, for a finding of a probe: its status, its challenge and the start of its body.
	Said string

	clients nameList
	decides nameList // the clients whose outcome it decides
	fault   string   // the message without the clients
	briefly string   // stands for the message beside a verdict, if set
	repeat  int      // the number of earlier findings with the same key
}

// Clients names the clients that the fault stops or makes lose something.
func (f Finding) Clients() []string { return f.clients.names() }

// A nameList is names with spaces between them. Unlike a slice, it can be compared.
type nameList string

func (l nameList) names() []string { return strings.Fields(string(l)) }

func (l nameList) with(names ...string) nameList {
	for _, name := range names {
		l += nameList(" " + name)
	}
	return l
}

// A Remedy is how a finding can be cleared. Either part may be nil.
type Remedy struct {
	Repair   *Repair   // the edits that clear it
	Question *Question // asks for a value that only a person knows
}

// Remedy returns how one of the report's findings can be cleared.
func (r *Report) Remedy(f Finding) Remedy { return r.draftOf(f).remedy }

// A draft is a finding together with the parts that point into its card.
type draft struct {
	Finding
	remedy      Remedy
	occurrences []occurrence
}

// A findingKey is the part of a finding that does not change once it is in a report.
type findingKey struct {
	rule, path, fault string
	position          model.Position
	elsewhere         bool
}

func (f Finding) key() findingKey {
	return findingKey{rule: f.Rule, path: f.Path, fault: f.fault, position: f.Position, elsewhere: f.Elsewhere}
}

// list adds a finding to the report, and keeps its draft.
func (r *Report) list(d draft) {
	if r.drafts == nil {
		r.drafts = map[findingKey][]*draft{}
	}
	key := d.key()
	d.repeat = len(r.drafts[key])
	r.drafts[key] = append(r.drafts[key], &d)
	r.Findings = append(r.Findings, d.Finding)
}

// draftOf returns the draft that a finding was listed with, or an empty draft for a finding that has none.
func (r *Report) draftOf(f Finding) draft {
	drafts := r.drafts[f.key()]
	if f.repeat < len(drafts) {
		return *drafts[f.repeat]
	}
	return draft{}
}
