package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
)

// expand replaces each folder by the cards under it, in the order of their names.
func expand(given []string) (sources []string, failures []error) {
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
func inOrder(sources []string, workers int, work func(string) outcome) <-chan chan outcome {
	type job struct {
		source string
		result chan outcome
	}
	ordered, jobs := make(chan chan outcome, 8*workers), make(chan job, 8*workers)
	for range workers {
		go func() {
			for j := range jobs {
				j.result <- work(j.source)
			}
		}()
	}
	go func() {
		defer close(ordered)
		defer close(jobs)
		for _, source := range sources {
			result := make(chan outcome, 1)
			ordered <- result
			jobs <- job{source, result}
		}
	}()
	return ordered
}
