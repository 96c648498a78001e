package text

import (
	"bytes"
	"regexp"
	"sync"
)

// logCommand matches what a CI service obeys anywhere in a line of its log, as in "##[error]" and "##vso[task".
var logCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`##([a-z]*\[)`) })

// SafeInLog returns a finished line of output with an escape in whatever a CI service would take for a command.
func SafeInLog(line []byte) []byte {
	if bytes.HasPrefix(bytes.TrimSpace(line), []byte("::")) { // GitHub obeys a line such as "::error::".
		line = bytes.Replace(line, []byte(":"), []byte(`\u003a`), 1)
	}
	return withoutLogCommands(line)
}

// withoutLogCommands uses an escape that JSON knows too, so a JSON text keeps its value.
func withoutLogCommands(data []byte) []byte {
	if !bytes.Contains(data, []byte("##")) {
		return data
	}
	return logCommand().ReplaceAll(data, []byte(`#\u0023$1`))
}
