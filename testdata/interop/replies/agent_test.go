package replies_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// askFor returns the text of a message that the agent answers with a seed's mutant.
func askFor(seed int) string { return fmt.Sprintf("seed %d.", seed) }

var seedPattern = regexp.MustCompile(`seed (\d+)\.`)

// mutantFor returns the reply to a request in any encoding, or nil if the request holds no message.
func mutantFor(request []byte, streamed bool) *mutant {
	match := seedPattern.FindSubmatch(request)
	if match == nil {
		return nil
	}
	seed, _ := strconv.Atoi(string(match[1]))
	return newMutant(seed, streamed)
}

// serve runs an agent of one protocol on loopback, and returns its URL. It knows no task.
func serve(t *testing.T, p protocol) string {
	t.Helper()
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	address := server.URL + "/a2a"
	if p.binding == overGRPC {
		address = serveGRPC(t)
	}
	mux.HandleFunc("/a2a", answerOverHTTP)
	mux.HandleFunc("/a2a/", answerOverHTTP)
	mux.HandleFunc(model.WellKnown, func(w http.ResponseWriter, _ *http.Request) {
		write(w, http.StatusOK, "application/json", inJSON(cardOf(p, address)))
	})
	return server.URL
}

func cardOf(p protocol, address string) object {
	card := object{
		"name":               "Tide",
		"description":        "Answers tide questions",
		"version":            "1",
		"capabilities":       object{"streaming": true},
		"defaultInputModes":  list{"text/plain"},
		"defaultOutputModes": list{"text/plain"},
		"skills":             list{object{"id": "tide", "name": "Tide", "description": "Gives the tide", "tags": list{"sea"}}},
	}
	if p.generation == schema.Gen10 {
		card["supportedInterfaces"] = list{object{"url": address, "protocolBinding": p.binding, "protocolVersion": "1.0"}}
		return card
	}
	card["protocolVersion"] = "0.3.0"
	card["url"] = address
	card["preferredTransport"] = p.binding
	return card
}

func write(w http.ResponseWriter, code int, contentType, body string) {
	w.Header()["Content-Type"] = nil // This keeps net/http from guessing one.
	if contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
	w.WriteHeader(code)
	_, _ = io.WriteString(w, body) // A client may hang up at the first fault.
}

func answerOverHTTP(w http.ResponseWriter, r *http.Request) {
	request, _ := io.ReadAll(r.Body)
	var call struct {
		ID     json.RawMessage
		Method string
	}
	_ = json.Unmarshal(request, &call) // Over HTTP+JSON it stays empty.
	id := string(call.ID)
	if id == "" {
		id = "1"
	}
	withID := strings.NewReplacer(inJSON(requestID), id, quotedRequestID, strings.Trim(id, `"`))

	streamed := strings.Contains(strings.ToLower(call.Method+r.URL.Path), "stream")
	switch m := mutantFor(request, streamed); {
	case m != nil:
		write(w, m.status, m.contentType, withID.Replace(m.body))
	case call.Method != "":
		const unknownTask = `{"jsonrpc": "2.0", "id": %s, "error": {"code": -32001, "message": "Task not found"}}`
		write(w, http.StatusOK, "application/json", fmt.Sprintf(unknownTask, id))
	default:
		const unknownTask = `{"error": {"code": 404, "status": "NOT_FOUND", "message": "Task not found"}}`
		write(w, http.StatusNotFound, "application/json", unknownTask)
	}
}

func serveGRPC(t *testing.T) (address string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(grpc.UnknownServiceHandler(answerOverGRPC))
	t.Cleanup(server.Stop)
	go func() { _ = server.Serve(listener) }() // It ends with the test.
	return listener.Addr().String()
}

// answerOverGRPC passes bytes as the unknown fields of an empty message, which protobuf leaves as they are.
func answerOverGRPC(_ any, stream grpc.ServerStream) error {
	var request emptypb.Empty
	if err := stream.RecvMsg(&request); err != nil {
		return err
	}
	method, _ := grpc.MethodFromServerStream(stream)
	m := mutantFor(request.ProtoReflect().GetUnknown(), strings.Contains(method, "Streaming"))
	if m == nil {
		return status.Error(codes.NotFound, "task not found")
	}
	for _, data := range m.messages {
		var reply emptypb.Empty
		reply.ProtoReflect().SetUnknown(data)
		if err := stream.SendMsg(&reply); err != nil {
			return err
		}
	}
	if m.endsInError {
		return status.Error(codes.Internal, "the gauge is broken")
	}
	return nil
}
