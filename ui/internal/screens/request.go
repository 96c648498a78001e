package screens

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
)

// The requests that a screen makes of its card.
type (
	// Goto shows another screen, with its cursor at any path.
	Goto struct {
		action.Request
		Tab  Tab
		Path string
	}
	// Revise replaces the subject. The header and the screen change together, once both are ready.
	Revise struct {
		action.Request
		Doing  string
		Change func(Subject) (Subject, error) // runs as a job
		Show   Goto                           // the zero Goto stays on the screen
		Then   func(Subject) action.Request   // may be nil
	}
	// Fix applies a finding's repair, or asks its question.
	Fix struct {
		action.Request
		Finding *check.Finding
	}
	// Inspect opens a card that is loaded already.
	Inspect struct {
		action.Request
		Card  *load.Result
		Older *load.Result // if set, the card opens on its comparison with this one
		Over  bool         // what is open stays underneath, for esc to return to
		Tab   Tab          // the screen to open on, if not Fields
		Path  string       // where its cursor goes
	}
)

// Set returns the request that makes a quick change to the subject.
func Set(change func(*Subject)) Revise {
	return Revise{Doing: "working", Change: func(subject Subject) (Subject, error) {
		change(&subject)
		return subject, nil
	}}
}

// Showing returns the request that also goes to a screen, and there to any path.
func (r Revise) Showing(tab Tab, path string) Revise {
	r.Show = Goto{Tab: tab, Path: path}
	return r
}

// ForFinding lists what can be done about a finding: its fix, and the conversion step that mends it.
func ForFinding(f *check.Finding, layout model.Layout) (actions []action.Action) {
	if f.Repair != nil || f.Question != nil {
		actions = append(actions, action.Fix.Does("Apply this fix", Fix{Finding: f}).Hinted("fix"))
	}
	if f.Step != "" {
		options := convert.Options{Target: cmp.Or(f.Target, layout)} // Converting to its own layout is the repair.
		toStep := Set(func(s *Subject) { s.Conversion = &options }).Showing(Convert, f.Step)
		actions = append(actions, action.Named("Show the conversion step that mends this", toStep))
	}
	return actions
}
