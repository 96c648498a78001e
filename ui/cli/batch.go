package cli

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// An outcome is the work on one source, or why it failed.
type outcome[T any] struct {
	value T
	err   error
}

// eachSource works on the sources in parallel, and uses the results one at a time, in the sources' order.
// A source that fails in either step is told on stderr and returned, and does not stop the others.
func eachSource[T any](
	s *session, sources []fleet.Source, work func(fleet.Source) (T, error), use func(T) error,
) []error {
	if len(sources) > manyCards {
		collectRarely()
	}
	var failures []error
	meter := &progress{session: s, total: len(sources), ticks: time.Tick(400 * time.Millisecond)}
	for pending := range inOrder(sources, workersFor(sources), work) {
		result := await(meter, pending)
		if result.err == nil {
			result.err = use(result.value)
		}
		if result.err != nil {
			failures = append(failures, result.err)
			s.fail(result.err)
		}
	}
	return failures
}

// distinctFiles drops each source that is an earlier one's file again, under any name.
func distinctFiles(sources []fleet.Source) []fleet.Source {
	type likeness struct{ size, modified int64 } // it spares comparing every file with every other
	seen := map[likeness][]fs.FileInfo{}
	return slices.DeleteFunc(sources, func(source fleet.Source) bool {
		info, err := os.Stat(source.Address)
		if err != nil {
			return false
		}
		key := likeness{info.Size(), info.ModTime().UnixNano()}
		if slices.ContainsFunc(seen[key], func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return true
		}
		seen[key] = append(seen[key], info)
		return false
	})
}

// expand replaces each folder by the cards under it, in the order of their names, and tells of those that fail.
func (s *session) expand(given []string) (sources []fleet.Source, failures []error) {
	sources, failures = fleet.Expand(given)
	for _, err := range failures {
		s.fail(err)
	}
	return sources, failures
}

// workersFor allows more workers than processors when they will mostly wait for servers.
func workersFor(sources []fleet.Source) int {
	// The numbers are small, because each worker may hold a card of the largest size.
	const (
		mostForFiles = 8
		forServers   = 16
		sampleSize   = 100
	)
	sample := sources[:min(len(sources), sampleSize)]
	isServer := func(source fleet.Source) bool { return load.Host(source.Address) != "" }
	if slices.ContainsFunc(sample, isServer) {
		return forServers
	}
	return min(runtime.GOMAXPROCS(0), mostForFiles)
}

// inOrder works on the sources in parallel and yields a channel for each result,
// in their order. It runs only a little ahead of its reader, so memory stays bounded.
func inOrder[T any](sources []fleet.Source, workers int, work func(fleet.Source) (T, error)) <-chan chan outcome[T] {
	type job struct {
		source fleet.Source
		result chan outcome[T]
	}
	ahead := 8 * workers
	ordered := make(chan chan outcome[T], ahead)
	jobs := make(chan job, ahead)
	for range workers {
		go func() {
			for j := range jobs {
				value, err := work(j.source)
				j.result <- outcome[T]{value, err}
			}
		}()
	}
	go func() {
		defer close(ordered)
		defer close(jobs)
		for _, source := range sources {
			result := make(chan outcome[T], 1)
			ordered <- result
			jobs <- job{source, result}
		}
	}()
	return ordered
}
