package screens

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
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

// ConfirmWrite puts one question before a write that risks anything. The source is what the content was made from.
// InPlace says that the user means to replace the source's own file, so that this alone needs no question.
func ConfirmWrite(plan *save.Plan, source *load.Result, inPlace bool, write action.Request) action.Request {
	risks := slices.Clone(plan.Caveats)
	switch {
	case plan.Changed && plan.Exists:
		risks = append(risks, "The file has changed since it was read, and that edit will be lost.")
	case plan.Changed:
		risks = append(risks, "The file has been removed since it was read.")
	case plan.Exists && !inPlace:
		risks = append(risks, "The file exists, and will be replaced.")
	}
	if source.Public != nil {
		risks = append(risks, "This is the extended card, which must not be published.")
	}
	return ConfirmRisks("Write "+filepath.Base(plan.Path)+"?", risks, write)
}

// ConfirmRisks goes on at once if there are no risks, and otherwise only after a yes.
func ConfirmRisks(question string, risks []string, then action.Request) action.Request {
	if len(risks) == 0 {
		return then
	}
	return action.Confirm(question, then, text.Warn(strings.Join(risks, " ")))
}
