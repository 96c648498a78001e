package load

import (
	"context"
	"io/fs"
	"net/http"
	"os"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
)

// A Stamp tells one state of a file from another. That of a missing file is zero.
type Stamp struct{ info fs.FileInfo }

// StampOf returns the present state of a file.
func StampOf(path string) Stamp {
	info, _ := os.Stat(path) // Reading the file will tell any failure.
	return Stamp{info}
}

// IsRegular reports whether the file is there, and can be read again, which a pipe cannot.
func (s Stamp) IsRegular() bool { return s.info != nil && s.info.Mode().IsRegular() }

// Equal reports whether a file seems unchanged between two looks at it.
func (s Stamp) Equal(other Stamp) bool {
	a := s.info
	b := other.info
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// Watch looks at a file or a URL at an interval, until the context ends. It sends the card when that has changed,
// when it cannot be loaded, and when it can be again. Unlike the system's notifications, looking also finds a link
// that was swapped, a folder that was made anew, and a change on a network mount.
func (r *Result) Watch(ctx context.Context, interval time.Duration, send func(*Result, error)) {
	failing := false
	last := r
	seen := r.stamp
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		now := StampOf(r.File)
		if r.File != "" && now.Equal(seen) || !failing && last.unchanged(ctx) {
			continue
		}
		seen = now
		next, err := last.Reload(ctx)
		if ctx.Err() != nil { // Being stopped is no fault of the source.
			return
		}
		if err != nil || failing || r.File != "" || !sameCard(next.Card, last.Card) {
			send(next, err)
		}
		failing = err != nil
		if !failing {
			last = next
		}
	}
}

// unchanged reports whether the server still has the same card. It asks with a conditional request, which is cheaper
// than a reload.
func (r *Result) unchanged(ctx context.Context) bool {
	if r.CardURL == nil {
		return false
	}
	found := r.Trail.Found
	conditions := map[string]string{"Etag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
	request := rpc.Get(r.CardURL, model.MaxInput).As(found.Version)
	for validator, condition := range conditions {
		if value := found.Header[validator]; value != "" {
			request = request.With(condition, value)
		}
	}
	exchange, _ := r.AskForCard(ctx, request, "") // Reload reports any failure
	return exchange.Status == http.StatusNotModified || sameCard(exchange.Card, r.Card)
}

func sameCard(a, b *model.Card) bool { return a != nil && a.Doc.Equal(b.Doc) }
