//go:build linux || darwin

package save_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
)

func stat(t *testing.T, path string) fs.FileInfo {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info
}

func TestAnEditIsNoticedThroughLinks(t *testing.T) {
	path := newCard(t)
	must(t, os.Symlink("card.json", path+".soft"))
	must(t, os.Link(path, path+".hard"))
	source := read(t, path+".soft")
	editUnseen(t, path)
	for _, name := range []string{path, path + ".soft", path + ".hard"} {
		if !prepare(t, name, source).Changed {
			t.Errorf("the edit was missed under the name %s", filepath.Base(name))
		}
	}
}

func TestALinkIsFollowedAsTheSystemFollowsIt(t *testing.T) {
	folder := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(folder, "releases", "7"), 0o700))
	must(t, os.Symlink("releases/7", filepath.Join(folder, "current")))
	link := filepath.Join(folder, "current", "card.json")
	must(t, os.Symlink("../shared.json", link))
	for _, content := range []string{original, converted} { // the target is missing at first
		must(t, prepare(t, link, nil).Write(t.Context(), []byte(content)))
		expect(t, filepath.Join(folder, "releases", "shared.json"), content)
	}
}

func TestAReplacedFileKeepsItsModeAndExtendedAttributes(t *testing.T) {
	path := newCard(t)
	must(t, os.Chown(path, -1, os.Getegid()))
	must(t, os.Chmod(path, 0o750|fs.ModeSetgid))
	if err := unix.Setxattr(path, "user.origin", []byte("harbour"), 0); err != nil {
		t.Skip("this file system has no extended attributes:", err)
	}
	before := stat(t, path)
	must(t, prepare(t, path, nil).Write(t.Context(), []byte(converted)))
	expect(t, path, converted)
	after := stat(t, path)
	if os.SameFile(before, after) {
		t.Error("the file was rewritten in place, although it could be replaced")
	}
	if after.Mode() != before.Mode() {
		t.Errorf("the mode %v became %v", before.Mode(), after.Mode())
	}
	value := make([]byte, len("harbour"))
	if _, err := unix.Getxattr(path, "user.origin", value); string(value) != "harbour" {
		t.Errorf("the attribute is %q (%v)", value, err)
	}
}

// asUser runs a function with the rights of an ordinary user, in a test that has root's.
func asUser(t *testing.T, run func()) {
	t.Helper()
	const user = 4321
	must(t, syscall.Setreuid(user, -1)) // access(2) goes by the real id
	must(t, syscall.Seteuid(user))
	defer func() {
		must(t, syscall.Seteuid(0))
		must(t, syscall.Setreuid(0, -1))
	}()
	run()
}

func TestAnOrdinaryUserKeepsWhatACopyWouldLose(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make the files of other users")
	}
	for _, c := range []struct {
		caveat     string
		owner      int
		folderMode fs.FileMode
	}{
		{"owner and group", 1234, 0o777},
		{"folder is read-only", 4321, 0o555},
	} {
		path := newCard(t)
		folder := filepath.Dir(path)
		must(t, os.Chmod(filepath.Dir(folder), 0o755))
		must(t, os.Chmod(folder, c.folderMode))
		must(t, os.Chown(path, c.owner, os.Getegid()))
		must(t, os.Chmod(path, 0o666))
		asUser(t, func() {
			plan := prepare(t, path, nil)
			if len(plan.Caveats) != 1 || !strings.Contains(plan.Caveats[0], c.caveat) {
				t.Errorf("the caveats are %q, want %q", plan.Caveats, c.caveat)
			}
			must(t, plan.Write(t.Context(), []byte(converted)))
		})
		expect(t, path, converted)
		if owner := stat(t, path).Sys().(*syscall.Stat_t).Uid; int(owner) != c.owner {
			t.Errorf("the owner %d became %d", c.owner, owner)
		}
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	path := newCard(t)
	must(t, os.Chmod(filepath.Dir(filepath.Dir(path)), 0o755))
	must(t, os.Chmod(filepath.Dir(path), 0o777))
	must(t, os.Chmod(path, 0o444))
	try := func() {
		if _, err := save.Prepare(path, nil); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("got %v", err)
		}
	}
	if os.Geteuid() == 0 {
		asUser(t, try)
	} else {
		try()
	}
}

func newPipe(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	return path
}

// moreThanAPipeHolds makes a writer wait for its reader.
var moreThanAPipeHolds = strings.Repeat("card", 1<<18)

func TestAPipeGetsEverything(t *testing.T) {
	path := newPipe(t)
	plan := prepare(t, path, nil)
	written := make(chan error, 1)
	go func() { written <- plan.Write(t.Context(), []byte(moreThanAPipeHolds)) }()
	expect(t, path, moreThanAPipeHolds)
	must(t, <-written)
}

func TestAPipeWaitsNoLongerThanTheContext(t *testing.T) {
	for _, hasIdleReader := range []bool{false, true} {
		path := newPipe(t)
		if hasIdleReader {
			reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
			must(t, err)
			t.Cleanup(func() { reader.Close() })
		}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		if err := prepare(t, path, nil).Write(ctx, []byte(moreThanAPipeHolds)); !errors.Is(err, context.Canceled) {
			t.Errorf("with an idle reader %t: got %v", hasIdleReader, err)
		}
	}
}
