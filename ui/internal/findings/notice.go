package findings

import (
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Notice returns a notice as it stands above a card, with the mark of a warning or of a note.
func Notice(notice analysis.Notice) text.Line {
	if notice.IsWarning {
		return text.Warn("! " + notice.Text)
	}
	return text.Join(Mark(check.Note), text.Muted(" "+notice.Text))
}
