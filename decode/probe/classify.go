package probe

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// taskNotFound matches the ways in which servers say that they have no such task. Only an id may stand between the
// words, because a router's "Route GET /tasks/… not found" and a gateway's "task-api: not found" must not match.
var taskNotFound = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)task_?not_?found|(no such|unknown|(not|unable to) find( the)?) task(\W*$|[ :"])|` +
		`\btask( with)?( id)?:?( \S*\d\S*)? (was |is )?(not found|does not exist)`)
})

// Evidence is what the reply to a lookup of an unknown task shows.
type evidence uint8

const (
	untried        evidence = iota // no request was made
	taskUnknown                    // the agent says that it has no such task, so it works
	noMethod                       // the method does not exist
	versionRefused                 // the version is not supported
	needsExtension                 // an extension must be activated
	denied                         // 401 or 403
	noRoute                        // a router's 404 or 405
	otherContent                   // a web page, or a reply that no agent would give
	serverFailed                   // an internal error
	unreachable                    // no reply, or only a proxy's
	redirected                     // a redirect that was not followed, or a loop
	inconclusive                   // an answer that proves nothing either way
)

// speech says whether the evidence proves that the endpoint speaks the version that it was asked in.
func (e evidence) speech(reply rpc.Reply) model.Speech {
	switch {
	case e == taskUnknown:
		return model.Yes
	case e == noMethod, e == versionRefused, e == noRoute:
		return model.No
	case e == otherContent && reply.IsPage() &&
		len(reply.Redirects) == 0 && reply.Status < http.StatusMultipleChoices:
		return model.No
	}
	return model.Unsure
}

// evidenceIn classifies a reply, and describes it in a few words. The order of the cases matters: an agent's own error
// counts for more than the HTTP status that it comes with.
func evidenceIn(reply rpc.Reply) (evidence, string) {
	if reply.Code != "" {
		return evidenceInStatus(reply)
	}
	code, message := rpc.ErrorIn(reply.Body)
	why := fmt.Sprintf("HTTP %d", reply.Status)
	if isJSONRPCCode(code) {
		why = "error " + code
	}
	why += ", " + cmp.Or(phrase.Shorten(message, 160), http.StatusText(reply.Status))
	says := func(reason string) bool { return bytes.Contains(reply.Body, []byte(reason)) }
	status := reply.Status
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return denied, why + ": it wants credentials"
	case code == codeVersionRefused, says("VERSION_NOT_SUPPORTED"):
		return versionRefused, why
	case code == codeNoMethod:
		return noMethod, why
	case code == codeNeedsExtension, says("EXTENSION_SUPPORT_REQUIRED"):
		return needsExtension, why
	case code == codeTaskNotFound, !reply.IsPage() && taskNotFound().Match(reply.Body):
		return taskUnknown, why
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		return noRoute, why + ": no such route"
	case status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout:
		return unreachable, why
	case status == http.StatusTooManyRequests, status == http.StatusNotImplemented:
		return inconclusive, why
	case status >= http.StatusInternalServerError, code == codeInternal:
		return serverFailed, why
	case reply.IsPage() && len(reply.Redirects) > 0:
		return otherContent, "it redirects to a web page, perhaps a login"
	case reply.IsPage():
		return otherContent, fmt.Sprintf("HTTP %d with a web page", status)
	case slices.Contains(codesThatProveNothing, code), says("INVALID_ARGUMENT"), says("UNSUPPORTED_OPERATION"):
		return inconclusive, why
	}
	return otherContent, why + ": an agent would not answer like this"
}

// These are the error codes of JSON-RPC and A2A that a lookup can meet.
const (
	codeTaskNotFound   = "-32001"
	codeNoPush         = "-32003"
	codeUnsupported    = "-32004"
	codeNeedsExtension = "-32008"
	codeVersionRefused = "-32009"
	codeNoMethod       = "-32601"
	codeInvalidParams  = "-32602"
	codeInternal       = "-32603"
)

// codesThatProveNothing are those of an agent that dislikes the id, or does not offer lookups.
var codesThatProveNothing = []string{codeInvalidParams, codeUnsupported}

// isJSONRPCCode tells JSON-RPC's error codes, which are negative, from those of HTTP and gRPC.
func isJSONRPCCode(code string) bool { return strings.HasPrefix(code, "-") }

// evidenceInStatus reads a gRPC status. Several A2A errors share FAILED_PRECONDITION, so the reason counts first.
func evidenceInStatus(reply rpc.Reply) (evidence, string) {
	why := strings.TrimSuffix(reply.Code+", "+phrase.Shorten(reply.Message, 160), ", ")
	switch {
	case reply.Code == "UNAUTHENTICATED", reply.Code == "PERMISSION_DENIED":
		return denied, why + ": it wants credentials"
	case reply.Reason == "TASK_NOT_FOUND":
		return taskUnknown, why
	case reply.Reason == "EXTENSION_SUPPORT_REQUIRED":
		return needsExtension, why
	case reply.Reason == "VERSION_NOT_SUPPORTED", reply.Reason == "" && reply.Code == "FAILED_PRECONDITION":
		return versionRefused, why
	case reply.Reason == "" && reply.Code == "UNIMPLEMENTED":
		return noMethod, why
	case reply.IsPage():
		return otherContent, "a web page, not gRPC"
	case reply.Code == "NOT_FOUND", taskNotFound().MatchString(reply.Message):
		return taskUnknown, why
	case reply.Code == "INTERNAL", reply.Code == "UNKNOWN":
		return serverFailed, why
	}
	return inconclusive, why
}
