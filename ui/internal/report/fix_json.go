package report

import "github.com/a2a-cardscope/cardscope/decode/fix"

type fixedJSON struct {
	Source    string        `json:"source"`
	Changed   bool          `json:"changed"`
	Written   bool          `json:"written"`
	SignAgain bool          `json:"signAgain"`
	Before    verdictsJSON  `json:"before"`
	After     verdictsJSON  `json:"after"`
	Gained    []clientName  `json:"gained"`
	Lost      []clientName  `json:"lost"`
	Fixed     []findingJSON `json:"fixed"`
	Unsafe    []findingJSON `json:"unsafe"`
	Remaining []findingJSON `json:"remaining"`
}

type fixJSON struct{ stream }

func (w *fixJSON) card(f fixed) {
	w.item(marshal(fixedJSON{
		Source:    f.Source,
		Changed:   f.Changed(),
		Written:   f.Written,
		SignAgain: f.SignAgain,
		Before:    verdictsOf(f.before),
		After:     verdictsOf(f.after),
		Gained:    clientNames(f.gained),
		Lost:      clientNames(f.lost),
		Fixed:     fixesOf(f.applied),
		Unsafe:    fixesOf(f.unsafe),
		Remaining: fixesOf(f.remaining),
	}, w.indent))
}

func (w *fixJSON) end(_ fixTotals, failures []error) { w.endCards(failures) }

func fixesOf(fixes []fix.Fix) (all []findingJSON) {
	for _, one := range fixes {
		out := findingOf(one.Finding)
		if one.Repair != nil {
			out.Repair = repairOf(one.Repair, one.Doubt)
		}
		all = append(all, out)
	}
	return all
}
