// Package patch writes unified diffs that git apply and patch -p1 take.
//
// [FolderFor] finds the folder in which a diff will apply, [Folder.Name] names a file from there, and [Unified] writes
// the diff.
package patch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// A Folder is where a diff applies. Its path is absolute, and has no symbolic link.
type Folder struct {
	Path      string
	IsWorking bool // it is the working folder
}

// FolderFor returns the working folder if it holds all the files. Both tools refuse "..", so otherwise it returns
// the deepest folder that does. It passes over any name that is not a regular file's.
func FolderFor(files []string) (Folder, error) {
	working, err := resolve(".")
	if err != nil {
		return Folder{}, err
	}
	common := ""
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		file, err = resolve(file)
		if err != nil {
			return Folder{}, err
		}
		common = cmp.Or(common, filepath.Dir(file))
		for !holds(common, file) && common != filepath.Dir(common) {
			common = filepath.Dir(common)
		}
	}
	if common == "" || holds(working, common) {
		return Folder{Path: working, IsWorking: true}, nil
	}
	return Folder{Path: common}, nil
}

// Name returns what a diff calls a file in the folder. It follows symbolic links, since neither tool patches
// through one.
func (f Folder) Name(file string) (string, error) {
	file, err := resolve(file)
	if err != nil {
		return "", err
	}
	name, err := filepath.Rel(f.Path, file)
	return filepath.ToSlash(name), err
}

// holds reports whether a path lies in a folder or below it.
func holds(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// resolve returns an absolute path without symbolic links. [filepath.Abs] would not do, because it takes ".." from
// $PWD, which may itself go through a link.
func resolve(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	working, err := os.Getwd()
	if err != nil {
		return "", err
	}
	working, err = filepath.EvalSymlinks(working)
	return filepath.Join(working, path), err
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
