package report

import (
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// An EditWriter tells what an edit does to each card as it comes, and then sums up.
type EditWriter interface {
	// Card takes a card that has no error. Written says that its file has been changed.
	Card(card fleet.EditedCard, written bool)
	// End finishes the output. Failures are the sources that could not be loaded, edited or written.
	End(failures []error)
}

// andFailures returns the end of a closing sentence.
func andFailures(failures []error) string {
	if len(failures) == 0 {
		return ""
	}
	return "; " + phrase.Count(len(failures), "source") + " failed"
}
