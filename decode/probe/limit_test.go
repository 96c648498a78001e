package probe

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
)

// flood writes until the client leaves. To gRPC the first bytes announce a message of 16 MiB.
func flood(w io.Writer) {
	for chunk := append([]byte{0, 1}, make([]byte, 1<<15)...); ; {
		if _, err := w.Write(chunk); err != nil {
			return
		}
	}
}

func loaded(t *testing.T, agent mock.Agent) *load.Result {
	t.Helper()
	source, err := load.Card(t.Context(), mock.Start(t, agent).URL, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestAReplyWithoutEndStopsAtALimit(t *testing.T) {
	const patient, impatient = time.Minute, 50 * time.Millisecond
	overHTTP := mock.Agent{Card: mock.Card10(mock.Interfaces("1.0")[:2]...)}
	for _, test := range []struct {
		fact    string
		agent   mock.Agent
		timeout time.Duration
		why     string
	}{
		{"silence", onCalls(honest, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), impatient, "within the limit of 50ms"},
		{"a start and then silence", onCalls(honest, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", r.Header.Get("Content-Type"))
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}), impatient, "within the limit of 50ms"},
		{"a flood", onCalls(honest, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", r.Header.Get("Content-Type"))
			flood(w)
		}), patient, "larger than the limit of 1 MiB"},
		{"a compressed flood", onCalls(overHTTP, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			flood(gzip.NewWriter(w))
		}), patient, "larger than the limit of 1 MiB"},
		{"a loop of redirects", onCalls(overHTTP, func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
		}), patient, "in a loop"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			source := loaded(t, test.agent)
			source.Client.Config.Timeout = test.timeout // only now, so that loading is not hurried
			answers := runOn(t, source).answers()
			for _, answer := range answers {
				if answer.Speaks != model.Unsure || !strings.Contains(answer.Why, test.why) {
					t.Errorf("%s: %s", answer.Request, answer.Why)
				}
			}
			if len(answers) == 0 {
				t.Error("there are no answers")
			}
		})
	}
}

func TestAThousandInterfacesGetABoundedNumberOfConnections(t *testing.T) {
	entries := make([]string, 1000)
	for i := range entries {
		entries[i] = mock.Interface("JSONRPC", fmt.Sprintf("{url}/rpc?n=%d", i), "1.0")
	}
	var (
		mutex             sync.Mutex
		open, most, total int
		full              = make(chan struct{}) // these calls wait for each other, so the bound is really met
		release           = sync.OnceFunc(func() { close(full) })
	)
	server := mock.Start(
		t,
		onCalls(mock.Agent{Card: mock.Card10(entries...)}, func(_ http.ResponseWriter, r *http.Request) {
			mutex.Lock()
			open, total = open+1, total+1
			if most = max(most, open); open == maxConnections {
				release()
			}
			mutex.Unlock()
			if n := r.URL.Query().Get("n"); n != "0" && n != "999" { // Clients choose these, so they are asked first.
				select {
				case <-full:
				case <-r.Context().Done():
				}
			}
			mutex.Lock()
			defer mutex.Unlock()
			open--
		}),
	)
	o := run(t, server.URL, load.Network{})
	mutex.Lock()
	defer mutex.Unlock()
	if last := o.interfaces[999].Answers[1]; most != maxConnections || total > maxRequests ||
		last.Why != "not tried: it is past the limit of 32 interfaces" {
		t.Errorf("%d at once and %d in all; the last: %s", most, total, last.Why)
	}
}

func TestProgressIsToldAsItComesAndCancellingEndsTheRest(t *testing.T) {
	source := loaded(t, onCalls(honest, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := Run(ctx, source, Options{Progress: func(*model.Exchange) { cancel() }})
	if result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", result, err)
	}
}

func TestALocalCardIsNotProbed(t *testing.T) {
	source, err := load.Card(t.Context(), "example:tide", load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Run(t.Context(), source, Options{}); err == nil {
		t.Error("there is no error")
	}
}
