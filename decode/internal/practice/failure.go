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

type failureKind struct {
	code       int    // of JSON-RPC, and of HTTP+JSON in 0.3
	reason     string // of the ErrorInfo in 1.0, if there is one
	status     string // of HTTP+JSON in 1.0
	httpStatus int
}

var (
	parseError     = failureKind{-32700, "", "INVALID_ARGUMENT", http.StatusBadRequest}
	invalidRequest = failureKind{-32600, "", "INVALID_ARGUMENT", http.StatusBadRequest}
	methodNotFound = failureKind{-32601, "", "NOT_FOUND", http.StatusNotFound}
	invalidParams  = failureKind{-32602, "INVALID_PARAMS", "INVALID_ARGUMENT", http.StatusBadRequest}

	taskNotFound         = failureKind{-32001, "TASK_NOT_FOUND", "NOT_FOUND", http.StatusNotFound}
	pushNotSupported     = failureKind{-32003, "PUSH_NOTIFICATION_NOT_SUPPORTED", precondition, http.StatusBadRequest}
	unsupportedOperation = failureKind{-32004, "UNSUPPORTED_OPERATION", precondition, http.StatusBadRequest}
	noExtendedCard       = failureKind{-32007, "EXTENDED_AGENT_CARD_NOT_CONFIGURED", precondition, http.StatusBadRequest}
	versionNotSupported  = failureKind{-32009, "VERSION_NOT_SUPPORTED", precondition, http.StatusBadRequest}
)

const precondition = "FAILED_PRECONDITION"

type errorInfo struct {
	Type   string `json:"@type"`
	Reason string `json:"reason"`
	Domain string `json:"domain"`
}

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
