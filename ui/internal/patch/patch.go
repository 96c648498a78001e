// Package patch writes unified diffs that git apply and patch -p1 take.
package patch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// Name returns what a diff calls a file: its path from the working folder, with symbolic links followed, since
// neither tool patches through one. Both tools also refuse "..", so a file outside that folder is named from the
// root, and is not local.
func Name(file string) (name string, isLocal bool, err error) {
	here, err := os.Getwd()
	if err != nil {
		return "", false, err
	}
	if here, err = filepath.EvalSymlinks(here); err != nil {
		return "", false, err
	}
	if file, err = filepath.EvalSymlinks(file); err != nil {
		return "", false, err
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(here, file)
	}
	if relative, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative), true, nil
	}
	return strings.TrimPrefix(filepath.ToSlash(file[len(filepath.VolumeName(file)):]), "/"), false, nil
}

// Unified returns the diff between two contents of a file, in the file's own bytes.
// It has no "diff --git" line, which would make git take the name from the top of the repository.
func Unified(name string, before, after []byte) []byte {
	return []byte(udiff.Unified(label("a/"+name), label("b/"+name), string(before), string(after)))
}

// label writes a name as git does: in C's quotes if it has unusual bytes, and ended by a tab if it has a space.
func label(name string) string {
	var escaped strings.Builder
	for _, b := range []byte(name) {
		switch {
		case b == '"' || b == '\\':
			escaped.Write([]byte{'\\', b})
		case b < ' ' || b > '~':
			fmt.Fprintf(&escaped, `\%03o`, b)
		default:
			escaped.WriteByte(b)
		}
	}
	switch {
	case escaped.String() != name || strings.HasSuffix(name, " "):
		return `"` + escaped.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}

var tones = map[byte]theme.Tone{'-': theme.Bad, '+': theme.Good, '@': theme.Accent, '\\': theme.Muted}

// Preview returns the diff between two texts for a terminal: coloured, masked, and with controls made visible.
func Preview(name, before, after string) (lines []text.Line) {
	for line := range strings.Lines(udiff.Unified("a", "b", before, after)) {
		shown := strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		lines = append(lines, text.In(tones[line[0]], shown))
	}
	if len(lines) > 0 {
		lines[0] = text.Strong("--- a/" + name)
		lines[1] = text.Strong("+++ b/" + name)
	}
	return lines
}
