package screen

import (
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// A Tab is the title of one of an open card's screens.
type Tab string

// The tabs.
const (
	Clients    Tab = "Clients"
	Fields     Tab = "Fields"
	Bytes      Tab = "Bytes"
	Convert    Tab = "Convert"
	Findings   Tab = "Findings"
	Deployment Tab = "Deployment"
	Signatures Tab = "Signatures"
	Comparison Tab = "Compare"
)

// A CardScreen is a screen that shows one side of an open card.
type CardScreen interface {
	Screen
	// Show returns the job that brings the screen up to date with a subject and moves it to a target.
	// The screen is not drawn before its first such job has finished.
	Show(Subject, Target) Job
}

// A Subject is everything that the screens of an open card know about it. Nothing that it points to ever
// changes, so a job can read it, and a screen can compare pointers to see what is new.
type Subject struct {
	Card       *analysis.Analysis
	Draft      *Draft                 // nil until the card has been fixed or saved
	Stage      *analysis.Stage        // the conversion step that the user is on, or nil
	Probe      *analysis.Probe        // nil until the agent has been probed, and while the card is edited
	Signatures *analysis.Verification // never nil
	Changes    *[]string              // what the last reload or the fixes changed, or nil
	Older      *load.Result           // the card to compare with, or nil
	Extended   *load.Result           // the extended card that was fetched from this one, or nil
	Veiled     [2]bool                // the tour hides what a side reads until the learner has guessed
}

// Staged returns the card as it stands at the user's conversion step. The first call for a step is slow.
func (s Subject) Staged() *analysis.Analysis {
	if s.Stage == nil {
		return s.Card
	}
	return s.Stage.Card()
}

// Report returns the findings on the card before any conversion step, with those of any probe.
func (s Subject) Report() *check.Report {
	if s.Probe != nil {
		return s.Probe.Report
	}
	return s.Card.Report()
}

// Paths returns each client's requests, or nil before a probe.
func (s Subject) Paths() []sdk.Result {
	if s.Probe == nil {
		return nil
	}
	return s.Probe.Report.SDKs
}

// Trail returns how the card was found, with the further requests of any probe. It is nil for a local card.
func (s Subject) Trail() *model.Trail {
	if s.Probe != nil {
		return s.Probe.Trail
	}
	return s.Card.Trail
}

// A Target says where a screen should put its cursor. The zero Target leaves the cursor where it is.
type Target struct {
	Path   string       // a JSON Pointer
	Step   string       // the name of a conversion step, [ResultStep] or a [RecipeStep]
	Layout model.Layout // the target of that conversion; "" stands for the card's repair
	From   Focus        // what was under the cursor on the screen that the user comes from
	Pose   *Pose
}

// ResultStep stands for Convert's last page in a [Target].
const ResultStep = "result"

// RecipeStep stands for the page of a server's recipe, such as "js", in a [Target].
func RecipeStep(name string) string { return "recipe-" + name }

// A Pose is how the tour wants Fields to look. Nothing but the way to the target is unfolded.
type Pose struct{ Protobuf, OnlyDifferences bool }
