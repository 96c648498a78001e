package list

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"
)

// A store holds what has been loaded so far. Scans fill it and jobs read it, so it is safe for concurrent use.
type store struct {
	mutex    sync.Mutex
	records  map[string]*record // by the source's address
	held     map[string]Reading // readings to use in place of loading their sources
	unread   []*card            // a row for each folder that could not be searched
	progress progress
	version  int
	changed  chan struct{} // is closed and replaced at each change
}

// A record is the rows of one source. It never changes.
type record struct {
	cards   []*card // none, if the file is plainly something else
	began   time.Time
	file    fs.FileInfo // as it was read, or nil
	isLocal bool        // the source is a file, or was one
	partial bool        // more of the source's cards are still to be checked
}

// progress says how far the latest scan that the user waits for has come.
type progress struct {
	scan        int // counts the scans, so that one that was stopped cannot report
	loading     bool
	done, total int // sources or, if there is only one, its cards
}

// A snapshot is the store at one moment.
type snapshot struct {
	cards    []*card
	skipped  int
	progress progress
	version  int
}

func newStore() *store {
	return &store{changed: make(chan struct{}), records: map[string]*record{}, held: map[string]Reading{}}
}

// change makes a change under the lock, and signals it.
func (s *store) change(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
	s.signal()
}

// signal wakes whatever waits for a change. The caller holds the lock.
func (s *store) signal() {
	s.version++
	close(s.changed)
	s.changed = make(chan struct{})
}

// awaitChange waits until the store is past a version. It reports false if the context ends first.
func (s *store) awaitChange(ctx context.Context, seen int) bool {
	s.mutex.Lock()
	version := s.version
	changed := s.changed
	s.mutex.Unlock()
	if version > seen {
		return true
	}
	select {
	case <-changed:
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *store) record(address string) *record {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.records[address]
}

// put replaces a source's rows, unless the store has those of a later reading.
func (s *store) put(address string, next *record) {
	s.change(func() {
		last := s.records[address]
		if last == nil || !last.began.After(next.began) {
			s.records[address] = next
		}
	})
}

// keepOnly drops the rows of all other sources, and replaces the rows of the folders that could not be searched.
func (s *store) keepOnly(addresses map[string]bool, unread []*card) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	before := len(s.records)
	maps.DeleteFunc(s.records, func(address string, _ *record) bool { return !addresses[address] })
	same := func(a, b *card) bool { return a.words == b.words }
	if len(s.records) != before || !slices.EqualFunc(s.unread, unread, same) {
		s.unread = unread
		s.signal()
	}
}

// hold keeps a reading for the next time that its source is to be loaded.
func (s *store) hold(reading Reading) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.held[reading.source.Address] = reading
}

// take returns a source's held reading, and lets go of it.
func (s *store) take(address string) (reading Reading, found bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	reading, found = s.held[address]
	delete(s.held, address)
	return reading, found
}

// beginScan returns the number under which a new scan reports.
func (s *store) beginScan() (scan int) {
	s.change(func() {
		scan = s.progress.scan + 1
		s.progress = progress{scan: scan, loading: true}
	})
	return scan
}

// report changes the progress, if it is still that of the scan.
func (s *store) report(scan int, update func(*progress)) {
	s.change(func() {
		if s.progress.scan == scan {
			update(&s.progress)
		}
	})
}

func (s *store) snapshot() snapshot {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now := snapshot{cards: slices.Clone(s.unread), progress: s.progress, version: s.version}
	for _, source := range s.records {
		now.cards = append(now.cards, source.cards...)
		if len(source.cards) == 0 {
			now.skipped++
		}
	}
	return now
}
