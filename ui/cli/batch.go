package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
)

// An outcome is the work on one source, or why it failed.
type outcome[T any] struct {
	value T
	err   error
}

// eachSource works on the sources in parallel, and uses the results one at a time, in the sources' order.
// A source that fails in either step is told on stderr and returned, and does not stop the others.
func eachSource[T any](s *session, sources []string, work func(string) (T, error), use func(T) error) []error {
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
func distinctFiles(sources []string) []string {
	type likeness struct{ size, modified int64 } // it spares comparing every file with every other
	seen := map[likeness][]fs.FileInfo{}
	return slices.DeleteFunc(sources, func(source string) bool {
		info, err := os.Stat(source)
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
func (s *session) expand(given []string) (sources []string, failures []error) {
	for _, source := range given {
		if info, err := os.Stat(source); err != nil || !info.IsDir() {
			sources = append(sources, source)
			continue
		}
		before := len(sources)
		_ = fs.WalkDir(os.DirFS(source), ".", func(relative string, entry fs.DirEntry, err error) error { // faults are collected here
			path, name := filepath.Join(source, relative), filepath.Base(relative)
			switch {
			case err != nil:
				failures = append(failures, &model.Error{Source: path, Message: err.Error()})
			case entry.IsDir() && (name == "node_modules" || strings.HasPrefix(name, ".") && name != "." && name != ".well-known"):
				return fs.SkipDir
			case entry.Type()&^fs.ModeSymlink == 0 && isCardFile(name):
				sources = append(sources, path)
			}
			return nil
		})
		if len(sources) == before {
			failures = append(failures, &model.Error{Source: source, Message: "this folder holds no .json or .binpb file"})
		}
	}
	for _, err := range failures {
		s.fail(err)
	}
	return sources, failures
}

func isCardFile(name string) bool {
	return slices.Contains([]string{".json", ".binpb"}, strings.ToLower(filepath.Ext(name)))
}

// workersFor allows more workers than processors when they will mostly wait for servers.
func workersFor(sources []string) int {
	const mostForFiles, forServers = 8, 16 // each may hold a card at the limit
	if slices.ContainsFunc(sources[:min(len(sources), 100)], func(source string) bool { return load.Host(source) != "" }) {
		return forServers
	}
	return min(runtime.GOMAXPROCS(0), mostForFiles)
}

// inOrder works on the sources in parallel and yields a channel for each result,
// in their order. It runs only a little ahead of its reader, so memory stays bounded.
func inOrder[T any](sources []string, workers int, work func(string) (T, error)) <-chan chan outcome[T] {
	type job struct {
		source string
		result chan outcome[T]
	}
	ordered, jobs := make(chan chan outcome[T], 8*workers), make(chan job, 8*workers)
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
