// Package save writes a file so that it is either whole or as it was.
package save

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/a2a-cardscope/cardscope/model"
)

// ForProtobuf reports whether a file's name asks for protobuf.
func ForProtobuf(path string) bool { return filepath.Ext(path) == ".binpb" }

// File replaces or creates a file. An existing one keeps its mode, and a symbolic link stays a link.
func File(path string, data []byte) error {
	err := write(path, data)
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil { // the rest names the temporary file
		err = cause
	}
	return &model.Error{Source: path, Message: "cannot write it: " + err.Error(), Hint: "nothing was changed"}
}

func write(path string, data []byte) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if target, err := os.Readlink(path); err == nil { // a link to a file that is yet to be made
			if !filepath.IsAbs(target) {
				target = filepath.Join(filepath.Dir(path), target)
			}
			return write(target, data)
		}
		return replace(path, data, nil)
	case err != nil:
		return err
	case !info.Mode().IsRegular(): // a pipe or a device cannot be replaced
		return os.WriteFile(path, data, 0)
	}
	// Renaming needs only the folder's permission, and would override a read-only file.
	existing, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	existing.Close()
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, data, info)
}

func replace(path string, data []byte, existing fs.FileInfo) error {
	defer holdInterrupts()()
	name := filepath.Join(filepath.Dir(path), ".cardscope-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	defer file.Close()
	if existing != nil {
		if err := file.Chmod(existing.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(name, path)
}

// holdInterrupts delays an interrupt until release, since it would leave the temporary file behind.
func holdInterrupts() (release func()) {
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM)
	return func() {
		signal.Stop(held)
		if self, err := os.FindProcess(os.Getpid()); err == nil && len(held) > 0 {
			_ = self.Signal(<-held) // where that cannot be done, the work is finished anyway
		}
	}
}
