package decode

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// diagnoseYAML names the cause of a YAML error in the terms of whoever wrote the file.
func diagnoseYAML(source *model.Text, err error) error {
	content := source.Content
	failure, ok := errors.AsType[*yaml.LoadError](err)
	switch {
	case !ok:
		return notACard("this is not valid YAML", "")
	case strings.Contains(failure.Message, "max depth"):
		return model.TooDeep()
	case failure.Stage == yaml.ReaderStage:
		return unprintableInYAML(source)
	}
	offsetAt := func(mark yaml.Mark) int {
		cursor := newYAMLCursor(content)
		return cursor.seek(mark.Line, mark.Column)
	}
	at := offsetAt(failure.Mark)
	opened := offsetAt(failure.ContextMark)
	if space := misplacedNoBreakSpace(content[:lineEnd(content, at)]); space >= 0 {
		return noBreakSpaceError(source, space)
	}
	says := func(words string) bool { return strings.Contains(failure.Message+" "+failure.ContextMsg, words) }
	switch {
	case strings.HasPrefix(content[at:], "\t") || says("tab character"):
		return faultAt(source, at, "YAML does not allow a tab as indentation", "indent with spaces")
	case says("escape") || says("hexdecimal"): // the library spells it so
		return faultAt(source, at, "a string holds an escape that YAML does not allow",
			`write a backslash as \\, or use single quotes`)
	case says("quoted scalar"):
		return faultAt(source, opened, "this quote is never closed", "add the closing quote")
	case says("mapping values are not allowed"):
		return faultAt(source, at, "YAML does not allow a colon here",
			`put a value that holds ": " in quotes, or line this key up with the one above it`)
	case says("expected ':'"):
		return faultAt(source, opened, "this line has no key", `write "key: value", with a space after the colon`)
	case says("expected ','"):
		return faultAt(source, at, "a comma or a closing bracket is missing before this",
			fmt.Sprintf("check the bracket that opens on line %d", source.Position(opened).Line))
	case says("unknown anchor"):
		return faultAt(source, at, "no anchor above has the name of this alias",
			"define it first with &, or put a value that starts with * in quotes")
	case says("cannot start any token") || says("scanning an alias") || says("scanning an anchor"):
		return faultAt(source, at, "a YAML value cannot start like this", "put the value in quotes")
	case says("expected key") || says("expected '-'") || says("document start"):
		return faultAt(source, at, "this does not fit into the YAML above it",
			"check its indentation, and the quotes around the value before it")
	}
	return faultAt(source, at, "this is not valid YAML: "+phrase.Shorten(failure.Message, 120), "")
}

// noBreakSpace comes with text that was copied from a web page. YAML takes it for a letter.
const noBreakSpace = "\u00a0"

// misplacedNoBreakSpace returns the offset of the first one that indents a line or follows a key, or -1.
func misplacedNoBreakSpace(content string) int {
	for start, line := range filledLines(content) {
		before, _, found := strings.Cut(line, noBreakSpace)
		word := strings.TrimLeft(before, " -")
		if found && (word == "" || strings.HasSuffix(word, ":") && !strings.Contains(word, " ")) {
			return start + len(before)
		}
	}
	return -1
}

func noBreakSpaceError(source *model.Text, at int) error {
	return faultAt(source, at, "an invisible character, U+00A0, is not a space in YAML", "type a plain space")
}

// unprintableInYAML finds the character that the library refused to read, since its error has no place.
func unprintableInYAML(source *model.Text) error {
	content := source.Content
	for at, r := range content {
		if _, size := utf8.DecodeRuneInString(content[at:]); r == utf8.RuneError && size == 1 || r == 0 {
			message := fmt.Sprintf("byte 0x%02x is not UTF-8 text", content[at])
			return faultAt(source, at, message, "save the file as UTF-8")
		}
		if unicode.IsControl(r) && !strings.ContainsRune(whitespace+"\u0085", r) || r == 0xfffe || r == 0xffff {
			return faultAt(source, at, fmt.Sprintf("YAML does not allow the character %U", r),
				"delete it, or write it as an escape in double quotes")
		}
	}
	return notACard("the input holds a character that YAML does not allow", "save the file as UTF-8")
}

// isTemplate reports whether a text has a template action where YAML expects a line or a value.
func isTemplate(content string) bool { return templateAction(content) >= 0 }

// templateAction returns the offset of the first such action, or -1.
func templateAction(content string) int {
	for start, line := range filledLines(content) {
		at := strings.Index(line, "{{")
		if at < 0 {
			at = strings.Index(line, "{%")
		}
		if at < 0 {
			continue
		}
		before := strings.TrimRight(line[:at], " \t")
		if before == "" || strings.HasSuffix(before, ":") || strings.TrimSpace(before) == "-" {
			return start + at
		}
	}
	return -1
}

func templateError(source *model.Text) error {
	const message = "this is a template, which is not YAML until it is filled in"
	const hint = "render it first, for example with: helm template CHART | cardscope check -"
	return faultAt(source, templateAction(source.Content), message, hint)
}
