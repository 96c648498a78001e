package probe

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
)

// Only an id may stand between the words: a router's "Route GET /tasks/… not found" and a
// gateway's "task-api: not found" must not match.
var taskNotFound = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)task_?not_?found|(no such|unknown|(not|unable to) find( the)?) task(\W*$|[ :"])|` +
		`\btask( with)?( id)?:?( \S*\d\S*)? (was |is )?(not found|does not exist)`)
})

// classify says what the reply to a look-up of an unknown task proves.
func classify(reply rpc.Reply) (model.Speech, string) {
	if reply.Code != "" {
		return classifyGRPC(reply)
	}
	code, message := errorIn(reply.Body)
	why := fmt.Sprintf("HTTP %d", reply.Status)
	if strings.HasPrefix(code, "-") {
		why = "error " + code
	}
	why += ", " + cmp.Or(model.Shorten(message, 160), http.StatusText(reply.Status))
	page := strings.Contains(reply.Header.Get("Content-Type"), "html") && !jsontext.Value(reply.Body).IsValid() ||
		bytes.HasPrefix(bytes.TrimSpace(reply.Body), []byte("<"))
	switch {
	case reply.Status == http.StatusUnauthorized, reply.Status == http.StatusForbidden:
		return model.Unsure, why + ": it wants credentials"
	case code == "-32601", code == "-32009", bytes.Contains(reply.Body, []byte("VERSION_NOT_SUPPORTED")):
		return model.No, why
	case code == "-32001", !page && taskNotFound().Match(reply.Body):
		return model.Yes, why
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusMethodNotAllowed:
		return model.No, why + ": no such route"
	case page && len(reply.Redirects) > 0:
		return model.Unsure, "it redirects to a web page, perhaps a login"
	case page && reply.Status/100 == 2:
		return model.No, fmt.Sprintf("HTTP %d with a web page", reply.Status)
	}
	return model.Unsure, why + ": that says nothing about the version"
}

func classifyGRPC(reply rpc.Reply) (model.Speech, string) {
	why := strings.TrimSuffix(reply.Code+", "+model.Shorten(reply.Message, 160), ", ")
	switch {
	case reply.Code == "UNAUTHENTICATED", reply.Code == "PERMISSION_DENIED":
		return model.Unsure, why + ": it wants credentials"
	case reply.Code == "UNIMPLEMENTED", reply.Code == "FAILED_PRECONDITION":
		return model.No, why
	case reply.Code == "UNKNOWN" && strings.Contains(reply.Message, `unexpected content-type "text/html`):
		return model.No, "a web page, not gRPC"
	case reply.Code == "NOT_FOUND", taskNotFound().MatchString(reply.Message):
		return model.Yes, why
	}
	return model.Unsure, why + ": that says nothing about the version"
}

// errorIn reads an error in the shapes of JSON-RPC, of google.rpc.Status, and of 0.3's REST servers.
func errorIn(body []byte) (code, message string) {
	var reply struct {
		Error   jsontext.Value `json:"error"`
		Code    jsontext.Value `json:"code"`
		Message string         `json:"message"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return "", ""
	}
	if reply.Error.Kind() == '{' && json.Unmarshal(reply.Error.Clone(), &reply) != nil {
		return "", ""
	}
	return string(reply.Code), reply.Message
}
