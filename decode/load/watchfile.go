package load

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// watchFile reloads the file when the system reports a change. It also looks at the file at each interval, because no
// event tells of a link swapped further up the path, a folder made anew, or a change on a network mount.
func (r *Result) watchFile(ctx context.Context, interval time.Duration, send func(*Result, error)) {
	const quiet = 60 * time.Millisecond // a save is often several events
	folders := newFolderWatch()
	defer folders.close()
	folders.aim(r.File)
	ticks := time.Tick(interval)
	seen := r.stamp
	var settled <-chan time.Time // nil unless a reload is due
	look := func() {
		if settled == nil && !stampOf(r.File).equal(seen) {
			settled = time.After(quiet)
		}
	}
	look() // it may have changed since it was read
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			look()
		case err := <-folders.errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				look()
			}
		case event := <-folders.events:
			if event.Op != fsnotify.Chmod && slices.Contains(folders.names, filepath.Base(event.Name)) {
				settled = time.After(quiet)
			}
		case <-settled:
			folders.aim(r.File)
			settled = nil
			seen = stampOf(r.File)
			send(r.Reload(ctx))
		}
	}
}

// A stamp tells one state of a file from another. That of a missing file is zero.
type stamp struct{ info fs.FileInfo }

func stampOf(path string) stamp {
	info, _ := os.Stat(path) // reading it will tell any failure
	return stamp{info}
}

func (s stamp) equal(other stamp) bool {
	a := s.info
	b := other.info
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// A folderWatch watches a file's folder and not the file, since editors replace the file.
// Where the system has no watch to give, it stays silent.
type folderWatch struct {
	watcher *fsnotify.Watcher
	events  <-chan fsnotify.Event
	errors  <-chan error
	names   []string // of the file, and of what it links to
}

func newFolderWatch() *folderWatch {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return &folderWatch{}
	}
	return &folderWatch{watcher: watcher, events: watcher.Events, errors: watcher.Errors}
}

// aim watches the folders of a file and of what it links to. It is called again after each change, because the link may
// then lead elsewhere.
func (w *folderWatch) aim(file string) {
	if w.watcher == nil {
		return
	}
	paths := []string{file}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		paths = append(paths, target)
	}
	for _, path := range paths {
		_ = w.watcher.Add(filepath.Dir(path)) // the interval covers a folder that cannot be watched
		if name := filepath.Base(path); !slices.Contains(w.names, name) {
			w.names = append(w.names, name)
		}
	}
}

func (w *folderWatch) close() {
	if w.watcher != nil {
		w.watcher.Close()
	}
}
