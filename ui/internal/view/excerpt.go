package view

import (
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Excerpts holds the source line and the caret for each position.
type Excerpts map[model.Position][]text.Line

// ExcerptsFor makes the excerpts that [Findings] prints, to fit a width.
func ExcerptsFor(card *model.Card, findings []check.Finding, width int) Excerpts {
	const gutter = 12 // the line number, and an ellipsis at each end
	excerpts := Excerpts{}
	blanked := ""
	for _, group := range Groups(findings) {
		for _, f := range group[:min(len(group), mostRepeats)] {
			if !hasExcerpt(f) {
				continue
			}
			if blanked == "" { // secrets go before a line is cut, since half of one may not be recognised
				blanked = string(model.AllSecrets.Blank([]byte(card.Source().Content)))
			}
			left, right := window(blanked, card.Source().Offset(f.Position), width-gutter)
			line := model.SourceLine{Number: f.Position.Line, Text: left + right}
			excerpts[f.Position] = text.Excerpt([]model.SourceLine{line}, len(left))
		}
	}
	return excerpts
}

// hasExcerpt reports whether a finding is grave enough for an excerpt, and has a line in this card.
func hasExcerpt(f *check.Finding) bool {
	return f.Severity != check.Note && f.Position.Line > 0 && !f.Elsewhere
}

// window returns as much of the line before and after an offset as fits a width, with an ellipsis at each cut.
func window(content string, offset, width int) (left, right string) {
	lineStart := strings.LastIndexAny(content[:offset], "\r\n") + 1
	lineEnd := len(content)
	if length := strings.IndexAny(content[offset:], "\r\n"); length >= 0 {
		lineEnd = offset + length
	}
	start := offset
	end := offset
	// growRight takes characters after the offset until only some spare cells are left.
	growRight := func(spare int) {
		for end < lineEnd {
			r, size := utf8.DecodeRuneInString(content[end:])
			if width-cells(r) < spare {
				return
			}
			width -= cells(r)
			end += size
		}
	}
	growRight(width / 3)
	for start > lineStart {
		r, size := utf8.DecodeLastRuneInString(content[:start])
		if width < cells(r) {
			break
		}
		width -= cells(r)
		start -= size
	}
	growRight(0)
	left = content[start:offset]
	right = content[offset:end]
	if start > lineStart {
		left = "…" + left
	}
	if end < lineEnd {
		right += "…"
	}
	return left, right
}

// cells returns the most room that a character takes in an excerpt. A tab takes two cells, as its escape does.
func cells(r rune) int { return max(1, text.Plain(string(r)).Width()) }
