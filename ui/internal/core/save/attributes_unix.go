//go:build unix

package save

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

func checkWritable(path string) error { return unix.Access(path, unix.W_OK) }

// obstacleToReplacing says why a copy could not take an existing file's place, or returns "".
func obstacleToReplacing(file state) string {
	links := file.info.Sys().(*syscall.Stat_t).Nlink
	switch {
	case links > 1:
		return fmt.Sprintf("The file has %d hard links", links)
	case !mayOwn(file.info):
		return "You cannot give a new file the owner and group that this file has"
	case checkWritable(filepath.Dir(file.path)) != nil:
		return "The file's folder is read-only"
	}
	return ""
}

// mayOwn reports whether this user may give a file the same owner and group.
func mayOwn(info fs.FileInfo) bool {
	stat := info.Sys().(*syscall.Stat_t)
	groups, _ := os.Getgroups() // without the list, only the primary group counts
	groups = append(groups, os.Getegid())
	user := os.Geteuid()
	return user == 0 || user == int(stat.Uid) && slices.Contains(groups, int(stat.Gid))
}

func losesSetID(info fs.FileInfo) bool { return info.Mode()&setID != 0 && !mayOwn(info) }

// copyAttributes gives a copy the owner, group, extended attributes and mode of the file that it will replace.
func copyAttributes(from state, to *os.File) error {
	stat := from.info.Sys().(*syscall.Stat_t)
	if err := to.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
		return err
	}
	if err := copyExtendedAttributes(from.path, to.Name()); err != nil {
		return err
	}
	return to.Chmod(from.info.Mode()) // last, since a change of owner clears the setuid and setgid bits
}

func othersMayRead(info fs.FileInfo) bool { return info.Mode()&0o044 != 0 }

// lockFor locks the folder itself, which leaves no file behind.
func lockFor(folder string) *flock.Flock { return flock.New(folder, flock.SetFlag(os.O_RDONLY)) }
