package load_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
)

const often = time.Millisecond

func cardNamed(name string) string { return strings.Replace(bareCard10, "Tide", name, 1) }

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path, content string) {
	t.Helper()
	succeed(t, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
}

// link points a symbolic link somewhere in one step, as deployment tools do.
func link(t *testing.T, target, path string) {
	t.Helper()
	if err := os.Symlink(target, path+".new"); err != nil {
		t.Skip(err)
	}
	succeed(t, os.Rename(path+".new", path))
}

// A watch is a source being watched. A change that never comes is left to the time limit of go test.
type watch struct {
	t       *testing.T
	changes chan change
}

type change struct {
	Card *load.Result
	Err  error
}

func watching(t *testing.T, result *load.Result) watch {
	w := watch{t, make(chan change)}
	go result.Watch(t.Context(), often, func(card *load.Result, err error) {
		select {
		case w.changes <- change{card, err}:
		case <-t.Context().Done():
		}
	})
	return w
}

// until passes over changes until one brings the card of this name, or an error with this text.
func (w watch) until(want string) {
	w.t.Helper()
	for change := range w.changes {
		if change.Err != nil && strings.Contains(change.Err.Error(), want) ||
			change.Err == nil && nameIn(change.Card) == want {
			return
		}
	}
	w.t.Fatalf("the watch ended before %q", want)
}

func TestAWatchFollowsAFileThroughEveryKindOfSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "card.json")
	save(t, path, cardNamed("first"))
	result := loadedCard(t, path, load.Options{})
	save(t, path, cardNamed("before the watch"))
	w := watching(t, result)
	w.until("before the watch")

	save(t, path, cardNamed("in place"))
	w.until("in place")
	for _, name := range []string{"by rename", "and again"} {
		save(t, path+"~", cardNamed(name))
		succeed(t, os.Rename(path+"~", path))
		w.until(name)
	}
	save(t, path, `{"name":"half`)
	w.until("ends")
	save(t, path, cardNamed("whole"))
	w.until("whole")
	succeed(t, os.Remove(path))
	w.until("no such file")
	save(t, path, cardNamed("back"))
	w.until("back")
}

func TestAWatchFollowsALinkAndWhereItIsPointedNext(t *testing.T) {
	t.Chdir(t.TempDir())
	beside, err := filepath.Abs("real.json") // the same folder, under another spelling
	succeed(t, err)
	elsewhere := filepath.Join(t.TempDir(), "other.json")
	save(t, beside, cardNamed("first"))
	link(t, beside, "card.json")
	w := watching(t, loadedCard(t, "card.json", load.Options{}))
	for _, name := range []string{"edited", "edited once more"} { // the first may come before the watch is set
		save(t, beside, cardNamed(name))
		w.until(name)
	}
	save(t, elsewhere, cardNamed("moved"))
	link(t, elsewhere, "card.json")
	w.until("moved")
	save(t, elsewhere, cardNamed("edited there"))
	w.until("edited there")
}

func TestAWatchFollowsAFolderThatIsSwappedOrMadeAnew(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "one/card.json", cardNamed("one"))
	save(t, "two/card.json", cardNamed("two"))
	link(t, "one", "current")
	w := watching(t, loadedCard(t, "current/card.json", load.Options{}))
	link(t, "two", "current")
	w.until("two")
	succeed(t, os.RemoveAll("two"))
	w.until("no such file")
	save(t, "two/card.json", cardNamed("rebuilt"))
	w.until("rebuilt")
}

func TestAFileThatHasGoneIsNotTakenForAHost(t *testing.T) {
	t.Chdir(t.TempDir())
	network, server := mock.InMemory(t, load.Network{}, mock.Agent{Card: bareCard10})
	save(t, "127.0.0.1", bareCard10)
	result := loadedCard(t, "127.0.0.1", load.Options{Network: network})
	succeed(t, os.Remove("127.0.0.1"))
	if _, err := result.Reload(t.Context()); err == nil || len(server.Requests()) > 0 {
		t.Errorf("got %v after %+v", err, server.Requests())
	}
}

func TestAURLIsPolledAndSurvivesARestart(t *testing.T) {
	const down = ""
	for validator, condition := range map[string]string{"Etag": "If-None-Match", "Last-Modified": "If-Modified-Since", "X-Neither": ""} {
		t.Run(validator, func(t *testing.T) {
			var name atomic.Pointer[string]
			name.Store(new("first"))
			polls := make(chan struct{}) // one for each request that is as conditional as it can be
			site := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
				current := *name.Load()
				if current == down {
					panic(http.ErrAbortHandler)
				}
				fresh := r.Header.Get(condition) == current
				if w.Header().Set(validator, current); fresh {
					w.WriteHeader(http.StatusNotModified)
				} else {
					_, _ = w.Write([]byte(cardNamed(current)))
				}
				if fresh || condition == "" {
					select {
					case polls <- struct{}{}:
					default:
					}
				}
			})
			w := watching(t, loadedCard(t, site, load.Options{}))
			staysQuiet := func() {
				for range 3 {
					select {
					case <-polls:
					case change := <-w.changes:
						t.Fatalf("nothing changed, and it told %+v", change)
					}
				}
			}
			staysQuiet()
			name.Store(new("second"))
			w.until("second")
			staysQuiet()
			name.Store(new(down))
			w.until("no card found")
			name.Store(new("second"))
			w.until("second")
			staysQuiet()
		})
	}
}

func TestAWatchEndsQuietlyWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var requests atomic.Int32
	site := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		const toLoad = 2 // one for each generation
		if requests.Add(1) > toLoad {
			cancel()
			<-r.Context().Done()
		}
		_, _ = w.Write([]byte(bareCard10))
	})
	loadedCard(t, site, load.Options{}).Watch(ctx, often, func(card *load.Result, err error) {
		t.Errorf("it told %+v, %v", card, err)
	})
}
