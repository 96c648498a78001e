package list

import (
	"context"
	"runtime"
	"sync"
	"time"
)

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

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
