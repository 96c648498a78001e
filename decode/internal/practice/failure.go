package practice

import (
	"net/http"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A failure is an error of the protocol, which each generation and binding writes in its own way.
type failure struct {
	kind    failureKind
	message string
}

// A failureKind is a row in the protocol's table of errors.
type failureKind struct {
	code       int    // of JSON-RPC, and of HTTP+JSON in 0.3
	reason     string // of the ErrorInfo in 1.0, if there is one
	status     string // of HTTP+JSON in 1.0
	httpStatus int
}

var (
	parseError     = invalidArgument(-32700, "")
	invalidRequest = invalidArgument(-32600, "")
	methodNotFound = notFound(-32601, "")
	invalidParams  = invalidArgument(-32602, "INVALID_PARAMS")

	taskNotFound         = notFound(-32001, "TASK_NOT_FOUND")
	pushNotSupported     = failedPrecondition(-32003, "PUSH_NOTIFICATION_NOT_SUPPORTED")
	unsupportedOperation = failedPrecondition(-32004, "UNSUPPORTED_OPERATION")
	noExtendedCard       = failedPrecondition(-32007, "EXTENDED_AGENT_CARD_NOT_CONFIGURED")
	versionNotSupported  = failedPrecondition(-32009, "VERSION_NOT_SUPPORTED")
)

func invalidArgument(code int, reason string) failureKind {
	return failureKind{code: code, reason: reason, status: "INVALID_ARGUMENT", httpStatus: http.StatusBadRequest}
}

func notFound(code int, reason string) failureKind {
	return failureKind{code: code, reason: reason, status: "NOT_FOUND", httpStatus: http.StatusNotFound}
}

func failedPrecondition(code int, reason string) failureKind {
	return failureKind{code: code, reason: reason, status: "FAILED_PRECONDITION", httpStatus: http.StatusBadRequest}
}

type errorInfo struct {
	Type   string `json:"@type"`
	Reason string `json:"reason"`
	Domain string `json:"domain"`
}

// details returns the ErrorInfo that a 1.0 error carries. A 0.3 error has none.
func (f *failure) details(g schema.Generation) []errorInfo {
	if g == schema.Gen03 || f.kind.reason == "" {
		return nil
	}
	const infoType = "type.googleapis.com/google.rpc.ErrorInfo"
	return []errorInfo{{Type: infoType, Reason: f.kind.reason, Domain: "a2a-protocol.org"}}
}

type rpcError struct {
	Code    int         `json:"code"`
	Message string      `json:"message"`
	Data    []errorInfo `json:"data,omitzero"`
}

func (f *failure) forJSONRPC(g schema.Generation) *rpcError {
	return &rpcError{Code: f.kind.code, Message: f.message, Data: f.details(g)}
}

// writeREST answers with the failure over HTTP+JSON: in 0.3 as a bare JSON-RPC error, and in 1.0 as a
// google.rpc.Status.
func (f *failure) writeREST(w http.ResponseWriter, g schema.Generation) {
	type status struct {
		Code    int         `json:"code"`
		Status  string      `json:"status"`
		Message string      `json:"message"`
		Details []errorInfo `json:"details,omitzero"`
	}
	if g == schema.Gen03 {
		writeJSON(w, f.kind.httpStatus, f.forJSONRPC(g))
		return
	}
	body := status{Code: f.kind.httpStatus, Status: f.kind.status, Message: f.message, Details: f.details(g)}
	writeJSON(w, f.kind.httpStatus, map[string]status{"error": body})
}
