// Package list is the screen of many cards: a table that can be sorted, filtered and grouped, and fixed as a whole.
//
// A scanner (scan.go) loads the sources into a store (store.go), and keeps only a summary of each card (card.go).
// Jobs arrange the store into a table (table.go) that never changes, and the screen draws the visible rows of the
// latest table. So no key does work that grows with the number of cards.
package list

import (
	"context"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// Options say what a list shows.
type Options struct {
	Sources []string // folders too
	Load    load.Options
	Trusted string // the one host that gets the credentials in Load
	Watch   bool
}

// A Screen is a list of cards.
type Screen struct {
	scanner  *scanner
	title    string
	settings *settings
	table    *table
	cursor   screen.Cursor
	// chosen is set once the user has picked a row. The cursor then follows that row, and before it stays at the top.
	chosen bool
	opened fleet.Source // the source of the card that was opened last

	scan     int                // the number of the latest scan
	stopScan context.CancelFunc // nil unless a scan is being followed
	stopped  bool               // the user stopped the latest scan before its end
}

// New returns an empty list. It does not load the sources of the readings a second time.
func New(options Options, readings ...Reading) *Screen {
	s := &Screen{
		scanner:  newScanner(options),
		title:    titleFor(options.Sources),
		settings: &settings{order: orders[0], grouping: groupings[0]},
	}
	s.table = arrange(snapshot{}, s.settings)
	for _, reading := range readings {
		s.scanner.store.hold(reading)
	}
	return s
}

// Load returns the work of loading what is missing or has changed. Keys go on working meanwhile.
func (s *Screen) Load() screen.Request { return s.startScan(time.Time{}) }

func (s *Screen) reload() screen.Request { return s.startScan(time.Now()) }

// startScan runs a scan as one background job, and shows its rows through a series of others.
func (s *Screen) startScan(notBefore time.Time) screen.Request {
	s.endScan()
	ctx, stop := context.WithCancel(context.Background())
	scan := s.scanner.store.beginScan()
	s.scan = scan
	s.stopScan = stop
	s.stopped = false
	run := func(job context.Context) screen.Finish {
		unlink := context.AfterFunc(job, stop) // closing the list cancels the job, which must stop the scan
		defer unlink()
		s.scanner.run(ctx, scan, notBefore)
		return screen.Send(nil)
	}
	return screen.All{screen.Work{Job: run, Background: true}, s.follow(ctx, 0)}
}

func (s *Screen) endScan() {
	if s.stopScan != nil {
		s.stopScan()
		s.stopScan = nil
	}
}

// follow returns the work of waiting for the store's next change and showing it, until the scan is over.
func (s *Screen) follow(scan context.Context, pause time.Duration) screen.Request {
	const (
		shortestPause = 40 * time.Millisecond
		pausePerWork  = 5 // arranging a long list must leave most of the time to the loading
	)
	chosen := s.settings
	store := s.scanner.store
	seen := s.table.version
	if !s.loading() && !s.scanner.Watch {
		s.endScan()
		return nil
	}
	job := func(context.Context) screen.Finish {
		if !sleep(scan, pause) || !store.awaitChange(scan, seen) {
			return screen.Send(nil)
		}
		began := time.Now()
		next := arrange(store.snapshot(), chosen)
		nextPause := max(shortestPause, pausePerWork*time.Since(began))
		if len(next.cards) == 0 { // the first row should not wait
			nextPause = time.Millisecond
		}
		return func() screen.Request {
			if scan.Err() != nil {
				return nil
			}
			s.adopt(next)
			return s.follow(scan, nextPause)
		}
	}
	return screen.Work{Job: job, Background: true, Cancelled: s.endScan}
}

// loading reports whether the table lacks rows that are on their way.
func (s *Screen) loading() bool {
	p := s.table.progress
	return !s.stopped && (p.scan != s.scan || p.loading)
}

// adopt shows a table, unless the settings or the store have moved on. The cursor stays on the user's row.
func (s *Screen) adopt(next *table) {
	if next.settings != s.settings || next.version < s.table.version {
		return
	}
	at := 0
	if s.chosen {
		at = s.cursor.At
		if moved, found := next.index[s.current().key()]; found {
			at = moved
		}
	}
	s.table = next
	s.cursor.Follow(at, len(next.rows))
}

// rearrange returns the work of showing the store under some settings. before runs as part of the job, and after runs
// once the new table is on the screen. Either may be nil.
func (s *Screen) rearrange(chosen *settings, before func(context.Context), after func()) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		if before != nil {
			before(ctx)
		}
		next := arrange(s.scanner.store.snapshot(), chosen)
		return screen.Local(func() {
			s.settings = chosen
			s.adopt(next)
			if after != nil {
				after()
			}
		})
	}
	return screen.Work{Doing: "arranging the cards", Job: job}
}

// Returned is for when the user comes back from a card. Its row follows what was saved.
func (s *Screen) Returned() screen.Request {
	opened := s.opened
	return s.rearrange(s.settings, func(ctx context.Context) { s.scanner.refresh(ctx, opened) }, nil)
}

// Back clears the filter, or else stops the loading, or else ends the grouping. It reports whether it did any of them.
func (s *Screen) Back() (screen.Request, bool) {
	switch {
	case s.settings.filter != "":
		return s.filterBy(""), true
	case s.loading():
		s.endScan()
		s.stopped = true
		return s.rearrange(s.settings, nil, nil), true
	case s.settings.grouping != groupings[0]:
		return s.groupBy(groupings[0]), true
	}
	return nil, false
}

// current returns the cursor's row, or the zero row.
func (s *Screen) current() row {
	if len(s.table.rows) == 0 {
		return row{}
	}
	return s.table.rows[s.cursor.At]
}

// Fit scrolls the cursor into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	s.chosen = s.chosen || s.cursor.At > 0
	s.cursor.Fit(rowRoom(size) - 1)
	return nil
}

// Focus offers the name of the cursor's card or group for copying.
func (s *Screen) Focus() screen.Focus {
	name := s.current().key().group
	if c := s.current().card; c != nil {
		name = c.Name
	}
	return screen.Focus{Path: name, Value: func() string { return name }}
}

// Find filters the list.
func (s *Screen) Find(query screen.Query, _ int) screen.Request { return s.filterBy(string(query)) }
