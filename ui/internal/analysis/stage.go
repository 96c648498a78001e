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
	return &Stage{Name: fmt.Sprintf("after step %d of %d of %s", done, len(m.Edits), m.Route()), Card: card}
}

// Prepare works out what drawing the explorer's header and its first screen needs, so that drawing stays quick.
func (s *Analysis) Prepare() {
	s.Report()
	s.JSON()
	s.Card.Position(0)
	_, _ = s.Wire(s.Writer()) // the screens ask again, and tell any error
}
