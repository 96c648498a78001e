package list

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

const (
	// watchInterval is the least time between two looks at the watched files.
	watchInterval = 300 * time.Millisecond
	// serverInterval is the time between two requests to a watched server. A list may name hundreds.
	serverInterval = 10 * time.Second
)

// A scanner brings a store up to date with the sources. Its methods are slow, and safe for concurrent use.
type scanner struct {
	Options
	store  *store
	prefix func() string // returns what every card's name starts with

	readingOnce sync.Mutex // keeps two scans from reading standard input or a pipe at the same time
}

// A reporter applies a change to the progress that the header shows.
type reporter func(update func(*progress))

// reportNothing is the reporter of work that the user is not waiting for.
func reportNothing(func(*progress)) {}

func newScanner(options Options) *scanner {
	prefix := sync.OnceValue(func() string { return sharedPrefix(options.Sources) })
	return &scanner{Options: options, store: newStore(), prefix: prefix}
}

// run loads every source that has changed, or was last read before a time. Under Watch it then follows the
// sources until the context ends. It reports its progress under a scan's number.
func (s *scanner) run(ctx context.Context, scan int, notBefore time.Time) {
	report := func(update func(*progress)) { s.store.report(scan, update) }
	s.pass(ctx, notBefore, report)
	report(func(p *progress) { p.loading = false })
	if s.Watch {
		s.watch(ctx)
	}
}

// watch looks for changes by comparing the files' sizes and times, because the system's notifications would need a
// watch on each sub-folder. It rests longer between the looks at a large folder.
func (s *scanner) watch(ctx context.Context) {
	const restPerWork = 10
	rest := watchInterval
	for sleep(ctx, rest) {
		began := time.Now()
		s.pass(ctx, time.Time{}, reportNothing)
		rest = min(max(watchInterval, restPerWork*time.Since(began)), serverInterval/2)
	}
}

// pass goes through the sources once, and loads those that are stale.
func (s *scanner) pass(ctx context.Context, notBefore time.Time, report reporter) {
	sources := s.expand()
	report(func(p *progress) { p.total = len(sources) })
	if len(sources) == 1 { // the progress then counts that source's cards
		if s.isStale(sources[0], notBefore) {
			s.load(ctx, sources[0], report)
		}
		return
	}
	work := func(source fleet.Source) {
		if s.isStale(source, notBefore) {
			s.load(ctx, source, reportNothing)
		}
		if ctx.Err() == nil {
			report(func(p *progress) { p.done++ })
		}
	}
	const mostServers = 16
	var remote, local []fleet.Source
	for _, source := range sources {
		if !source.InFolder && load.Host(source.Address) != "" {
			remote = append(remote, source)
		} else {
			local = append(local, source)
		}
	}
	var servers sync.WaitGroup // a slow server holds up no file
	servers.Go(func() { inParallel(ctx, remote, mostServers, work) })
	inParallel(ctx, local, fileWorkers(), work)
	servers.Wait()
}

// expand lists each source once, and drops the rows of those that have gone.
func (s *scanner) expand() (sources []fleet.Source) {
	found, failures := fleet.Expand(s.Sources)
	present := make(map[string]bool, len(found))
	for _, source := range found {
		if !present[source.Address] {
			present[source.Address] = true
			sources = append(sources, source)
		}
	}
	var unread []*card
	for _, err := range failures {
		entry := load.Entry{Err: err}
		if failure, ok := errors.AsType[*model.Error](err); ok {
			entry.Source = failure.Source
			entry.Name = failure.Source
		}
		unread = append(unread, newCard(fleet.Source{}, entry, labelFor(entry.Name, s.prefix())))
	}
	s.store.keepOnly(present, unread)
	return sources
}

// isStale reports whether a source must be loaded: it is new, it was last read before a time, or it has changed.
func (s *scanner) isStale(source fleet.Source, notBefore time.Time) bool {
	last := s.store.record(source.Address)
	switch {
	case last == nil || last.partial || last.began.Before(notBefore):
		return true
	case !last.isLocal && load.Host(source.Address) != "":
		return s.Watch && time.Since(last.began) > serverInterval
	case readsOnlyOnce(source.Address):
		return false
	}
	return !sameState(last.file, fileOf(source.Address))
}

// refresh loads those of some sources whose files have changed.
func (s *scanner) refresh(ctx context.Context, sources ...fleet.Source) {
	inParallel(ctx, sources, fileWorkers(), func(source fleet.Source) {
		last := s.store.record(source.Address)
		if last != nil && last.isLocal && s.isStale(source, time.Time{}) {
			s.load(ctx, source, reportNothing)
		}
	})
}

// load replaces a source's rows. The first rows of a source with many cards appear before the last are checked.
func (s *scanner) load(ctx context.Context, source fleet.Source, report reporter) {
	const cardsPerStep = 32
	last := s.store.record(source.Address)
	wasLocal := source.InFolder || last != nil && last.isLocal
	reading := s.read(ctx, source, wasLocal)
	next := record{began: reading.began, file: reading.file, isLocal: wasLocal || reading.fromFile()}
	for i, entry := range reading.Entries {
		if ctx.Err() != nil { // an entry's error may be only the cancellation
			return
		}
		if i > 0 && i%cardsPerStep == 0 {
			if last == nil || last.partial {
				soFar := next
				soFar.partial = true
				s.store.put(source.Address, &soFar)
			}
			report(func(p *progress) {
				p.done = i
				p.total = len(reading.Entries)
			})
		}
		name := entry.Name
		if source.InFolder && len(reading.Entries) == 1 { // the only card of a file needs no pointer in its name
			name = source.Address
		}
		row := newCard(source, entry, labelFor(name, s.prefix()))
		if entry.Err == nil && !reading.fromFile() {
			row.kept = entry.Result
		}
		next.cards = append(next.cards, row)
	}
	if ctx.Err() == nil {
		s.store.put(source.Address, &next)
	}
}
