package fleet

import (
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// addIgnored adds the paths under a folder that git ignores. Outside a repository, or without git, there are none.
// If git ignores the folder itself, the user has asked for it all the same, and only that folder is added.
func addIgnored(ignored map[string]bool, folder string) {
	// A repository's settings can name a monitor, which is a program. The folder may be a stranger's.
	git := exec.Command("git", "-C", folder, "-c", "core.fsmonitor=false",
		"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	listed, _ := git.Output()
	for name := range strings.SplitSeq(string(listed), "\x00") {
		ignored[filepath.Join(folder, name)] = true
	}
}

// matches reports whether one of some globs matches a path. A glob without a slash matches a name at any depth.
func matches(globs []string, file string) bool {
	file = filepath.ToSlash(file)
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = path.Clean(filepath.ToSlash(glob))
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob, path.Base(file))
	})
}

// CheckGlobs returns an error for the first glob that cannot match anything because it is malformed.
func CheckGlobs(globs []string) error {
	for _, glob := range globs {
		if glob == "" || !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			const hint = "write it as fixtures, '*.test.json' or 'tests/**/cards'"
			return &model.Error{Message: "--exclude: " + phrase.Quote(glob) + " is not a glob", Hint: hint}
		}
	}
	return nil
}
