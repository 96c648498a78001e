package save

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// rewrite changes the content of the file itself, which keeps everything else about it. A failed write is undone
// from a backup. The backup is on the disk before the file is touched, so it also outlasts a crash.
func (p *Plan) rewrite(ctx context.Context, old state, data []byte) error {
	file, err := os.OpenFile(old.path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := createBackup(old.path)
	if err != nil {
		return err
	}
	keepBackup := false
	defer func() {
		backup.Close()
		if !keepBackup {
			os.Remove(backup.Name())
		}
	}()
	if err := fill(backup, file); err != nil {
		return err
	}
	if _, err := p.confirm(ctx); err != nil {
		return err
	}
	err = fill(file, bytes.NewReader(data))
	if err != nil && fill(file, backup) != nil {
		keepBackup = true
		return partialWrite{err, "the file may be damaged; its old content is in " + backup.Name()}
	}
	if mode := old.info.Mode(); mode&setID != 0 {
		_ = file.Chmod(mode) // writing clears these bits, and Prepare has said if they cannot be set again
	}
	return err
}

// setID is the bits of a mode that the system clears when a file is written or changes its owner.
const setID = fs.ModeSetuid | fs.ModeSetgid

// createBackup makes a private file beside the path, or else in the folder for temporary files.
func createBackup(path string) (*os.File, error) {
	const pattern = ".cardscope-backup-*"
	if backup, err := os.CreateTemp(filepath.Dir(path), pattern); err == nil {
		return backup, nil
	}
	return os.CreateTemp("", pattern)
}

// fill makes a file hold exactly the content. It truncates last, so that the space for undoing it stays allocated.
func fill(file *os.File, content io.ReadSeeker) error {
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	size, err := io.Copy(io.NewOffsetWriter(file, 0), content)
	if err != nil {
		return err
	}
	if err := file.Truncate(size); err != nil {
		return err
	}
	return file.Sync()
}
