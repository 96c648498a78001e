package probe

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

const (
	answer10   = `{"message":{"messageId":"m","role":"ROLE_AGENT","parts":[{"text":"At noon."}]}}`
	answer03   = `{"kind":"message","messageId":"m","role":"agent","parts":[{"kind":"text","text":"At noon."}]}`
	artifact10 = `{"artifactUpdate":{"taskId":"t","contextId":"c","artifact":{"artifactId":"a","parts":[{"text":"At noon."}]}}}`
	completed  = `{"statusUpdate":{"taskId":"t","contextId":"c","status":{"state":"TASK_STATE_COMPLETED"}}}`
)

func task10(state, more string) string {
	return `{"task":{"id":"t","contextId":"c","status":{"state":"TASK_STATE_` + state + `"}` + more + `}}`
}

func result(value string) string { return `{"jsonrpc":"2.0","id":1,"result":` + value + `}` }

// An executor answers a message. The body is that of the request.
type executor func(w http.ResponseWriter, r *http.Request, body string)

func says(reply string) executor {
	return func(w http.ResponseWriter, _ *http.Request, _ string) {
		w.Header().Set("Content-Type", jsonType)
		fmt.Fprint(w, reply)
	}
}

// streams sends each event at once. A duration in the place of one is a pause, and "cut" breaks the connection.
func streams(events ...string) executor {
	return func(w http.ResponseWriter, r *http.Request, _ string) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			pause, err := time.ParseDuration(event)
			switch {
			case event == "cut":
				panic(http.ErrAbortHandler)
			case err == nil:
				select {
				case <-time.After(pause):
				case <-r.Context().Done():
				}
			default:
				fmt.Fprintf(w, "data: %s\n\n", result(event))
				w.(http.Flusher).Flush()
			}
		}
	}
}

// executing gives an agent executors, each for the calls whose body holds its key.
func executing(agent mock.Agent, executors map[string]executor) mock.Agent {
	return behind(agent, func(w http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		for key, execute := range executors {
			if bytes.Contains(body, []byte(key)) {
				execute(w, r, string(body))
				return true
			}
		}
		return false
	})
}

var plain10 = only10("JSONRPC", "{url}/rpc")

func replying(execute executor) mock.Agent {
	return executing(plain10, map[string]executor{`"SendMessage"`: execute})
}

func streaming(execute executor) mock.Agent {
	agent := plain10
	agent.Card = withCapabilities(agent.Card, `"streaming":true`)
	return executing(agent, map[string]executor{`"SendMessage"`: says(result(answer10)), `"SendStreamingMessage"`: execute})
}

// A messageCase is an agent, and what a message to it must show.
type messageCase struct {
	fact  string
	agent http.Handler
	text  string // "hello" if it is empty
	// hears is what JS, Go, Python and .NET for 1.0 make of the message, or of the streamed one if there is one.
	hears         string
	finding, says string // as in a deploymentCase
	calls         string // the methods that must be called after the first message, apart from lookups of no task
}

func messageCases() []messageCase {
	const none, allFail = "silent silent silent unconfirmed", "fails fails fails unconfirmed"
	const unknown = "unconfirmed unconfirmed unconfirmed unconfirmed"
	working := task10("WORKING", "")
	done := task10("COMPLETED", `,"artifacts":[{"artifactId":"a","parts":[{"text":"At noon."}]}]`)
	bare := func(wrapped string) executor { return says(result(wrapped[len(`{"task":`) : len(wrapped)-1])) }
	polled := func(then string) mock.Agent {
		return executing(plain10, map[string]executor{`"SendMessage"`: says(result(working)), `"id":"t"`: bare(then)})
	}
	dataOnly := replying(func(w http.ResponseWriter, r *http.Request, body string) {
		if strings.Contains(body, `"parts":[{"data":{"port":"Leith"}}]`) {
			says(result(answer10))(w, r, body)
		} else {
			says(rpcError(-32602, "a data part is needed"))(w, r, body)
		}
	})
	dataOnly.Card = strings.ReplaceAll(dataOnly.Card, "text/plain", jsonType)
	return []messageCase{
		{fact: "a message", agent: replying(says(result(answer10))), hears: "ok ok ok ok"},
		{fact: "a stream", agent: streaming(streams(working, "2s", artifact10, completed)), hears: "ok ok ok ok"},
		{fact: "a task that is polled", agent: polled(done), hears: "ok ok ok ok", calls: "GetTask"},
		{fact: "a question", agent: replying(says(result(task10("INPUT_REQUIRED", "")))), hears: "ok ok ok ok"},
		{fact: "a data part", agent: dataOnly, text: `{"port":"Leith"}`, hears: "ok ok ok ok"},
		{fact: "text where data is needed", agent: dataOnly, hears: unknown, finding: "unconfirmed:note", says: "JSON object"},
		{
			fact: "a task that takes too long", agent: polled(working), hears: unknown,
			finding: "unconfirmed:note", says: "--timeout", calls: "GetTask CancelTask",
		},
		{
			fact: "a rejection", agent: replying(says(result(task10("REJECTED", "")))), hears: unknown,
			finding: "unconfirmed:note", says: "rejects this message",
		},
		{
			fact: "an answer without end", agent: replying(says(strings.Repeat(" ", 5<<20))), hears: unknown,
			finding: "unconfirmed:note", says: "4 MiB",
		},
		{
			fact: "the events of 0.3", agent: replying(says(result(answer03))), hears: allFail,
			finding: "other-generation:error", says: "with 0.3 events",
		},
		{
			fact: "the states of 0.3", hears: "silent silent fails unconfirmed",
			agent:   replying(says(result(strings.Replace(done, "TASK_STATE_COMPLETED", "completed", 1)))),
			finding: "other-generation:error", says: "with 0.3 states",
		},
		{
			fact: "an unknown key, which only Python minds", hears: "ok ok fails unconfirmed",
			agent:   replying(says(result(strings.Replace(answer10, `"role"`, `"mood":1,"role"`, 1)))),
			finding: "malformed-reply:warning", says: `"mood"`,
		},
		{
			fact: "no id, which nobody minds", hears: "ok ok ok unconfirmed",
			agent:   replying(says(result(strings.Replace(answer10, `"messageId":"m",`, "", 1)))),
			finding: "malformed-reply:warning", says: `lacks "messageId"`,
		},
		{
			fact: "no envelope", agent: replying(says(answer10)), hears: allFail,
			finding: "malformed-reply:error", says: "no JSON-RPC envelope",
		},
		{
			fact: "an executor that raises", agent: replying(says(rpcError(-32603, "no model key"))), hears: allFail,
			finding: "agent-error:error", says: "no model key",
		},
		{
			fact: "a failed task", agent: replying(says(result(task10("FAILED", "")))), hears: none,
			finding: "agent-error:error", says: "ends as failed",
		},
		{
			fact: "a task without an answer", agent: replying(says(result(task10("COMPLETED", "")))), hears: none,
			finding: "no-answer:error",
		},
		{
			fact: "a limit on the body", hears: allFail, finding: "message-refused:error", says: "too large",
			agent: replying(func(w http.ResponseWriter, _ *http.Request, _ string) {
				w.WriteHeader(http.StatusRequestEntityTooLarge)
			}),
		},
		{
			fact: "no task first", agent: streaming(streams(artifact10, completed)), hears: "ok ok ok unconfirmed",
			finding: "no-first-task:warning",
		},
		{fact: "an empty stream", agent: streaming(streams()), hears: none, finding: "broken-stream:error"},
		{
			fact: "a cut stream", agent: streaming(streams(working, "2s", "cut")), hears: allFail,
			finding: "broken-stream:error", says: "after 2.0 s", calls: "SendStreamingMessage CancelTask",
		},
		{
			fact: "a stream without a final state", agent: streaming(streams(working, artifact10)), hears: none,
			finding: "unfinished-task:error", calls: "SendStreamingMessage CancelTask",
		},
		{
			fact: "a stream that stays open", agent: streaming(streams(working, artifact10, completed, "1h")),
			hears: "silent silent fails unconfirmed", finding: "unfinished-task:error", says: "stays open",
		},
		{
			fact: "a stream that is held back", agent: streaming(streams("2s", working, artifact10, completed)),
			hears: "ok ok ok ok", finding: "held-stream:warning",
		},
		{
			fact: "a slow answer", agent: streaming(streams(working, "7s", artifact10, completed)),
			hears: "ok ok fails ok", finding: "slow-answer:warning", says: "7 s",
		},
		{
			fact: "streaming that is off", agent: streaming(says(rpcError(-32004, "no streams"))), hears: allFail,
			finding: "false-capability:error",
		},
		{fact: "an agent that dies", agent: dying(), hears: allFail, finding: "agent-dies:error", calls: " "},
	}
}

// dying returns a streaming agent that a message ends.
func dying() http.HandlerFunc {
	var isDead atomic.Bool
	agent := streaming(nil)
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte("SendMessage")) || isDead.Load() {
			isDead.Store(true)
			panic(http.ErrAbortHandler)
		}
		agent.ServeHTTP(w, r)
	}
}

// sendTo probes an agent and sends it a message. It must be called in a bubble, where waiting takes no time.
func sendTo(t *testing.T, agent http.Handler, text string) (*Result, *mock.Server) {
	t.Helper()
	network, server := mock.InMemory(t, load.Network{}, agent)
	probed := walkFrom(t, "http://"+mock.PublicHost, network, Options{})
	checkNoSideEffects(t, server.Requests())
	sent, err := probed.Send(t.Context(), text, nil)
	if err != nil {
		t.Fatal(err)
	}
	if probed.Report.Sent() || !sent.Report.Sent() {
		t.Error("only the second result may have messages")
	}
	return sent, server
}

// hearings lists what some clients make of the last message that was sent in their place.
func hearings(result *Result, clients string) string {
	var all []string
	for _, walk := range result.Report.SDKs {
		if best := walk.Best(); slices.Contains(strings.Fields(clients), walk.Client.Name) {
			all = append(all, string(cmp.Or(best.Stream, best.Send).Hearing))
		}
	}
	return strings.Join(all, " ")
}

// callsAfterMessage lists the distinct methods that were called after the first message, apart from lookups of no task.
func callsAfterMessage(server *mock.Server) string {
	var methods []string
	for _, call := range server.Calls() {
		_, rest, _ := strings.Cut(call.Body, `"method":"`)
		method, _, _ := strings.Cut(rest, `"`)
		if strings.HasPrefix(method, "Send") || strings.Contains(rest, `"id":"t"`) {
			methods = append(methods, method)
		}
	}
	return strings.Join(slices.Compact(methods)[1:], " ")
}

func TestAMessageShowsWhatEachClientGets(t *testing.T) {
	for _, test := range messageCases() {
		t.Run(test.fact, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sent, server := sendTo(t, test.agent, cmp.Or(test.text, "hello"))
				if got := hearings(sent, "js-1.3.0 go-2.7.0 python-1.1.0 dotnet-1.0.0"); got != test.hears {
					t.Errorf("the clients are %q, want %q", got, test.hears)
				}
				deploymentCase{finding: test.finding, says: test.says}.checkFindings(t, sent.Report.Findings)
				if got := callsAfterMessage(server); test.calls != "" && got != strings.TrimSpace(test.calls) {
					t.Errorf("the later calls are %q, want %q", got, test.calls)
				}
				if confirmed := sent.Inconclusive() == nil; confirmed && strings.HasPrefix(test.hears, "unconfirmed") {
					t.Error("the probe claims to have confirmed something")
				}
			})
		})
	}
}

func TestOnlyARefusedMessageIsTriedWithTheFullestRequest(t *testing.T) {
	agent := mock.Agent{Card: mock.Card03("JSONRPC", "{url}/rpc"), Speaks: "0.3"}
	picky := func(w http.ResponseWriter, r *http.Request, body string) {
		if strings.Contains(body, "acceptedOutputModes") {
			says(result(answer03))(w, r, body)
		} else {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}
	synctest.Test(t, func(t *testing.T) {
		sent, server := sendTo(t, executing(agent, map[string]executor{"message/send": picky}), "hello")
		if got := hearings(sent, "js-0.3.14 python-0.3.26 java-0.3.3 python-1.1.0"); got != "fails ok unconfirmed fails" {
			t.Errorf("the clients are %q", got)
		}
		deploymentCase{finding: "message-refused:warning", says: "acceptedOutputModes"}.checkFindings(t, sent.Report.Findings)
		if count := countMessages(server); count != 2 {
			t.Errorf("%d messages were sent", count)
		}
	})
}

func countMessages(server *mock.Server) (count int) {
	for _, call := range server.Calls() {
		if strings.Contains(call.Body, "messageId") {
			count++
		}
	}
	return count
}

func TestTheMessagesAreThoseAnnouncedAndNeverMoreThanEight(t *testing.T) {
	card := withCapabilities(dualCard("JSONRPC", "{url}/rpc"), `"streaming":true`)
	card = strings.Replace(card, `"supportedInterfaces":[`, `"supportedInterfaces":[`+mock.Interface("HTTP+JSON", "{url}/rest", "1.0")+",", 1)
	refusing := func(w http.ResponseWriter, _ *http.Request, _ string) { w.WriteHeader(http.StatusBadRequest) }
	for name, execute := range map[string]executor{"answered": says(result(answer10)), "refused": refusing} {
		synctest.Test(t, func(t *testing.T) {
			agent := executing(speakingBoth(card), map[string]executor{"messageId": execute})
			network, _ := mock.InMemory(t, load.Network{}, agent)
			announced := 0
			for _, d := range walkFrom(t, "http://"+mock.PublicHost, network, Options{}).Destinations() {
				announced += d.Messages()
			}
			_, server := sendTo(t, agent, "hello")
			count := countMessages(server)
			if announced != 6 || count > MaxMessages || name == "answered" && count != announced {
				t.Errorf("%s: %d messages were announced, and %d sent", name, announced, count)
			}
		})
	}
}

func TestOneExecutorGivesOneFindingInBothGenerations(t *testing.T) {
	emptied := `{"message":{"messageId":"m","role":"UNRECOGNIZED","parts":[{}]}}`
	agent := executing(dualRPC, map[string]executor{
		`"SendMessage"`: says(result(emptied)),
		"message/send":  says(rpcError(-32602, "Invalid v1.0 part: missing content")),
	})
	synctest.Test(t, func(t *testing.T) {
		sent, _ := sendTo(t, agent, "hello")
		if errors := sent.Report.Count(check.Error); errors != 1 || len(sent.Report.Findings[0].Clients) < 10 {
			t.Errorf("the findings are %+v", sent.Report.Findings)
		}
		outcomes{"js-0.3.14 python-1.1.0": sdk.CallFails, "dotnet-0.3.4": sdk.Unconfirmed}.check(t, sent)
	})
}

func TestAnAnswerOverGRPCIsReadAndKeptAsBytes(t *testing.T) {
	agent := overGRPC
	agent.Card = withCapabilities(agent.Card, `"streaming":true`)
	agent.Wire = []byte("\x12\x11\x0a\x01m\x20\x02\x2a\x0a\x0a\x08At noon.") // a message of the agent
	server := mock.Start(t, agent)
	sent, err := walkFrom(t, server.URL, load.Network{}, Options{}).Send(t.Context(), "Ahoy", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := hearings(sent, "js-1.3.0 go-2.7.0 python-1.1.0"); got != "ok ok ok" {
		t.Errorf("the clients are %q", got)
	}
	for _, exchange := range sent.Trail.Exchanges {
		if heard := exchange.Heard; heard != nil && (heard.Answer != "At noon." || heard.Events[0].Wire == nil) {
			t.Errorf("the reply is %+v", heard)
		}
	}
	isMessage := func(r mock.Request) bool {
		return strings.Contains(r.URI, "Streaming") && strings.Contains(r.Body, "\x0a\x04Ahoy")
	}
	if !slices.ContainsFunc(server.Calls(), isMessage) {
		t.Errorf("the calls are %+v", server.Calls())
	}
}
