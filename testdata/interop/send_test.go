package interop_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

const question = "When is high water?"

// refusedCall is the one call that fails at a healthy server. That answers 201, which the client takes for an error.
const refusedCall = "go-2.7.0+compat send to js-0.3.14:0.3 over HTTP+JSON"

type health int

const (
	healthy health = iota
	halfPorted
	crashing // It is half-ported, and a message ends its process.
)

// A workingServer is a real server with an executor. Its card offers only the binding that it is started with.
type workingServer struct {
	name   string
	health health
	start  func(t *testing.T, binding string) (url string)
}

// inJS takes a name as serve.js does.
func inJS(name string, health health) workingServer {
	return workingServer{"js-" + name, health, func(t *testing.T, binding string) string {
		t.Helper()
		return startJS(t, name, []string{binding})
	}}
}

func inGo(name string, health health, start starter, versions ...string) workingServer {
	paths := map[string]string{"JSONRPC": "/rpc", "HTTP+JSON": "/rest"}
	return workingServer{"go-" + name, health, func(t *testing.T, binding string) string {
		t.Helper()
		var offers []offer
		for i, version := range versions {
			path := paths[binding]
			if i > 0 && path != "" {
				path += "03" // The layer for 0.3 has paths of its own.
			}
			offers = append(offers, offer{binding, path, version, ""})
		}
		d := start(t, offers...)
		d.agent.mayWork.Store(true)
		d.agent.skipsTask.Store(health == halfPorted)
		return d.url
	}}
}

var workingServers = []workingServer{
	inJS("0.3.14:0.3", healthy),
	inJS("0.3.14:1.0", halfPorted),
	inJS("0.3.14:new-values", halfPorted),
	inJS("1.3.0:1.0", healthy),
	inJS("1.3.0:0.3", crashing),
	inJS("1.3.0:old-message", halfPorted),
	inJS("1.3.0+compat:1.0", healthy),
	inJS("1.3.0+compat:0.3", crashing),
	inJS("1.3.0+compat:old-message", halfPorted),
	inJS("1.3.0+compat:old-parts", halfPorted),
	inJS("1.3.0+compat:old-states", halfPorted),
	inGo("0.3.15", healthy, start03, "0.3"),
	inGo("2.7.0", healthy, start10, "1.0"),
	inGo("2.7.0:no-task", halfPorted, start10, "1.0"),
	inGo("2.7.0+compat", healthy, startCompat, "1.0", "0.3"),
	inGo("2.7.0+compat:no-task", halfPorted, startCompat, "1.0", "0.3"),
}

func TestNoClientIsSaidToGetAnAnswerThatARealServerDoesNotGiveIt(t *testing.T) {
	caller := live.StartCaller(t)
	for _, server := range workingServers {
		t.Run(server.name, func(t *testing.T) {
			t.Parallel()
			// A probe pauses after a bad reply, so the bindings run at once.
			var workers sync.WaitGroup
			for _, binding := range interop.Bindings() {
				if server.name == "go-0.3.15" && binding == "HTTP+JSON" {
					continue // That SDK lacks the binding.
				}
				workers.Go(func() {
					t.Run(binding, func(t *testing.T) { server.compare(t, caller, binding) })
				})
			}
			workers.Wait()
		})
	}
}

// compare sends a probe's messages, and then those of each real client.
func (s workingServer) compare(t *testing.T, caller *live.Caller, binding string) {
	t.Helper()
	url := s.start(t, binding)
	sent, err := walked(t, url).Send(t.Context(), question, nil)
	if err != nil {
		t.Fatal(err)
	}
	if hasError := sent.Report.Count(check.Error) > 0; hasError == (s.health == healthy) {
		t.Errorf("a server must have an error exactly if it is half-ported, and this has %+v", sent.Report.Findings)
	}
	compared := 0
	for _, client := range live.Clients() {
		i := slices.IndexFunc(sent.Report.SDKs, func(r sdk.Result) bool { return r.Client.Name == client })
		said := sent.Report.SDKs[i].Best()
		if s.health == crashing {
			if said.Send == nil {
				continue // Nothing is said of this client, so it is not worth a process.
			}
			url = s.start(t, binding)
		}
		calls := []live.Call{live.Send, live.Stream}
		plan := live.Plan{Client: client, URL: url, Content: question, Calls: calls, Patience: 20 * time.Second}
		seen := caller.Converse(t, plan)
		if connects := seen.Error == ""; connects != (said.Send != nil) {
			t.Fatalf("%s is said to be %s with the answer %+v, and saw %+v", client, said.Outcome, said.Send, seen)
		}
		answers := []*sdk.Answer{said.Send, said.Stream}
		for i, reply := range seen.Replies {
			if answers[i] == nil && s.health == crashing {
				continue // The probe streams nothing to an agent that has gone.
			}
			call := strings.Join([]string{client, string(calls[i]), "to", s.name, "over", binding}, " ")
			checkAnswer(t, call, answers[i], reply, s.health == healthy && call != refusedCall)
			compared++
		}
	}
	if compared == 0 {
		t.Error("no client was compared")
	}
}

// checkAnswer holds what the probe said of one call to what the real client got.
// It only logs a failure that is taken for a failure of another kind.
func checkAnswer(t *testing.T, call string, said *sdk.Answer, seen live.Reply, mustBeOK bool) {
	t.Helper()
	if said == nil {
		t.Fatalf("%s: the probe did not make this call", call)
	}
	heard := seen.Hearing(answerWord)
	isOK := said.Hearing == sdk.Hears && heard == sdk.Hears
	isFalselyOK := said.Hearing == sdk.Hears && !isOK
	isFalselyFailed := said.Failed() && heard == sdk.Hears
	switch {
	case isFalselyOK, isFalselyFailed, mustBeOK && !isOK:
		t.Errorf("%s is said to be %s (%+v), and is really %s: %+v", call, said.Hearing, said.Flaw, heard, seen)
	case said.Hearing != heard:
		t.Logf("%s differs: it is said to be %s (%+v), and is %s: %+v", call, said.Hearing, said.Flaw, heard, seen)
	default:
		t.Logf("%s agrees: %s", call, heard)
	}
}
