package probe

import (
	"net/http"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

func httpReply(status int, contentType, body string) rpc.Reply {
	return rpc.Reply{
		Reply: web.Reply{Status: status, Header: http.Header{"Content-Type": {contentType}}, Body: []byte(body)},
	}
}

func TestWhatAReplyProves(t *testing.T) {
	const id = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
	data := func(status int, body string) rpc.Reply {
		return httpReply(status, "application/json", strings.ReplaceAll(body, "ID", id))
	}
	page := func(status int, body string) rpc.Reply { return httpReply(status, "text/html", body) }
	grpc := func(code, message string) rpc.Reply { return rpc.Reply{Code: code, Message: message} }
	login := page(200, "<form>")
	login.Redirects = []model.Redirect{{Status: 302, To: "/login"}}
	for _, test := range []struct {
		fact   string
		reply  rpc.Reply
		speaks model.Speech
		why    string
	}{
		{"the code alone", data(200, `{"error":{"code":-32001}}`), model.Yes, "error -32001"},
		{"the reason alone", data(404, `{"error":{"details":[{"reason":"TASK_NOT_FOUND"}]}}`), model.Yes, "HTTP 404"},
		{"the words, with status 500", data(500, `{"error":{"code":-32603,"message":"Task not found: ID"}}`), model.Yes, "-32603, Task not found"},
		{"the words around the id", data(404, `{"detail":"Task with id \"ID\" was not found"}`), model.Yes, ""},
		{"the words around a resource name", data(404, `{"error":"task tasks/ID does not exist"}`), model.Yes, ""},
		{"other words", data(400, `{"message":"could not find task ID"}`), model.Yes, ""},
		{"JSON that is labelled as a page", page(200, `{"error":{"code":-32001}}`), model.Yes, ""},

		{"an unknown method", data(200, `{"error":{"code":-32601,"message":"task not found in the method table"}}`), model.No, "-32601"},
		{"a refused version", data(500, `{"error":{"code":-32009}}`), model.No, "-32009"},
		{"a refused version by reason", data(400, `{"error":{"details":[{"reason":"VERSION_NOT_SUPPORTED"}]}}`), model.No, ""},
		{"a router that names the route", data(404, `{"message":"Route GET:/v1/tasks/ID not found"}`), model.No, "no such route"},
		{"a router that names the path", data(404, `{"path":"/task/tasks/ID","error":"Not Found"}`), model.No, "no such route"},
		{"a router that names its service", data(404, `{"service":"task-api","error":"Not Found"}`), model.No, "no such route"},
		{"a gateway that lacks a task agent", data(404, `{"message":"upstream task agent not found"}`), model.No, "no such route"},
		{"a gateway that lacks a host", data(404, `{"message":"unknown task-agent.internal"}`), model.No, "no such route"},
		{"a method that the route does not take", data(405, ``), model.No, "Method Not Allowed"},
		{"a web page", page(200, `<!doctype html>`), model.No, "web page"},
		{"a web page that is labelled as JSON", data(200, ` <html>`), model.No, "web page"},
		{"a web page that has the words", page(404, `<h1>Task not found</h1>`), model.No, "no such route"},

		{"401", data(401, `{"error":{"code":-32001}}`), model.Unsure, "wants credentials"},
		{"403 with a page", page(403, `<h1>Denied</h1>`), model.Unsure, "wants credentials"},
		{"a redirect to a login", login, model.Unsure, "perhaps a login"},
		{"429", data(429, ``), model.Unsure, "Too Many Requests"},
		{"500", data(500, `{"error":{"code":-32603,"message":"oops"}}`), model.Unsure, "error -32603, oops"},
		{"a gateway's 502 page", page(502, `<h1>Bad Gateway</h1>`), model.Unsure, "HTTP 502"},
		{"bad parameters", data(200, `{"error":{"code":-32602}}`), model.Unsure, "-32602"},
		{"a success", data(200, `{"result":{}}`), model.Unsure, "an agent would not answer like this"},

		{"gRPC NOT_FOUND", grpc("NOT_FOUND", ""), model.Yes, "NOT_FOUND"},
		{"gRPC UNKNOWN with the words", grpc("UNKNOWN", "Task not found"), model.Yes, ""},
		{"gRPC UNIMPLEMENTED", grpc("UNIMPLEMENTED", ""), model.No, ""},
		{"gRPC FAILED_PRECONDITION", grpc("FAILED_PRECONDITION", ""), model.No, ""},
		{"gRPC UNAUTHENTICATED", grpc("UNAUTHENTICATED", ""), model.Unsure, "wants credentials"},
		{"gRPC PERMISSION_DENIED", grpc("PERMISSION_DENIED", "task not found"), model.Unsure, "wants credentials"},
		{"gRPC INTERNAL", grpc("INTERNAL", "oops"), model.Unsure, "INTERNAL, oops"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if speaks, why := classify(test.reply); speaks != test.speaks || !strings.Contains(why, test.why) {
				t.Errorf("got %s: %s", speaks, why)
			}
		})
	}
}

// classify says what the reply to a lookup of an unknown task proves about the version.
func classify(reply rpc.Reply) (model.Speech, string) {
	shown, why := evidenceIn(reply)
	return shown.speech(reply), why
}
