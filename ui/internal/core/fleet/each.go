package fleet

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"runtime"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
)

// Each works on the sources in parallel, and yields the results in the sources' order. It runs only a little ahead of
// its reader, so memory stays bounded. It starts no more work once the reader stops or the context ends.
func Each[T any](ctx context.Context, sources []Source, work func(Source) T) iter.Seq[T] {
	return inOrder(ctx, sources, workersFor(sources), work)
}

// EachCard is [Each] for the cards of one source. A few cards are worked on at once, by the source's own worker.
func EachCard[T any](ctx context.Context, entries []load.Entry, work func(load.Entry) T) iter.Seq[T] {
	const few = 16
	if len(entries) > few {
		return inOrder(ctx, entries, workersFor(nil), work)
	}
	results := make([]T, len(entries))
	for i, entry := range entries {
		results[i] = work(entry)
	}
	return slices.Values(results)
}

func inOrder[Item Source | load.Entry, T any](
	ctx context.Context, items []Item, workers int, work func(Item) T,
) iter.Seq[T] {
	return func(yield func(T) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		jobs := make(chan func())
		for range workers {
			go func() {
				for job := range jobs {
					job()
				}
			}()
		}
		pending := make(chan chan T, 8*workers)
		go func() {
			defer close(jobs)
			defer close(pending)
			for _, item := range items {
				result := make(chan T, 1)
				select {
				case pending <- result:
					jobs <- func() { result <- work(item) }
				case <-ctx.Done():
					return
				}
			}
		}()
		for result := range pending {
			if !yield(<-result) {
				return
			}
		}
	}
}

// workersFor allows more workers than processors when they will mostly wait for servers.
func workersFor(sources []Source) int {
	// The numbers are small, because each worker may hold a card of the largest size.
	const (
		mostForFiles = 8
		forServers   = 16
		sampleSize   = 100
	)
	sample := sources[:min(len(sources), sampleSize)]
	isServer := func(source Source) bool { return load.Host(source.Address) != "" }
	if slices.ContainsFunc(sample, isServer) {
		return forServers
	}
	return min(runtime.GOMAXPROCS(0), mostForFiles)
}

// Distinct drops each source that is an earlier one's file again, under any name.
func Distinct(sources []Source) []Source {
	type likeness struct{ size, modified int64 } // it spares comparing every file with every other
	seen := map[likeness][]fs.FileInfo{}
	return slices.DeleteFunc(sources, func(source Source) bool {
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
