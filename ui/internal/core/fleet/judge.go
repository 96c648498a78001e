package fleet

import (
	"context"
	"errors"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// A Judged is one card of a source with its report, or an input that should have been a card and is none.
type Judged struct {
	Name   string
	Layout model.Layout
	Report *check.Report
	Card   *analysis.Analysis // nil if the input is no card
	Fault  *model.Error       // why it is none
}

// Judge returns the report on an entry. The error is that of a source which could not be loaded, and so not judged.
func Judge(entry load.Entry) (Judged, error) {
	if entry.Err == nil {
		card := analysis.New(entry.Result, schema.DefaultPair())
		return Judged{Name: card.Name, Layout: card.Card.Layout, Report: card.Report(), Card: card}, nil
	}
	fault, _ := errors.AsType[*model.Error](entry.Err)
	if fault == nil || fault.Blame != model.BlameInput && fault.Blame != model.BlameCard {
		return Judged{}, entry.Err
	}
	return Judged{Name: entry.Name, Layout: model.LayoutUnknown, Report: check.Unreadable(fault), Fault: fault}, nil
}

// CountFixes tries the card's fixes, and counts those of all but some rules.
func (j Judged) CountFixes(ignored ...string) fix.Count {
	if j.Card == nil {
		return fix.Count{}
	}
	fixes, err := j.Card.Fix(context.Background(), fix.Options{Apart: true})
	if err != nil { // Protobuf cannot be fixed.
		return fix.Count{}
	}
	return fixes.Count(ignored...)
}
