package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

const doubt = "Other programs print this too. What follows holds only if the error came from A2A."

// Error explains the errors in a pasted text, and returns nil if it holds none that is known. The lines are not
// wrapped, and repeat nothing of the text. The words of an error come first, then its status, and then its code.
func Error(pasted string) []text.Line {
	known := sdk.Recognize(pasted)
	codes := codesIn(pasted)
	mistakes := traps(pasted)
	clue := sdk.Wrapping
	if known != nil {
		clue = known[0].Clue
	}
	switch {
	case clue >= sdk.Plain:
		codes = nil
	case clue > sdk.Wrapping || mistakes != nil:
		codes = slices.DeleteFunc(codes, func(c errorCode) bool { return c.code == internalError })
	}
	if clue == sdk.Wrapping && (len(codes) > 0 || mistakes != nil) {
		known = nil
	}
	lines := paragraphs(knownErrors(known), codeErrors(codes, pasted))
	return paragraphs(paragraphs(lines, mistakes), nextSteps(known))
}

// knownErrors explains the best few of the errors in a text.
func knownErrors(known sdk.KnownErrors) (lines []text.Line) {
	const most = 3
	for _, e := range known[:min(len(known), most)] {
		block := []text.Line{text.Strong(e.Message)}
		if e.Clients != nil {
			block = append(block, labelled("Printed by", view.ClientNames(sdk.Names(e.Clients))))
		}
		if e.Doubtful {
			block = append(block, text.Warn(doubt))
		}
		isCertain := e.OfCard && len(known) == 1 && !e.Doubtful
		for i, cause := range e.Causes {
			label := "Possible cause"
			if isCertain {
				label = "Cause"
			} else if len(e.Causes) > 1 {
				label = fmt.Sprintf("Possible cause %d", i+1)
			}
			block = append(block, nil, labelled(label, cause.Why), labelled("What to do", cause.Fix))
		}
		lines = paragraphs(lines, block)
	}
	return lines
}

// nextSteps gives the command that tells the causes of the likeliest error apart.
func nextSteps(known sdk.KnownErrors) []text.Line {
	if known == nil || known[0].Next == "" {
		return nil
	}
	return []text.Line{labelled("Next", known[0].Next)}
}

// codeErrors explains JSON-RPC errors, and any method in a text that the server did not know.
func codeErrors(codes []errorCode, pasted string) (lines []text.Line) {
	for _, c := range codes {
		block := c.lines()
		if !sdk.NewPaste(pasted).PointsToA2A() {
			block = slices.Insert(block, 1, text.Warn(doubt))
		}
		for _, m := range methods {
			if c.code == methodNotFound && (strings.Contains(pasted, m.old) || strings.Contains(pasted, m.current)) {
				block = append(block, text.Plain(m.sentence()))
			}
		}
		lines = paragraphs(lines, block)
	}
	return lines
}
