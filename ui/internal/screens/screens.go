// Package screens is what the screens of an open card agree on. Each package below it is one screen, and none of
// them imports another.
//
// A [Screen] is a function from a [Subject] to its rows and its keys. It keeps no state: what the user chooses goes
// into the subject, by a [Revise], and package table looks after the cursor and the folds.
package screens

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// A Screen makes its sheet. It runs as a job, so it may be slow.
type Screen func(context.Context, Subject) Sheet

// A Sheet is what a screen shows of one subject.
type Sheet struct {
	table.Table
	Actions []action.Action
	// Summary replaces the header's usual one, and Next only the step at its end. Either may be nil.
	Summary view.Summary
	Next    text.Line
	Warning text.Line // a further line for the header, or nil
}

// A Tab is the title of a screen.
type Tab string

// The tabs.
const (
	Fields     Tab = "Fields"
	Bytes      Tab = "Bytes"
	Convert    Tab = "Convert"
	Findings   Tab = "Findings"
	Clients    Tab = "Clients"
	Signatures Tab = "Signatures"
	Compare    Tab = "Compare"
	Source     Tab = "Source"
)

// A Subject is everything that the screens know about an open card. Nothing that it points to ever changes,
// so a job can read it.
type Subject struct {
	Card       *analysis.Analysis
	Draft      *Draft                 // nil until the card has been fixed or saved
	Probe      *analysis.Probe        // nil until the agent has been probed, and while the card is edited
	Signatures *analysis.Verification // never nil
	Changes    []string               // the paths that the last reload or the fixes changed
	Older      *load.Result           // the card to compare with, or nil
	Extended   *load.Result           // the extended card that was fetched from this one, or nil
	Network    load.Network           // for fetching the user's keys

	Settings
}

// Settings are how the user, or the tour, has set the screens.
type Settings struct {
	OtherEncoding   bool             // Fields reads a JSON card as protobuf, or protobuf as JSON
	OnlyDifferences bool             // Fields hides the rows that are the same
	OtherWriter     bool             // Bytes encodes the card under the definition that it is not written for
	Conversion      *convert.Options // nil leaves the choice to Convert
	Veiled          [2]bool          // the tour hides what a side reads until the learner has guessed
}

// About returns the subject with another state of its card, to which no earlier probe applies. It is slow.
func (s Subject) About(source *load.Result) Subject {
	s.Card = analysis.New(source, s.Card.Pair)
	s.Signatures = analysis.Verify(source.Card, s.Signatures.Keys)
	s.Probe = nil
	return s
}

// Report returns the card's findings, with those of any probe.
func (s Subject) Report() *check.Report {
	if s.Probe != nil {
		return s.Probe.Report
	}
	return s.Card.Report()
}

// Trail returns how the card was found, with the further requests of any probe. It is nil for a local card.
func (s Subject) Trail() *model.Trail {
	if s.Probe != nil {
		return s.Probe.Trail
	}
	return s.Card.Trail
}
