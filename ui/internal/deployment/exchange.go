package deployment

import (
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// status returns the HTTP status of a reply, or dashes if none came.
func status(e *model.Exchange) string {
	if e.Status == 0 {
		return noStatus
	}
	return strconv.Itoa(e.Status)
}

// exchangeLines shows a request's purpose, the request, its reply, and how to repeat it.
func exchangeLines(e *model.Exchange) []text.Line {
	title := text.Join(text.Strong(e.Purpose), text.Muted(" · "+took(e.Elapsed)))
	return slices.Concat(
		[]text.Line{title},
		labelled("request", e.Request),
		labelled("reply", e.Reply),
		labelled("repeat", e.Command),
	)
}

// labelled returns a value beside its label, or nothing for an empty value.
func labelled(label, value string) []text.Line {
	if value == "" {
		return nil
	}
	return []text.Line{text.Join(text.Muted("  "+label).Pad(12), text.Plain(value))}
}
