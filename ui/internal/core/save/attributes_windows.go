package save

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"golang.org/x/sys/windows"
)

func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// obstacleToReplacing says why a copy could not take an existing file's place, or returns "".
func obstacleToReplacing(file state) string {
	opened, err := os.Open(file.path)
	if err != nil {
		return "" // the write will tell the failure
	}
	defer opened.Close()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(opened.Fd()), &info) == nil && info.NumberOfLinks > 1 {
		return fmt.Sprintf("The file has %d hard links", info.NumberOfLinks)
	}
	return ""
}

func losesSetID(fs.FileInfo) bool { return false }

// copyAttributes accepts a copy that has inherited the same owner, group and access control list as the file has.
// Any other file is rewritten in place.
func copyAttributes(from state, to *os.File) error {
	const parts = windows.OWNER_SECURITY_INFORMATION |
		windows.GROUP_SECURITY_INFORMATION |
		windows.DACL_SECURITY_INFORMATION
	want, err := windows.GetNamedSecurityInfo(from.path, windows.SE_FILE_OBJECT, parts)
	if err != nil {
		return err
	}
	got, err := windows.GetNamedSecurityInfo(to.Name(), windows.SE_FILE_OBJECT, parts)
	if err != nil {
		return err
	}
	if want == nil || got == nil || want.String() != got.String() {
		return errIrreplaceable
	}
	return nil
}

// othersMayRead is false on Windows, where a mode does not say who may read a file.
func othersMayRead(fs.FileInfo) bool { return false }

// lockFor uses one file for all of a user's folders, since Windows cannot lock a folder.
func lockFor(string) *flock.Flock { return flock.New(filepath.Join(os.TempDir(), "cardscope.lock")) }
