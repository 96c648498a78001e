package recipes_test

import (
	"errors"

	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

const token = "sesame"

// A client is one official SDK over one binding.
type client struct{ name, binding string }

var (
	oldClients = []client{{"go-0.3.15", "JSONRPC"}, {"js-0.3.14", "JSONRPC"}, {"js-0.3.14", "HTTP+JSON"}}
	newClients = []client{
		{"go-2.7.0", "JSONRPC"}, {"go-2.7.0", "HTTP+JSON"}, {"js-1.3.0", "JSONRPC"}, {"js-1.3.0", "HTTP+JSON"},
	}
)

// converse has a client fetch the card, send a message, get the extended card, and send again.
// The error is that of the first message that failed, or else the one that ended the conversation.
func (p *project) converse(caller *live.Caller, c client) (live.Conversation, error) {
	p.t.Helper()
	seen := caller.Converse(p.t, live.Plan{
		Client:  c.name,
		URL:     p.url(),
		Binding: c.binding,
		Token:   token,
		Content: "When?",
		Calls:   []live.Call{live.Send, live.GetCard, live.Send},
	})
	for _, reply := range seen.Replies {
		if reply.Error != "" {
			return seen, errors.New(reply.Error)
		}
	}
	if seen.Error != "" {
		return seen, errors.New(seen.Error)
	}
	return seen, nil
}
