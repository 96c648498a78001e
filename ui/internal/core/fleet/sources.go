// Package fleet works on many cards at once, for the list of cards and for the commands that take folders.
//
// [Expand] turns what the user named into sources. [Source.Load] gets the cards in one of them. A [Row] is the little
// that is kept of each card, so that thousands fit in memory.
package fleet

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
)

// A Source is a file, a URL or anything else that package load takes.
type Source struct {
	Address  string // it may hold credentials
	InFolder bool   // the user named only a folder above it
}

// Load returns the source's cards. Of a file in a folder, it leaves out whatever is something else.
func (s Source) Load(ctx context.Context, options load.Options) []load.Entry {
	return slices.DeleteFunc(load.Cards(ctx, s.Address, options), func(entry load.Entry) bool {
		failure, ok := errors.AsType[*model.Error](entry.Err)
		return ok && failure.Unrelated && s.InFolder
	})
}

// Expand replaces each folder by the files under it that may hold cards, in the order of their names.
// It leaves out what git ignores, and what matches one of the globs. The failures are folders that cannot be read,
// or that have no such file.
func Expand(given, excluded []string) (sources []Source, failures []error) {
	for _, address := range given {
		if !IsFolder(address) {
			sources = append(sources, Source{Address: address})
			continue
		}
		files, unread := filesUnder(address, excluded)
		sources = append(sources, files...)
		failures = append(failures, unread...)
		if len(files) == 0 {
			failures = append(failures, &model.Error{
				Source:  address,
				Message: "this folder holds no file that could be a card",
				Hint: "the files that are read end in " + strings.Join(cardExtensions, ", ") +
					", and are neither ignored by git nor excluded",
			})
		}
	}
	return sources, failures
}

// IsFolder reports whether an address is a folder.
func IsFolder(address string) bool {
	info, err := os.Stat(address)
	return err == nil && info.IsDir()
}

// filesUnder returns the files below a folder whose names say that they may hold cards.
func filesUnder(folder string, excluded []string) (files []Source, failures []error) {
	ignored := map[string]bool{}
	visit := func(relative string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, relative)
		isLeftOut := func() bool { return ignored[path] || matches(excluded, relative) || matches(excluded, path) }
		switch {
		case err != nil:
			failures = append(failures, &model.Error{Source: path, Message: err.Error()})
		case relative == ".":
			addIgnored(ignored, path)
		case entry.IsDir() && (skipsFolder(entry.Name()) || isLeftOut()):
			return fs.SkipDir
		case entry.IsDir():
			if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil { // It is a repository of its own.
				addIgnored(ignored, path)
			}
		case isFileOrLink(entry) && MayHoldCards(entry.Name()) && !isLeftOut():
			files = append(files, Source{Address: path, InFolder: true})
		}
		return nil
	}
	_ = fs.WalkDir(os.DirFS(folder), ".", visit) // visit collects the errors
	return files, failures
}

// isFileOrLink is false for a folder, and for a pipe or a device, which could block its reader.
func isFileOrLink(entry fs.DirEntry) bool { return entry.Type()&^fs.ModeSymlink == 0 }

// skipsFolder reports whether a folder of this name is left out of a search.
func skipsFolder(name string) bool {
	return name == "node_modules" || strings.HasPrefix(name, ".") && name != ".well-known"
}

var cardExtensions = []string{".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".binpb", ".txtpb", ".textproto"}

// MayHoldCards reports whether a file of this name is read when its folder is searched.
func MayHoldCards(name string) bool {
	return slices.Contains(cardExtensions, strings.ToLower(filepath.Ext(name)))
}
