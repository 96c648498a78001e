package recipes_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	a2a03 "github.com/a2aproject/a2a-go/a2a"
	client03 "github.com/a2aproject/a2a-go/a2aclient"
	resolver03 "github.com/a2aproject/a2a-go/a2aclient/agentcard"
	a2a10 "github.com/a2aproject/a2a-go/v2/a2a"
	client10 "github.com/a2aproject/a2a-go/v2/a2aclient"
	resolver10 "github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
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

// A conversation is what a client saw when it fetched the card, sent a message, got the extended card, and sent again.
type conversation struct {
	PublicCard   cardSummary
	ExtendedCard cardSummary // It is the public card if that claims no other.
	Replies      []string
}

// A cardSummary holds what a client read of a card's skills and security.
type cardSummary struct {
	Skills       int
	Schemes      map[string]string // Each scheme's type is spelt as in 0.3.
	Requirements []interop.Requirement
}

func (c client) converse(t *testing.T, url string) (conversation, error) {
	t.Helper()
	switch c.name {
	case "go-0.3.15":
		return converse03(t.Context(), url)
	case "go-2.7.0":
		return converse10(t.Context(), url, c.binding)
	}
	const script = "testdata/interop/live/js/converse.js"
	fixture.Read(t, script) // This tells Go's test cache of the script.
	release := strings.TrimPrefix(c.name, "js-")
	output, err := exec.Command("node", fixture.Path(script), release, c.binding, url, token).CombinedOutput()
	if err != nil {
		return conversation{}, fmt.Errorf("%w: %s", err, output)
	}
	var seen conversation
	err = json.Unmarshal(output, &seen)
	return seen, err
}

// converse03 lets the SDK choose the credential from the card.
// So the second message gets through only if the extended card has kept its security.
func converse03(ctx context.Context, url string) (seen conversation, err error) {
	card, err := resolver03.DefaultResolver.Resolve(ctx, url)
	if err != nil {
		return seen, err
	}
	credentials := client03.NewInMemoryCredentialsStore()
	credentials.Set("session", "bearer", token)
	ctx = client03.WithSessionID(ctx, "session")
	authenticate := client03.WithInterceptors(&client03.AuthInterceptor{Service: credentials})
	agent, err := client03.NewFromCard(ctx, card, authenticate)
	if err != nil {
		return seen, err
	}
	ask := func() error {
		question := a2a03.NewMessage(a2a03.MessageRoleUser, a2a03.TextPart{Text: "When?"})
		result, err := agent.SendMessage(ctx, &a2a03.MessageSendParams{Message: question})
		if reply, ok := result.(*a2a03.Message); ok {
			text, _ := reply.Parts[0].(a2a03.TextPart)
			seen.Replies = append(seen.Replies, text.Text)
		}
		return err
	}

	seen.PublicCard = summarize(interop.Security03(card))
	seen.PublicCard.Skills = len(card.Skills)
	if err := ask(); err != nil {
		return seen, err
	}
	if card, err = agent.GetAgentCard(ctx); err != nil {
		return seen, err
	}
	seen.ExtendedCard = summarize(interop.Security03(card))
	seen.ExtendedCard.Skills = len(card.Skills)
	err = ask()
	return seen, err
}

// converse10 is converse03 for the 1.0 SDK.
func converse10(ctx context.Context, url, binding string) (seen conversation, err error) {
	card, err := resolver10.DefaultResolver.Resolve(ctx, url)
	if err != nil {
		return seen, err
	}
	credentials := client10.NewInMemoryCredentialsStore()
	credentials.Set("session", "bearer", token)
	ctx = client10.AttachSessionID(ctx, "session")
	transport := client10.WithJSONRPCTransport(nil)
	if binding != "JSONRPC" {
		transport = client10.WithRESTTransport(nil)
	}
	authenticate := client10.WithCallInterceptors(&client10.AuthInterceptor{Service: credentials})
	agent, err := client10.NewFromCard(ctx, card, client10.WithDefaultsDisabled(), transport, authenticate)
	if err != nil {
		return seen, err
	}
	ask := func() error {
		question := a2a10.NewMessage(a2a10.MessageRoleUser, a2a10.NewTextPart("When?"))
		result, err := agent.SendMessage(ctx, &a2a10.SendMessageRequest{Message: question})
		if reply, ok := result.(*a2a10.Message); ok {
			seen.Replies = append(seen.Replies, reply.Parts[0].Text())
		}
		return err
	}

	seen.PublicCard = summarize(interop.Security10(card))
	seen.PublicCard.Skills = len(card.Skills)
	if err := ask(); err != nil {
		return seen, err
	}
	if card.Capabilities.ExtendedAgentCard {
		if card, err = agent.GetExtendedAgentCard(ctx, &a2a10.GetExtendedAgentCardRequest{}); err != nil {
			return seen, err
		}
	}
	seen.ExtendedCard = summarize(interop.Security10(card))
	seen.ExtendedCard.Skills = len(card.Skills)
	err = ask()
	return seen, err
}

func summarize(schemes map[string]interop.Scheme, requirements []interop.Requirement) cardSummary {
	summary := cardSummary{Schemes: map[string]string{}, Requirements: requirements}
	for name, scheme := range schemes {
		summary.Schemes[name] = scheme.Type
	}
	return summary
}
