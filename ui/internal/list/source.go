package list

import (
	"context"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
)

// A Reading is what one source gave at one time.
type Reading struct {
	Entries []load.Entry

	source fleet.Source
	began  time.Time
	file   fs.FileInfo // the source's file just before it was read, or nil
}

// Read loads the cards of a source.
func Read(ctx context.Context, source fleet.Source, options load.Options) Reading {
	reading := Reading{source: source, began: time.Now(), file: fileOf(source.Address)}
	reading.Entries = source.Load(ctx, options)
	return reading
}

// fromFile reports whether the source is a file that can be read again at no cost to anyone.
func (r Reading) fromFile() bool { return r.file != nil && r.file.Mode().IsRegular() }

// readsOnlyOnce reports whether an address is standard input or a pipe, which a second reading would find empty.
func readsOnlyOnce(address string) bool {
	file := fileOf(address)
	return fleet.IsStdin(address) || file != nil && !file.Mode().IsRegular()
}

// fileOf returns the state of the file that an address names, with or without a pointer. It is nil if there is none.
func fileOf(address string) fs.FileInfo {
	if fleet.IsStdin(address) {
		return nil
	}
	info, err := os.Stat(address) // loading it tells any failure
	if path, _, hasPointer := strings.Cut(address, "#/"); err != nil && hasPointer {
		return fileOf(path)
	}
	return info
}

func sameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
