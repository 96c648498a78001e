package list

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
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
	prefix func() string // of every card's name

	readingOnce sync.Mutex
}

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

// watch compares the files' sizes and times, which needs no watch of the system's for each sub-folder.
// It rests longer between the looks at a large folder.
func (s *scanner) watch(ctx context.Context) {
	const restPerWork = 10
	rest := watchInterval
	for sleep(ctx, rest) {
		began := time.Now()
		s.pass(ctx, time.Time{}, func(func(*progress)) {})
		rest = min(max(watchInterval, restPerWork*time.Since(began)), serverInterval/2)
	}
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}

func (s *scanner) pass(ctx context.Context, notBefore time.Time, report func(func(*progress))) {
	sources := s.expand()
	report(func(p *progress) { p.total = len(sources) })
	if len(sources) == 1 {
		if s.isStale(sources[0], notBefore) {
			s.load(ctx, sources[0], report)
		}
		return
	}
	work := func(source fleet.Source) {
		if s.isStale(source, notBefore) {
			s.load(ctx, source, func(func(*progress)) {})
		}
		if ctx.Err() == nil {
			report(func(p *progress) { p.done++ })
		}
	}
	const mostServers = 16
	isRemote := func(source fleet.Source) bool { return !source.InFolder && load.Host(source.Address) != "" }
	isLocal := func(source fleet.Source) bool { return !isRemote(source) }
	var servers sync.WaitGroup // a slow server holds up no file
	servers.Go(func() { inParallel(ctx, slices.DeleteFunc(slices.Clone(sources), isLocal), mostServers, work) })
	inParallel(ctx, slices.DeleteFunc(slices.Clone(sources), isRemote), fileWorkers(), work)
	servers.Wait()
}

// fileWorkers leaves a processor for the keys. Each worker may hold a card at the limit on input.
func fileWorkers() int { return min(max(1, runtime.GOMAXPROCS(0)-1), 8) }

// inParallel works on each item, and starts on no more once the context has ended.
func inParallel[T any](ctx context.Context, items []T, workers int, work func(T)) {
	queue := make(chan T, len(items))
	for _, item := range items {
		queue <- item
	}
	close(queue)
	var running sync.WaitGroup
	for range min(workers, len(items)) {
		running.Go(func() {
			for item := range queue {
				if ctx.Err() != nil {
					return
				}
				work(item)
			}
		})
	}
	running.Wait()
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
		if last := s.store.record(source.Address); last != nil && last.isLocal && s.isStale(source, time.Time{}) {
			s.load(ctx, source, func(func(*progress)) {})
		}
	})
}

// load replaces a source's rows. The first rows of a source with many cards appear before the last are checked.
func (s *scanner) load(ctx context.Context, source fleet.Source, report func(func(*progress))) {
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
		if source.InFolder && len(reading.Entries) == 1 { // a pointer would tell it from nothing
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
