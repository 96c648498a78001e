package save

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A state is what a path leads to at one moment.
type state struct {
	path   string            // with symbolic links followed, unless it is a stream
	info   fs.FileInfo       // nil if nothing is there
	digest [sha256.Size]byte // zero unless it is a regular file
}

func (s state) exists() bool { return s.info != nil }

// isStream reports whether the path is a pipe or a device, which can be written to but not replaced.
func (s state) isStream() bool { return s.exists() && !s.info.Mode().IsRegular() }

// isNamedBy reports whether another path leads to the same file, or to the same place if the file has gone.
func (s state) isNamedBy(other string) bool {
	if s.exists() {
		return SameFile(s.path, other)
	}
	other, err := followLinks(other)
	if err != nil {
		return false
	}
	return filepath.Base(s.path) == filepath.Base(other) && SameFile(filepath.Dir(s.path), filepath.Dir(other))
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, _ := os.Stat(a) // a missing file is the same as no other
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// look returns a path's present state. A path that leads to nothing is no error, and a folder is one.
func look(path string) (state, error) {
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return state{}, err
	}
	found := state{path: path, info: info}
	if found.exists() && info.IsDir() {
		return state{}, syscall.EISDIR
	}
	if found.isStream() {
		return found, nil
	}
	found.path, err = followLinks(path)
	if err != nil || !found.exists() {
		return found, err
	}
	found.digest, err = digestOf(found.path)
	return found, err
}

// followLinks is filepath.EvalSymlinks for a path whose file may be yet to be made.
func followLinks(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil { // it is not a link
			return path, nil
		}
		path = target
		if !filepath.IsAbs(target) {
			// filepath.Join would cancel ".." against a folder that may itself be a link.
			path = folder + string(filepath.Separator) + target
		}
	}
	return "", syscall.ELOOP
}

func digestOf(path string) (digest [sha256.Size]byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return digest, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return [sha256.Size]byte(hash.Sum(nil)), err
}

// makePrivate takes every right to a file from all but its owner, and returns its new state.
func makePrivate(file state) (state, error) {
	if err := os.Chmod(file.path, file.info.Mode()&^0o077); err != nil {
		return file, err
	}
	return look(file.path)
}
