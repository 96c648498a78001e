package analysis

import (
	"fmt"
	"sync"
)

// A Stage is a card part of the way through a conversion.
type Stage struct {
	Name string // as in "after step 2 of 6 of 0.3 → 1.0"
	// Card returns the card as it would be if it were saved at this point. The first call is slow.
	Card func() *Analysis
}

// Stage returns the point after a number of steps, or nil before the first one.
func (m *Migration) Stage(done int) *Stage {
	if done == 0 {
		return nil
	}
	card := sync.OnceValue(func() *Analysis {
		staged, err := m.AnalysisAfter(done)
		if err != nil {
			return m.From // the edited card is past a limit, as the conversion's result says
		}
		staged.Prepare()
		return staged
	})
	name := fmt.Sprintf("after step %d of %d of %s", done, len(m.Edits), m.Route())
	return &Stage{Name: name, Card: card}
}
