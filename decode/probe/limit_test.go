package probe

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/internal/mock"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/decode/load"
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
			web.ClientOf(source.Link).Config.Timeout = test.timeout // only now, so that loading is not hurried
			interfaces, count := Declared(source.Trail), 0
			for update := range Ask(t.Context(), source, interfaces) {
				if count++; update.Answer.Speaks != model.Unsure || !strings.Contains(update.Answer.Why, test.why) {
					t.Errorf("%s: %s", update.Answer.Request, update.Answer.Why)
				}
			}
			if count != 2*len(interfaces) {
				t.Errorf("%d answers", count)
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
		full              = make(chan struct{}) // the first calls wait for each other, so the bound is really met
	)
	server := mock.Start(
		t,
		onCalls(mock.Agent{Card: mock.Card10(entries...)}, func(_ http.ResponseWriter, r *http.Request) {
			mutex.Lock()
			open, total = open+1, total+1
			if most = max(most, open); total == maxConnections {
				close(full)
			}
			mutex.Unlock()
			select {
			case <-full:
			case <-r.Context().Done():
			}
			mutex.Lock()
			defer mutex.Unlock()
			open--
		}),
	)
	o := run(t, server.URL, load.Network{})
	mutex.Lock()
	defer mutex.Unlock()
	if last := o.interfaces[999].Answers[1]; most != maxConnections || total != 2*maxInterfaces ||
		last.Why != "not tried: it is past the limit of 32 interfaces" {
		t.Errorf("%d at once and %d in all; the last: %s", most, total, last.Why)
	}
}

func TestAnswersArriveAsTheyComeAndCancellingEndsTheRest(t *testing.T) {
	agent := honest
	agent.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if mock.IsCall(r) && r.URL.Path != "/rpc" {
			<-r.Context().Done()
		}
		return false
	}
	source := loaded(t, agent)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []string
	for update := range Ask(ctx, source, Declared(source.Trail)) {
		if got = append(got, fmt.Sprint(update.Answer.Speaks != model.Unsure)); len(got) == 2 {
			cancel()
		}
	}
	if strings.Join(got, " ") != "true true false false false false" {
		t.Errorf("got %v", got)
	}
}
