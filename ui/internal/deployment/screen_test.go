package deployment

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// servedCard loads a card from a server whose one interface is the server itself.
func servedCard(t *testing.T) screen.Subject {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"name": "n", "protocolVersion": "0.3.0", "url": "http://%s/rpc", "skills": []}`, r.Host)
	}))
	t.Cleanup(server.Close)
	source, err := load.Card(t.Context(), server.URL, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return screen.Subject{Card: analysis.New(source, schema.DefaultPair())}
}

// carryOut does what the explorer does with a chain of requests, and returns the subject afterwards.
func carryOut(t *testing.T, s *Screen, subject screen.Subject, request screen.Request) screen.Subject {
	for {
		switch r := request.(type) {
		case screen.Work:
			request = r.Job(t.Context())()
		case screen.Revise:
			var err error
			if subject, err = r.Change(t.Context(), subject); err != nil {
				t.Fatal(err)
			}
			s.Show(subject, screen.Target{})(t.Context())()
			request = r.Then(subject)
		default:
			return subject
		}
	}
}

func wantTitle(t *testing.T, s *Screen, start string) {
	t.Helper()
	if title := s.Title.String(); !strings.HasPrefix(title, start) {
		t.Errorf("the title is %q, and should start with %q", title, start)
	}
}

func TestACancelledProbeLeavesNothingAndCanBeRepeated(t *testing.T) {
	subject := servedCard(t)
	s := New()
	s.Show(subject, screen.Target{})(t.Context())()

	second := s.startProbe().(screen.Work).Job(t.Context())().(screen.Work)
	wantTitle(t, s, "probing")
	second.Cancelled()
	wantTitle(t, s, "not probed yet")

	subject = carryOut(t, s, subject, s.startProbe())
	wantTitle(t, s, "probed")
	for _, answer := range subject.Probe.Trail.Interfaces[0].Answers {
		if answer.Reply == "" {
			t.Errorf("the probe lacks the server's reply: %+v", answer)
		}
	}
}

func TestAProbeDoesNotCountForACardThatWasReloadedMeanwhile(t *testing.T) {
	s := New()
	s.Show(servedCard(t), screen.Target{})(t.Context())()
	if reloaded := carryOut(t, s, servedCard(t), s.startProbe()); reloaded.Probe != nil {
		t.Error("the reloaded card has the earlier card's probe")
	}
	wantTitle(t, s, "not probed yet")
}
