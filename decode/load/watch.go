package load

import (
	"context"
	"net/http"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
)

// A Change is a watched source's new card, or why there is none just now.
type Change struct {
	Card *Result
	Err  error
}

// Watch reloads a file whenever it is saved, and polls a URL at the interval, until the context ends.
func (r *Result) Watch(ctx context.Context, interval time.Duration) (<-chan Change, error) {
	watch := r.poll
	switch {
	case r.File != "":
		watch = r.watchFile
	case r.Typed == nil:
		return nil, &model.Error{Source: r.Name, Message: "only a file or a URL can be watched"}
	}
	changes := make(chan Change)
	go func() {
		defer close(changes)
		watch(ctx, interval, func(card *Result, err error) {
			if ctx.Err() != nil { // being stopped is no fault of the source
				return
			}
			select {
			case changes <- Change{Card: card, Err: err}:
			case <-ctx.Done():
			}
		})
	}()
	return changes, nil
}

// poll sends a change when the card differs from the last one, when a reload fails, and when one works again.
func (r *Result) poll(ctx context.Context, interval time.Duration, send func(*Result, error)) {
	failing := false
	last := r
	for {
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
