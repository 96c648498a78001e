package screen

import (
	"os"
	"strings"
)

// AskPath asks for a path or a URL. There is no shell behind the prompt, so it expands "~/" itself.
func AskPath(label, initial string, then func(path string) Request) Request {
	expand := func(answer string) Request { return then(ExpandHome(answer)) }
	return Ask{Label: label, Initial: initial, Then: expand}
}

// ExpandHome replaces a leading "~/".
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}
