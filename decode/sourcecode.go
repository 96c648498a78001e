package decode

import (
	"strings"
)

const (
	sourceCodeHint = "give the URL of the running server, or have the program print the card as JSON"
	pythonDictHint = "print the card as JSON with json.dumps, or give the URL of the running server"
)

// isSourceCode reports whether some line of a text that is no data file reads like a statement of a program.
func isSourceCode(content string) bool {
	if startsWithAny(content[skipSpace(content, 0):], "{", "[", "<", "```") {
		return false
	}
	for _, line := range filledLines(content) {
		if isStatement(strings.Trim(line, whitespace)) {
			return true
		}
	}
	return false
}

// isStatement reports whether a line assigns, calls or returns something before any quote or key in it.
func isStatement(line string) bool {
	if startsWithAny(line, "import ", "export ", "package ", "return ", "const ", "let ", "def ", "func ") {
		return true
	}
	at := strings.IndexAny(line, `=("'#/:`)
	if at <= 0 {
		return false
	}
	return line[at] == '=' || strings.HasPrefix(line[at:], ":=") || line[at] == '(' && isWordByte(line[at-1])
}

// isPythonDict reports whether a text starts as Python prints a dict, or a list of them.
func isPythonDict(content string) bool {
	rest, isObject := strings.CutPrefix(strings.TrimLeft(content, whitespace+"["), "{")
	return isObject && strings.HasPrefix(strings.TrimLeft(rest, whitespace), "'")
}

func sourceCodeError() error {
	return notACard("this looks like source code, which cardscope does not read", sourceCodeHint)
}
