package practice

import (
	"io"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// methods gives the JSON-RPC name of each operation in 0.3 and in 1.0.
var methods = []struct {
	in03, in10 string
	operation  operation
}{
	{"message/send", "SendMessage", sendMessage},
	{"message/stream", "SendStreamingMessage", streamMessage},
	{"tasks/get", "GetTask", findTask},
	{"tasks/cancel", "CancelTask", findTask},
	{"tasks/pushNotificationConfig/get", "GetTaskPushNotificationConfig", configurePush},
	{"tasks/pushNotificationConfig/set", "CreateTaskPushNotificationConfig", configurePush},
	{"agent/getAuthenticatedExtendedCard", "GetExtendedAgentCard", getExtendedCard},
}

func operationNamed(method string, g schema.Generation) operation {
	for _, m := range methods {
		if g == schema.Gen03 && method == m.in03 || g == schema.Gen10 && method == m.in10 {
			return m.operation
		}
	}
	return noOperation
}

type rpcRequest struct {
	ID     jsontext.Value `json:"id"`
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
}

type rpcReply struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Result  jsontext.Value `json:"result,omitzero"`
	Error   *rpcError      `json:"error,omitzero"`
}

// serveJSONRPC answers a call. A missing token counts first, then a malformed request, and then an unsupported version.
func (a agent) serveJSONRPC(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		refuseMethod(w, http.MethodPost)
		return
	}
	g, unsupported := a.generationOf(r)
	request, failed := readRPC(r.Body)
	if a.needsToken(operationNamed(request.Method, g)) && !admit(w, r) {
		return
	}
	reply := rpcReply{JSONRPC: "2.0", ID: request.ID}
	if failed == nil {
		failed = unsupported
	}
	if failed == nil {
		reply.Result, failed = a.performRPC(request, g)
	}
	if failed != nil {
		reply.Error = failed.forJSONRPC(g)
	}
	writeJSON(w, http.StatusOK, reply)
}

func readRPC(body io.Reader) (rpcRequest, *failure) {
	var text jsontext.Value
	if json.UnmarshalRead(body, &text) != nil {
		return rpcRequest{}, &failure{parseError, "The body is not valid JSON"}
	}
	var request rpcRequest
	if json.Unmarshal(text, &request) != nil || request.Method == "" {
		return request, &failure{invalidRequest, "The body is not a JSON-RPC request"}
	}
	return request, nil
}

func (a agent) performRPC(request rpcRequest, g schema.Generation) (jsontext.Value, *failure) {
	c := call{operation: operationNamed(request.Method, g)}
	if g == schema.Gen03 {
		c.dialect = dialect03JSONRPC
	}
	if c.operation == noOperation {
		return nil, &failure{methodNotFound, "Method not found: " + request.Method}
	}
	if request.Params != nil && json.Unmarshal(request.Params, &c.params) != nil {
		return nil, &failure{invalidParams, "The params do not fit the method"}
	}
	return a.perform(c)
}
