//go:build shared

package reply_test

import (
	"bytes"
	"encoding/hex"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"google.golang.org/genproto/googleapis/rpc/code"

	"github.com/a2a-cardscope/cardscope/decode/internal/reply"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// An exchange is one line of exchanges.jsonl.
type exchange struct {
	Deployment, Client, Call string
	Request                  struct {
		GRPC       bool
		Path, Body string
	}
	Reply struct {
		Status            int
		Headers, Trailers map[string]string
		HeadersMS, EndMS  int
		End, Body         string
		Chunks, Messages  []struct {
			MS        int
			Data, Hex string
		}
	}
	ClientSaw struct{ Outcome, Detail string }
}

func (e exchange) call() model.Reply {
	call := model.Reply{Generation: schema.Gen10, Binding: rpc.REST, Streamed: e.Call == "stream"}
	if e.Request.GRPC {
		call.Binding = rpc.GRPC
	} else if strings.Contains(e.Request.Body, `"jsonrpc"`) {
		call.Binding = rpc.JSONRPC
	}
	if regexp.MustCompile(`^/a2a\.v1|/v1/message|"message/`).MatchString(e.Request.Path + e.Request.Body) {
		call.Generation = schema.Gen03
	}
	return call
}

// replayed returns the reply as package web would have got it. The client's id becomes ours.
func (e exchange) replayed() (got rpc.Reply, err error) {
	at := func(ms int) time.Duration { return time.Duration(ms) * time.Millisecond }
	got.Status = e.Reply.Status
	got.Header = http.Header{}
	for name, value := range e.Reply.Headers {
		got.Header.Set(name, value)
	}
	got.Elapsed = at(e.Reply.EndMS)
	body := e.Reply.Body
	if !e.Request.GRPC && got.Status != 0 {
		got.Arrivals = []time.Duration{at(e.Reply.HeadersMS)}
	}
	for _, piece := range append(e.Reply.Chunks, e.Reply.Messages...) {
		got.Arrivals = append(got.Arrivals, at(piece.MS))
		body += piece.Data
		if data, _ := hex.DecodeString(piece.Hex); e.Request.GRPC {
			got.Messages = append(got.Messages, data)
			got.Elapsed = at(piece.MS)
		}
	}
	var request struct{ ID any }
	if json.Unmarshal([]byte(e.Request.Body), &request, json.MatchCaseInsensitiveNames(true)) == nil && request.ID != nil {
		id, _ := json.Marshal(request.ID)
		body = regexp.MustCompile(`"id": ?`+string(id)).ReplaceAllString(body, `"id":`+rpc.RequestID)
	}
	got.Body = []byte(body)
	switch end := e.Reply.End; {
	case e.Request.GRPC:
		status, _ := strconv.Atoi(e.Reply.Trailers["grpc-status"] + e.Reply.Headers["grpc-status"])
		got.Code = code.Code(status).String()
	case e.ClientSaw.Outcome == "hang" || strings.Contains(e.ClientSaw.Detail, "timed out"):
		got.Elapsed = 12 * time.Second
		err = &web.Failure{TimedOut: true}
	case end == "": // The client hung up once it had what it wanted.
		got.Elapsed = got.Arrivals[len(got.Arrivals)-1]
	case end != "EOF" && !strings.Contains(end, "already closed"):
		err = io.ErrUnexpectedEOF
	}
	return got, err
}

func TestEachClientHearsARecordedExchangeAsItReallyDid(t *testing.T) {
	var total, agreed int
	for line := range bytes.Lines(fixture.Read(t, "../shared/messages/exchanges.jsonl")) {
		var e exchange
		if err := json.Unmarshal(line, &e, json.MatchCaseInsensitiveNames(true)); err != nil {
			t.Fatal(err)
		}
		got, err := e.replayed()
		heard := reply.Read(e.call(), got, err)
		hearing := clientNamed(t, e.Client).Hear(heard).Hearing
		agrees := hearing == hearings[e.ClientSaw.Outcome]
		switch e.ClientSaw.Outcome {
		case "pending":
			agrees = heard.Running()
		case "hang":
			agrees = hearing == sdk.Silent || hearing == sdk.MayNotHear
		}
		agrees = agrees && heard.Has(model.HeldBack) == (e.ClientSaw.Outcome == "ok-buffered")
		total++
		if agrees {
			agreed++
		} else {
			t.Logf("%s, %s, %s %s: %s, and really %s %.100s", e.Deployment, e.Client, e.call().Binding, e.Call, hearing, e.ClientSaw.Outcome, e.ClientSaw.Detail)
		}
	}
	t.Logf("%d of %d agree", agreed, total)
	if agreed < total*97/100 {
		t.Errorf("only %d of %d exchanges agree", agreed, total)
	}
}
