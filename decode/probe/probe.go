// Package probe finds out which clients can use a live agent, and why the others cannot.
//
// Start with [Run] in run.go. It takes each client on a walk: it fetches the card as that client does (fetch.go), lets
// the client's profile choose an interface, and there looks up a task that does not exist (call.go). Such a lookup
// has no side effects, and an agent that answers "task not found" has shown that the client reaches it.
// Only [Result.Send] (send.go) sends a message.
//
// Other programs are promised [Run] and the Report of its result.
//
// Each client's lookup is compared with the plain lookup, which is cardscope's own. Where one fails, control requests
// change one thing at a time to find the cause; the files named cause_ hold those. The result is a ruling: an outcome
// for the client, and a finding for the user. A session (session.go) makes each distinct request only once.
//
// # Adding a cause
//
// List a rule without a find function in model/check/rules_deployment.go. Return a ruling with that rule's name from
// the cause_ file that explains its symptom; endpoint.fails makes one. Any request that it needs must have no side
// effects. Add a deployment that shows it to a table in calls_test.go.
package probe

import (
	"crypto/rand"
	"fmt"

	"github.com/a2a-cardscope/cardscope/model"
)

// A card is a stranger's list of addresses, so it does not get to choose how many connections are made.
const (
	maxInterfaces  = 32
	maxConnections = 8
	maxRequests    = 150 // of the walks and the controls, in one probe
	maxRedirects   = 10
)

// withinLimit marks the interfaces beyond maxInterfaces as skipped.
func withinLimit(interfaces []model.Interface) []model.Interface {
	asked := 0
	for i := range interfaces {
		if interfaces[i].Skip != "" {
			continue
		}
		asked++
		if asked > maxInterfaces {
			interfaces[i].Skip = fmt.Sprintf("it is past the limit of %d interfaces", maxInterfaces)
		}
	}
	return interfaces
}

// randomID returns a version 4 UUID, since some servers check an id's form before they look it up.
func randomID() string {
	var b [16]byte
	_, _ = rand.Read(b[:])  // it never fails
	b[6] = b[6]&0x0f | 0x40 // the version
	b[8] = b[8]&0x3f | 0x80 // the variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
