// Package view words what is known about a card, for the screens and the commands alike.
//
// Start with verdict.go, which has the title and the one sentence that says who can use a card. who.go names clients
// as a person would. findings.go, clients.go, differences.go and conversion.go each draw one subject, and the packages
// below this one draw the fields, the bytes, diffs, signatures and explanations.
package view

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// Each mark has one meaning, and one tone, everywhere.
var (
	Works       = text.Good("✓")
	Degraded    = text.Warn("!")
	Fails       = text.Bad("✗")
	Unconfirmed = text.Accent("?")
	NotTried    = text.Muted("·")
	Changed     = text.Good("●")
)

var severityTones = map[check.Severity]theme.Tone{
	check.Error:   theme.Bad,
	check.Warning: theme.Warn,
	check.Note:    theme.Muted,
}

// Mark returns a severity's one character.
func Mark(severity check.Severity) text.Line {
	marks := [...]string{check.Note: "i", check.Warning: "!", check.Error: "✗"}
	return text.In(severityTones[severity], marks[severity])
}

// Marked returns a mark with the words that follow it.
func Marked(mark text.Line, words string) text.Line { return text.Join(mark, text.Plain(" "+words)) }

// Tally returns "1 error, 2 warnings, 0 notes".
func Tally(count func(check.Severity) int) text.Line {
	var parts []text.Line
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		tone := theme.Muted
		if count(severity) > 0 {
			tone = severityTones[severity]
		}
		parts = append(parts, text.In(tone, phrase.Count(count(severity), severity.String())))
	}
	return text.JoinWith(text.Muted(", "), parts...)
}

// changeMarks holds the mark that stands before a field number for each kind of change that a reader must notice.
var changeMarks = map[schema.ChangeKind]struct {
	mark string
	tone theme.Tone
}{
	schema.Reused:  {"≠", theme.Reused},
	schema.Renamed: {"~", theme.Warn},
	schema.Moved:   {"→", theme.Warn},
	schema.Removed: {"-", theme.Warn},
	schema.Added:   {"+", theme.Good},
}

// Number returns a field number with the mark of its change.
func Number(kind schema.ChangeKind, number int) text.Line {
	style, marked := changeMarks[kind]
	if !marked {
		return text.Muted(fmt.Sprintf("%3d", number))
	}
	return text.In(style.tone, fmt.Sprintf("%s%2d", style.mark, number))
}

// ChangeMark returns the mark of a kind of change, without a number.
func ChangeMark(kind schema.ChangeKind) text.Line {
	return text.In(changeMarks[kind].tone, changeMarks[kind].mark)
}

// Notice returns a notice with the mark of a warning or of a note.
func Notice(notice analysis.Notice) text.Line {
	if notice.IsWarning {
		return text.Warn("! " + notice.Text)
	}
	return text.Muted("i " + notice.Text)
}

// Sentence gives a clause a capital letter and a full stop. A clause that starts with a name keeps its spelling.
func Sentence(clause string) string {
	first, _, _ := strings.Cut(clause, " ")
	isName := first == "cardscope" || schema.Gen03.Definition().Card.ByKey(first) != nil
	if first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" && !isName {
		clause = strings.ToUpper(clause[:1]) + clause[1:]
	}
	return strings.TrimSuffix(clause, ".") + "."
}
