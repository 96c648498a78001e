package load

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// A Change is a watched source's new card, or why there is none just now.
type Change struct {
	Card *Result
	Err  error
}

// Watch reloads a file whenever it is saved, and polls a URL at the interval, until the context ends.
func (r *Result) Watch(ctx context.Context, interval time.Duration) (<-chan Change, error) {
	changes := make(chan Change)
	send := func(card *Result, err error) {
		select {
		case changes <- Change{card, err}:
		case <-ctx.Done():
		}
	}
	if r.Trail != nil {
		go func() {
			defer close(changes)
			r.poll(ctx, interval, send)
		}()
		return changes, nil
	}
	watcher, names, err := r.watchFolder()
	if err != nil {
		return nil, named(err, r.Name)
	}
	go func() {
		defer close(changes)
		defer watcher.Close()
		var settled <-chan time.Time // a save is often several events
		for {
			select {
			case <-ctx.Done():
				return
			case event := <-watcher.Events:
				if names[filepath.Clean(event.Name)] && event.Op != fsnotify.Chmod {
					settled = time.After(60 * time.Millisecond)
				}
			case <-watcher.Errors: // events were lost, so look anyway
				settled = time.After(interval)
			case <-settled:
				send(r.Reload(ctx))
			}
		}
	}()
	return changes, nil
}

// watchFolder watches the folder and not the file, since editors replace the file.
func (r *Result) watchFolder() (watcher *fsnotify.Watcher, names map[string]bool, err error) {
	if r.File == "" {
		return nil, nil, errors.New("only a file or a URL can be watched")
	}
	target, err := filepath.EvalSymlinks(r.File)
	if err != nil {
		return nil, nil, err
	}
	if watcher, err = fsnotify.NewWatcher(); err != nil {
		return nil, nil, err
	}
	if err := errors.Join(watcher.Add(filepath.Dir(r.File)), watcher.Add(filepath.Dir(target))); err != nil {
		watcher.Close()
		return nil, nil, err
	}
	return watcher, map[string]bool{filepath.Clean(r.File): true, target: true}, nil
}

func (r *Result) poll(ctx context.Context, interval time.Duration, send func(*Result, error)) {
	failing := false
	for last := r; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		if !failing && last.unchanged(ctx) {
			continue
		}
		next, err := last.Reload(ctx)
		if err != nil || failing || !next.Card.Doc.Equal(last.Card.Doc) {
			send(next, err)
		}
		if failing = err != nil; !failing {
			last = next
		}
	}
}

// unchanged asks with a conditional request.
func (r *Result) unchanged(ctx context.Context) bool {
	if r.cardURL == nil {
		return false
	}
	found, header := r.Trail.Found, http.Header{}
	for validator, condition := range map[string]string{"Etag": "If-None-Match", "Last-Modified": "If-Modified-Since"} {
		if value := found.Header[validator]; value != "" {
			header.Set(condition, value)
		}
	}
	attempt, _ := r.ask(ctx, web.Request{URL: r.cardURL, Header: header}, found.Version) // Reload will tell any failure
	return attempt.Status == http.StatusNotModified || sameCard(attempt.Card, r.Card)
}

func sameCard(a, b *model.Card) bool { return a != nil && a.Doc.Equal(b.Doc) }
