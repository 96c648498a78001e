package save

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// errIrreplaceable means that the system would not let a copy take the file's place. The file is untouched.
var errIrreplaceable = errors.New("a copy cannot take the file's place")

// replace renames a finished copy over the file, so that every reader sees either the old content or the new.
func (p *Plan) replace(ctx context.Context, old state, data []byte) error {
	mode := fs.FileMode(0o666)
	if old.exists() || p.private {
		mode = 0o600 // nobody else may open the copy before it has the old file's permissions
	}
	name := filepath.Join(filepath.Dir(old.path), ".cardscope-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return refusal(old, err)
	}
	defer os.Remove(name)
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	if old.exists() && copyAttributes(old, file) != nil {
		return errIrreplaceable
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	if _, err := p.confirm(ctx); err != nil {
		return err
	}
	return refusal(old, os.Rename(name, old.path))
}

// refusal turns an error into errIrreplaceable if writing in place may still work.
// Renaming over a file that is mounted by itself, as containers do, gives EBUSY.
func refusal(old state, err error) error {
	if old.exists() && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EBUSY)) {
		return errIrreplaceable
	}
	return err
}
