package screen

import (
	"path/filepath"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// FileStem returns the start of the name that is suggested for a file made from a card.
func FileStem(source *load.Result) string {
	switch {
	case source.File != "":
		return save.Stem(source)
	case source.Public != nil:
		return "extended-card"
	}
	return "agent-card"
}

// A Saving is a write that waits for the user's answers.
type Saving struct {
	Plan    *save.Plan
	Source  *load.Result // what the content was made from
	InPlace bool         // the user means to replace the source's own file, so that alone needs no question
	Write   Request
}

// Ask returns the write, behind the questions that it calls for. The default answer is always no.
func (s Saving) Ask() Request {
	plan := s.Plan
	name := filepath.Base(plan.Path)
	next := s.Write // each question goes in front of this, so the last one below is asked first
	switch {
	case len(plan.Caveats) > 0: // a menu has the room for them, which the footer has not
		caveats := text.Warn(strings.Join(plan.Caveats, " "))
		next = Choose{
			Title: "Replace " + name + "?",
			Entries: []Entry{
				{Line: text.Plain("No   "), Prose: text.Plain("Leave the file as it is."), Enter: Send(nil)},
				{Line: text.Plain("Yes  "), Prose: caveats, Enter: Send(next)},
			},
		}
	case plan.Exists && !plan.Changed && !s.InPlace:
		next = Confirm{Question: "replace " + name + "?", Then: Send(next)}
	}
	if plan.Changed {
		question := "the file has changed since it was read: replace it and lose that edit?"
		if !plan.Exists {
			question = "the file has been removed since it was read: write it anyway?"
		}
		next = Confirm{Question: question, Then: Send(next)}
	}
	if s.Source.Public != nil {
		next = Confirm{Question: "this is the extended card, which must not be published: save it?", Then: Send(next)}
	}
	return next
}
