package screen

import (
	"os"
	"strings"
)

// AskPath asks for a path or a URL. There is no shell behind the prompt, so it expands "~/" itself.
func AskPath(label, initial string, then func(path string) Request) Request {
	return Ask{Label: label, Initial: initial, Then: func(answer string) Request { return then(ExpandHome(answer)) }}
}

// ExpandHome replaces a leading "~/".
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}
