package live

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// Hearing says whether the client's user got a proper answer. Of texts, only one with the word counts as content,
// so that "[object Object]" and the like do not. A task that asks for input needs no content.
func (r Reply) Hearing(word string) sdk.Hearing {
	isContent := func(part string) bool {
		isData := strings.HasPrefix(part, "data:") && part != dataPart(nil)
		return isData || part == filePart || strings.Contains(part, word)
	}
	var hasContent, hasTask, hasWrongRole bool
	var state string
	for _, event := range r.Events {
		hasContent = hasContent || slices.ContainsFunc(event.Parts, isContent)
		switch event.Kind {
		case "message":
			hasWrongRole = hasWrongRole || event.Role != "agent"
		case "task", "status":
			hasTask = true
			state = event.State
		case "artifact":
			hasTask = true
		}
	}
	switch {
	case r.Error != "":
		return sdk.Errs
	case r.Hangs, hasWrongRole:
		return sdk.Silent
	case state == "input-required", hasContent && (state == "completed" || !hasTask):
		return sdk.Hears
	}
	return sdk.Silent
}
