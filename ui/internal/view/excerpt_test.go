package view

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

func TestTheCaretStandsUnderTheFinding(t *testing.T) {
	const width = 60
	padding := strings.Repeat(`"k": "値値", `, 200)
	for name, content := range map[string]string{
		"tabs and CRLF":   "{\r\n\t\t\"here\": 1\r\n}",
		"a line's start":  "{\r\n\"here\": 1\r\n}",
		"one long line":   "{" + padding + `"here": 1, ` + padding + "}",
		"a control":       "{\"a\": \"\u202e\", \"here\": 1}",
		"a secret is cut": `{"url": "https://me:` + strings.Repeat("hunter2", 20) + `@example.com", "here": 1}`,
	} {
		card := &model.Card{Text: model.NewText(content)}
		at := card.Position(strings.Index(content, `"here"`))
		lines := ExcerptsFor(card, []check.Finding{{Severity: check.Error, Position: at}}, width)[at]
		source, caret := lines[0].String(), lines[1].String()
		before, _, found := strings.Cut(source, `"here"`)
		if !found || ansi.StringWidth(before) != strings.Index(caret, "^") {
			t.Errorf("%s: the caret is off:\n%s\n%s", name, source, caret)
		}
		if lines[0].Width() > width || strings.Contains(source, "hunter2") || strings.Contains(source, "\u202e") {
			t.Errorf("%s: too wide, or not safe: %s", name, source)
		}
	}
}
