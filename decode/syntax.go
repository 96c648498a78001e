package decode

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
)

// A brokenJSON is a text with a syntax error, which may be only a part of the input.
type brokenJSON struct {
	*model.Text
	linesAbove int  // in the input
	isEscaped  bool // its lines are not those of the input, so a hint names none
}

// line ends a hint with a preposition and the input's line at an offset, if there is such a line.
func (text brokenJSON) line(preposition string, offset int) string {
	if text.isEscaped {
		return ""
	}
	return preposition + " line " + strconv.Itoa(text.linesAbove+text.Position(offset).Line)
}

// explain words the error that [parser.document] gave for the bytes of this text.
func (text brokenJSON) explain(err error) error {
	if _, known := errors.AsType[*model.Error](err); known {
		return err
	}
	if end, trailing := errors.AsType[trailingError](err); trailing {
		err = text.diagnoseTrailing(int(end))
	} else {
		err = text.diagnose(err)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		failure.Position.Line += text.linesAbove
		for i := range failure.Excerpt {
			failure.Excerpt[i].Number += text.linesAbove
		}
	}
	return err
}

// diagnose names the cause of a syntax error in the terms of whoever saved the file.
func (text brokenJSON) diagnose(err error) error {
	content := text.Content
	start := skipSpace(content, 0)
	if start == len(content) {
		return &model.Error{
			Message:  "the input is empty",
			Hint:     "check that the download or the command before this one worked",
			Position: model.Position{Line: 1, Column: 1},
			Blame:    model.BlameInput,
		}
	}
	if message, hint := text.wrongStart(start); message != "" {
		return faultAt(text.Text, start, message, hint)
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return faultAt(text.Text, len(strings.TrimRight(content, whitespace)), "the JSON ends before it is complete",
			"the file was cut short, or a closing bracket or quote is missing")
	}
	at := min(int(syntax.ByteOffset), len(content)-1)
	// The library blames a trailing comma itself, and wrongToken recognises one by the bracket after it.
	next := skipSpace(content, at+1)
	if content[at] == ',' && startsWithAny(content[next:], "}", "]") {
		at = next
	}
	message, hint := text.wrongToken(at, syntax.Err.Error())
	return faultAt(text.Text, at, message, hint)
}

// diagnoseTrailing explains the text after a complete JSON value that ends at this offset.
func (text brokenJSON) diagnoseTrailing(end int) error {
	at := skipSpace(text.Content, end)
	rest := text.Content[at:]
	if message, hint := wrongAnywhere(rest); message != "" {
		return faultAt(text.Text, at, message, hint)
	}
	start := skipSpace(text.Content, 0)
	if message, hint := text.wrongStart(start); message != "" {
		return faultAt(text.Text, start, message, hint)
	}
	if strings.HasPrefix(rest, "{") {
		return faultAt(text.Text, at, "a second JSON value follows the first", "keep one card in a file")
	}
	return faultAt(text.Text, at, "there is more text after the JSON ends",
		"remove it, or look for a bracket that closes too early")
}

// wrongStart recognises files that are not JSON from their first character on.
// It returns a message and a hint, or "" if it recognises nothing.
func (text brokenJSON) wrongStart(start int) (message, hint string) {
	rest := text.Content[start:]
	if strings.ContainsAny(rest[:1], `{["`) {
		return "", ""
	}
	if message, hint := wrongAnywhere(rest); message != "" {
		return message, hint
	}
	firstLine := rest[:lineEnd(rest, 0)]
	brace := strings.Index(rest, "{")
	switch {
	case rest[0] == '<':
		return "this is an HTML page, not a card",
			"a login page, an error page or a web app answered in the card's place"
	case strings.Contains(rest, "\n```"), strings.Contains(rest, "\r```"):
		return "this is text with a Markdown code fence in it, not JSON", "keep only what is between the ``` lines"
	case brace > 0 && !strings.Contains(firstLine, ": "):
		return "there is text before the JSON", "remove everything before the {" + text.line(" on", start+brace)
	}
	return "this is not JSON: a card starts with {", ""
}

// wrongAnywhere recognises the mistakes that can stand before, inside or after the JSON.
func wrongAnywhere(rest string) (message, hint string) {
	switch {
	case startsWithAny(rest, "```", "~~~"):
		return "a Markdown code fence is not valid JSON", "remove the fence lines around the card"
	case startsWithAny(rest, "//", "/*", "#"):
		return "a comment is not valid JSON", "remove the comment"
	}
	return "", ""
}

// wrongToken explains the character at which the parser stopped. complaint is what the parser said.
func (text brokenJSON) wrongToken(at int, complaint string) (message, hint string) {
	rest := text.Content[at:]
	if message, hint := wrongAnywhere(rest); message != "" {
		return message, hint
	}
	before := strings.TrimRight(text.Content[:at], whitespace)
	character, size := utf8.DecodeRuneInString(rest)
	inString := strings.Contains(complaint, "in string")
	switch {
	case strings.HasSuffix(before, ",") && startsWithAny(rest, "}", "]"):
		return fmt.Sprintf("a trailing comma before %c is not valid JSON", character),
			"remove the comma" + text.line(" at the end of", len(before)-1)
	case character == utf8.RuneError && size == 1, character == 0:
		return fmt.Sprintf("byte 0x%02x is not UTF-8 text", rest[0]), "save the file as UTF-8"
	case inString && character < ' ':
		return "a string holds a raw line break or control character",
			`close the quote, or write it as an escape such as \n`
	case inString:
		return "a string holds an escape that JSON does not allow",
			`write a backslash as \\, and a surrogate only as half of a pair`
	case strings.ContainsRune("'‘’“”", character):
		return fmt.Sprintf("%c is not a JSON quote", character), `use straight double quotes: "`
	case character == '\u00a0' || character == '\u200b' || character == '\ufeff':
		return fmt.Sprintf("an invisible character, %U, is not valid JSON", character),
			"delete it, or type a plain space"
	case startsWithAny(rest, "True", "False", "None", "NaN", "Infinity", "undefined"):
		return "this word is not a JSON value", "JSON has true, false and null, in lower case"
	case strings.Contains(complaint, "expecting ','") && strings.ContainsRune(`"{[`, character):
		return "a comma is missing before this", "add one after the value" + text.line(" on", len(before)-1)
	}
	return "this is not valid JSON: " + complaint, ""
}
