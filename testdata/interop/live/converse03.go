package live

import (
	"context"
	"iter"

	"github.com/a2aproject/a2a-go/a2a"
	"github.com/a2aproject/a2a-go/a2aclient"
	"github.com/a2aproject/a2a-go/a2aclient/agentcard"

	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// A client03 is the [goClient] of a2a-go 0.3.15.
type client03 struct {
	*a2aclient.Client
	content any
}

// connect03 lets the SDK choose the credential from the card.
// So a message after the extended card gets through only if that card has kept its security.
func connect03(ctx context.Context, plan Plan) (goClient, Card, error) {
	card, err := agentcard.DefaultResolver.Resolve(ctx, plan.URL)
	if err != nil {
		return nil, Card{}, err
	}
	options := allowed(plan, map[string][]a2aclient.FactoryOption{
		"JSONRPC": {a2aclient.WithJSONRPCTransport(nil)},
		"GRPC":    {a2aclient.WithGRPCTransport(withoutTLS)},
	})
	credentials := a2aclient.NewInMemoryCredentialsStore()
	credentials.Set(session, "bearer", a2aclient.AuthCredential(plan.Token))
	authenticate := a2aclient.WithInterceptors(&a2aclient.AuthInterceptor{Service: credentials})
	client, err := a2aclient.NewFromCard(ctx, card, append(options, a2aclient.WithDefaultsDisabled(), authenticate)...)
	return client03{client, plan.Content}, card03(card), err
}

func card03(card *a2a.AgentCard) Card {
	summary := summarize(interop.Security03(card))
	summary.Skills = len(card.Skills)
	return summary
}

func (c client03) request() *a2a.MessageSendParams {
	var part a2a.Part
	switch content := c.content.(type) {
	case string:
		part = a2a.TextPart{Text: content}
	case map[string]any:
		part = a2a.DataPart{Data: content}
	}
	return &a2a.MessageSendParams{Message: a2a.NewMessage(a2a.MessageRoleUser, part)}
}

func (c client03) send(ctx context.Context) (Event, string, error) {
	result, err := c.SendMessage(a2aclient.WithSessionID(ctx, session), c.request())
	if err != nil {
		return Event{}, "", err
	}
	return event03(result), string(result.TaskInfo().TaskID), nil
}

func (c client03) getTask(ctx context.Context, id string) (Event, error) {
	task, err := c.GetTask(a2aclient.WithSessionID(ctx, session), &a2a.TaskQueryParams{ID: a2a.TaskID(id)})
	if err != nil {
		return Event{}, err
	}
	return event03(task), nil
}

func (c client03) stream(ctx context.Context) iter.Seq2[Event, error] {
	return summarized(c.SendStreamingMessage(a2aclient.WithSessionID(ctx, session), c.request()), event03)
}

func (c client03) getCard(ctx context.Context) (Card, error) {
	card, err := c.GetAgentCard(a2aclient.WithSessionID(ctx, session))
	if err != nil {
		return Card{}, err
	}
	return card03(card), nil
}

var (
	roles03  = map[a2a.MessageRole]string{a2a.MessageRoleUser: "user", a2a.MessageRoleAgent: "agent"}
	states03 = map[a2a.TaskState]string{
		a2a.TaskStateSubmitted:     "submitted",
		a2a.TaskStateWorking:       "working",
		a2a.TaskStateInputRequired: "input-required",
		a2a.TaskStateCompleted:     "completed",
		a2a.TaskStateFailed:        "failed",
	}
)

func event03(event a2a.Event) (seen Event) {
	switch event := event.(type) {
	case *a2a.Message:
		seen = Event{Kind: "message", Role: roles03[event.Role]}
		seen.addParts03(event.Parts)
	case *a2a.Task:
		seen.Kind = "task"
		seen.addStatus03(event.Status)
		seen.addArtifacts03(event.Artifacts...)
		for _, message := range event.History {
			if message != nil && message.Role == a2a.MessageRoleAgent {
				seen.addParts03(message.Parts)
			}
		}
	case *a2a.TaskStatusUpdateEvent:
		seen.Kind = "status"
		seen.addStatus03(event.Status)
	case *a2a.TaskArtifactUpdateEvent:
		seen.Kind = "artifact"
		seen.addArtifacts03(event.Artifact)
	}
	return seen
}

func (e *Event) addStatus03(status a2a.TaskStatus) {
	e.State = states03[status.State]
	if status.Message != nil {
		e.addParts03(status.Message.Parts)
	}
}

func (e *Event) addArtifacts03(artifacts ...*a2a.Artifact) {
	for _, artifact := range artifacts {
		if artifact != nil {
			e.addParts03(artifact.Parts)
		}
	}
}

func (e *Event) addParts03(parts a2a.ContentParts) {
	for _, part := range parts {
		switch part := part.(type) {
		case a2a.TextPart:
			e.Parts = append(e.Parts, part.Text)
		case a2a.DataPart:
			e.Parts = append(e.Parts, dataPart(part.Data))
		case a2a.FilePart:
			e.Parts = append(e.Parts, filePart)
		}
	}
}
