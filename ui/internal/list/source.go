package list

import (
	"context"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/model"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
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

// sameState reports whether a file seems unchanged between two looks at it.
func sameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// read gets a source's cards in the way that suits it. A reading that the store holds is used up first.
func (s *scanner) read(ctx context.Context, source fleet.Source, wasLocal bool) Reading {
	if readsOnlyOnce(source.Address) {
		return s.readOnce(ctx, source)
	}
	if reading, found := s.store.take(source.Address); found {
		return reading
	}
	if wasLocal {
		return s.readAgain(ctx, source)
	}
	return Read(ctx, source, s.optionsFor(source))
}

// readOnce reads standard input or a pipe to its end even if the scan is stopped, and holds on to what it gave.
func (s *scanner) readOnce(ctx context.Context, source fleet.Source) Reading {
	s.readingOnce.Lock()
	defer s.readingOnce.Unlock()
	reading, found := s.store.take(source.Address)
	if !found {
		reading = Read(context.WithoutCancel(ctx), source, s.Load)
	}
	s.store.hold(reading)
	return reading
}

// readAgain reads a source that is known to be a file. If it has gone, its name is not taken for a host's.
func (s *scanner) readAgain(ctx context.Context, source fleet.Source) Reading {
	if fileOf(source.Address) == nil {
		gone := load.Entry{Source: source.Address, Name: source.Address, Err: errGone(source.Address)}
		return Reading{Entries: []load.Entry{gone}, source: source, began: time.Now()}
	}
	return Read(ctx, source, s.Load)
}

func errGone(path string) error {
	return &model.Error{Source: path, Message: "no such file", Hint: "it was removed, or it is a link to nothing"}
}

// optionsFor gives the credentials to one host only, or to the practice deployments.
func (s *scanner) optionsFor(source fleet.Source) load.Options {
	options := s.Load
	if !load.IsPractice(source.Address) && load.Host(source.Address) != s.Trusted {
		options.Network = options.Network.WithoutCredentials()
		options.OAuth = load.OAuthClient{}
	}
	return options
}

// open returns a row's card as it is now.
func (s *scanner) open(ctx context.Context, row *card) (*load.Result, error) {
	switch {
	case row.kept != nil:
		return row.kept, nil
	case fileOf(row.source.Address) == nil:
		return nil, errGone(row.source.Address)
	}
	return load.Card(ctx, row.address, s.Load)
}
