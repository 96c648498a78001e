package live

import (
	"context"
	"iter"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	grpc03 "github.com/a2aproject/a2a-go/v2/a2agrpc/v0"
	grpc10 "github.com/a2aproject/a2a-go/v2/a2agrpc/v1"

	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// A client10 is the [goClient] of a2a-go 2.7.0.
type client10 struct {
	*a2aclient.Client
	publicCard *a2a.AgentCard
	content    any
}

// connect10 is [connect03] for the 1.0 SDK, with or without its option for 0.3.
func connect10(ctx context.Context, plan Plan) (goClient, Card, error) {
	resolver := *agentcard.DefaultResolver
	options := allowed(plan, map[string][]a2aclient.FactoryOption{
		"JSONRPC":   {a2aclient.WithJSONRPCTransport(nil)},
		"HTTP+JSON": {a2aclient.WithRESTTransport(nil)},
		"GRPC":      {grpc10.WithGRPCTransport(withoutTLS)},
	})
	if strings.HasSuffix(plan.Client, "+compat") {
		resolver.CardParser = a2av0.NewAgentCardParser()
		options = append(options, allowed(plan, map[string][]a2aclient.FactoryOption{
			"JSONRPC":   {a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{})},
			"HTTP+JSON": {a2av0.WithRESTTransport(a2av0.RESTTransportConfig{})},
			"GRPC":      {grpc03.WithGRPCTransport(withoutTLS)},
		})...)
	}
	card, err := resolver.Resolve(ctx, plan.URL)
	if err != nil {
		return nil, Card{}, err
	}
	credentials := a2aclient.NewInMemoryCredentialsStore()
	credentials.Set(session, "bearer", a2aclient.AuthCredential(plan.Token))
	authenticate := a2aclient.WithCallInterceptors(&a2aclient.AuthInterceptor{Service: credentials})
	client, err := a2aclient.NewFromCard(ctx, card, append(options, a2aclient.WithDefaultsDisabled(), authenticate)...)
	return client10{client, card, plan.Content}, card10(card), err
}

func card10(card *a2a.AgentCard) Card {
	summary := summarize(interop.Security10(card))
	summary.Skills = len(card.Skills)
	return summary
}

func (c client10) request() *a2a.SendMessageRequest {
	part := a2a.NewDataPart(c.content)
	if text, isText := c.content.(string); isText {
		part = a2a.NewTextPart(text)
	}
	return &a2a.SendMessageRequest{Message: a2a.NewMessage(a2a.MessageRoleUser, part)}
}

func (c client10) send(ctx context.Context) (Event, string, error) {
	result, err := c.SendMessage(a2aclient.AttachSessionID(ctx, session), c.request())
	if err != nil {
		return Event{}, "", err
	}
	return event10(result), string(result.TaskInfo().TaskID), nil
}

func (c client10) getTask(ctx context.Context, id string) (Event, error) {
	task, err := c.GetTask(a2aclient.AttachSessionID(ctx, session), &a2a.GetTaskRequest{ID: a2a.TaskID(id)})
	if err != nil {
		return Event{}, err
	}
	return event10(task), nil
}

func (c client10) stream(ctx context.Context) iter.Seq2[Event, error] {
	return summarized(c.SendStreamingMessage(a2aclient.AttachSessionID(ctx, session), c.request()), event10)
}

func (c client10) getCard(ctx context.Context) (Card, error) {
	if !c.publicCard.Capabilities.ExtendedAgentCard {
		return card10(c.publicCard), nil
	}
	card, err := c.GetExtendedAgentCard(a2aclient.AttachSessionID(ctx, session), &a2a.GetExtendedAgentCardRequest{})
	if err != nil {
		return Card{}, err
	}
	return card10(card), nil
}

var (
	roles10  = map[a2a.MessageRole]string{a2a.MessageRoleUser: "user", a2a.MessageRoleAgent: "agent"}
	states10 = map[a2a.TaskState]string{
		a2a.TaskStateSubmitted:     "submitted",
		a2a.TaskStateWorking:       "working",
		a2a.TaskStateInputRequired: "input-required",
		a2a.TaskStateCompleted:     "completed",
		a2a.TaskStateFailed:        "failed",
	}
)

func event10(event a2a.Event) (seen Event) {
	switch event := event.(type) {
	case *a2a.Message:
		seen = Event{Kind: "message", Role: roles10[event.Role]}
		seen.addParts10(event.Parts)
	case *a2a.Task:
		seen.Kind = "task"
		seen.addStatus10(event.Status)
		seen.addArtifacts10(event.Artifacts...)
		for _, message := range event.History {
			if message != nil && message.Role == a2a.MessageRoleAgent {
				seen.addParts10(message.Parts)
			}
		}
	case *a2a.TaskStatusUpdateEvent:
		seen.Kind = "status"
		seen.addStatus10(event.Status)
	case *a2a.TaskArtifactUpdateEvent:
		seen.Kind = "artifact"
		seen.addArtifacts10(event.Artifact)
	}
	return seen
}

func (e *Event) addStatus10(status a2a.TaskStatus) {
	e.State = states10[status.State]
	if status.Message != nil {
		e.addParts10(status.Message.Parts)
	}
}

func (e *Event) addArtifacts10(artifacts ...*a2a.Artifact) {
	for _, artifact := range artifacts {
		if artifact != nil {
			e.addParts10(artifact.Parts)
		}
	}
}

func (e *Event) addParts10(parts a2a.ContentParts) {
	for _, part := range parts {
		if part == nil {
			continue
		}
		switch content := part.Content.(type) {
		case a2a.Text:
			e.Parts = append(e.Parts, string(content))
		case a2a.Data:
			e.Parts = append(e.Parts, dataPart(content.Value))
		case a2a.Raw, a2a.URL:
			e.Parts = append(e.Parts, filePart)
		}
	}
}
