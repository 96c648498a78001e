package probe

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// testClaims asks about the unknown task in the two ways that need a capability. An agent that has the capability
// says that there is no such task, and one without it says that the operation is not supported.
func (v *visit) testClaims(e *endpoint, g schema.Generation) {
	calls := []struct {
		capability string
		rpc.TaskCall
	}{{"streaming", rpc.Subscribe}, {"pushNotifications", rpc.ListPushes}}
	for _, call := range calls {
		if !claims(v.source.Card, call.capability) {
			continue
		}
		request, err := call.For(e.at, g, e.taskID)
		if err != nil {
			continue
		}
		got := e.control(request.In(rpc.Plain(g)), nil)
		if got.shows != taskUnknown && isUnsupported(got.said()) {
			e.remarks = append(e.remarks, e.falseClaim(call.capability, got.said()))
		}
	}
}

// isUnsupported reports whether a server has said that it does not offer an operation.
func isUnsupported(said string) bool {
	signs := []string{
		codeUnsupported,
		codeNoPush,
		"UNSUPPORTED_OPERATION",
		"NOTIFICATION_NOT_SUPPORTED",
		"is not supported by the agent",
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(said, sign) })
}

// falseClaim explains a capability that the card claims, and that the server says it does not have.
func (e *endpoint) falseClaim(capability, said string) *check.Finding {
	return &check.Finding{
		Rule:      ruleFalseCapability,
		Message:   "the card claims " + capability + ", and the server says that it does not support that",
		Fix:       "set the server up for " + capability + ", and give its SDK the served card; or drop the claim",
		Said:      said,
		Interface: &e.at,
	}
}
