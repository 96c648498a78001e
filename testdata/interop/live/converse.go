package live

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// Clients lists the official clients that this package runs.
func Clients() []string {
	return []string{"js-0.3.14", "js-1.3.0", "js-1.3.0+compat", "go-0.3.15", "go-2.7.0", "go-2.7.0+compat"}
}

// A Plan says what one client does once it has fetched an agent's card.
type Plan struct {
	Client  string
	URL     string // of an agent that the test itself serves
	Binding string // the only one that the client may use; "" turns on all that it ships
	Token   string // for the scheme "bearer"
	Content any    // of each message: a string for a text part, or a map for a data part
	Calls   []Call
	// Patience is how long the client waits for the end of each reply. Zero is a minute.
	Patience time.Duration
}

// A Call is one step of a plan.
type Call string

// The calls.
const (
	Send    Call = "send"   // It looks a task that is still running up again, until that is done.
	Stream  Call = "stream" // It reads to the end of the stream.
	GetCard Call = "card"   // It gives the public card if that claims no extended one.
)

// A Conversation is what a client saw.
type Conversation struct {
	Cards   []Card  // the public one, and then one for each [GetCard]
	Replies []Reply // one for each message
	Error   string  // what ended the conversation early; an error of a message does not
}

// A Card holds what a client read of a card's skills and security.
type Card struct {
	Skills       int
	Schemes      map[string]string // Each scheme's type is spelt as in 0.3.
	Requirements []interop.Requirement
}

// A Reply is what a client handed its user for one message.
type Reply struct {
	Events []Event
	Error  string
	Hangs  bool // the client was still waiting when its patience ended
}

// An Event is a task, a message or an update, as code that is written against the SDK's types reads it.
type Event struct {
	Kind  string // "task", "message", "status" or "artifact"; "" if it is none of them
	Role  string // of a message, spelt as in 0.3; "" if it is not one of the SDK's constants
	State string // likewise, of a task or a status
	// Parts holds each text, and "data:JSON" or "file:" for other content. Of a history it has only the agent's parts.
	Parts []string
}

func (e Event) isRunning() bool {
	return e.Kind == "task" && (e.State == "submitted" || e.State == "working")
}

// A Caller has the official clients call agents. It is safe for concurrent use.
type Caller struct{ node *node }

// StartCaller starts the one Node.js process that serves every plan until the test ends.
func StartCaller(t testing.TB) *Caller {
	t.Helper()
	return &Caller{node: startNode(t, "converse.js")}
}

// Converse carries out a plan.
func (c *Caller) Converse(t testing.TB, plan Plan) (seen Conversation) {
	t.Helper()
	if plan.Patience == 0 {
		plan.Patience = time.Minute
	}
	if strings.HasPrefix(plan.Client, "js-") {
		line, err := json.Marshal(plan)
		if err != nil {
			t.Fatal(err)
		}
		c.node.ask(t, string(line), &seen)
		return seen
	}
	if err := seen.holdInGo(quietly(t.Context()), plan); err != nil {
		seen.Error = err.Error()
	}
	return seen
}

// A goClient is a client of either Go SDK.
type goClient interface {
	// send returns the event with the id of any task.
	send(ctx context.Context) (event Event, taskID string, err error)
	getTask(ctx context.Context, id string) (Event, error)
	stream(ctx context.Context) iter.Seq2[Event, error]
	getCard(ctx context.Context) (Card, error)
	Destroy() error
}

func (c *Conversation) holdInGo(ctx context.Context, plan Plan) error {
	connect := connect10
	if plan.Client == "go-0.3.15" {
		connect = connect03
	}
	client, card, err := connect(ctx, plan)
	if err != nil {
		return err
	}
	defer client.Destroy() //nolint:errcheck // Every reply has been read.
	c.Cards = append(c.Cards, card)
	for _, call := range plan.Calls {
		if call != GetCard {
			c.Replies = append(c.Replies, awaitReply(ctx, client, call, plan.Patience))
			continue
		}
		if card, err = client.getCard(ctx); err != nil {
			return err
		}
		c.Cards = append(c.Cards, card)
	}
	return nil
}

// awaitReply sends one message. A panic of the SDK counts as its error.
func awaitReply(ctx context.Context, client goClient, call Call, patience time.Duration) (reply Reply) {
	// A deadline would be passed on to a gRPC server, whose error could then come before the context has ended.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(patience, cancel).Stop()
	defer func() {
		if cause := recover(); cause != nil {
			reply.Error = fmt.Sprint("panic: ", cause)
		}
	}()
	read := reply.readPlain
	if call == Stream {
		read = reply.readStream
	}
	err := read(ctx, client)
	reply.Hangs = ctx.Err() != nil
	if err != nil && !reply.Hangs {
		reply.Error = err.Error()
	}
	return reply
}

func (r *Reply) readPlain(ctx context.Context, client goClient) error {
	const pause = 100 * time.Millisecond
	event, taskID, err := client.send(ctx)
	for err == nil && event.isRunning() {
		time.Sleep(pause)
		event, err = client.getTask(ctx, taskID)
	}
	r.Events = []Event{event}
	return err
}

func (r *Reply) readStream(ctx context.Context, client goClient) error {
	for event, err := range client.stream(ctx) {
		if err != nil {
			return err
		}
		r.Events = append(r.Events, event)
	}
	return nil
}

var withoutTLS = grpc.WithTransportCredentials(insecure.NewCredentials())

// allowed returns the options of those bindings that a plan allows.
func allowed[Option any](plan Plan, byBinding map[string][]Option) (options []Option) {
	for _, binding := range interop.Bindings() {
		if plan.Binding == "" || plan.Binding == binding {
			options = slices.Concat(options, byBinding[binding])
		}
	}
	return options
}

func summarize(schemes map[string]interop.Scheme, requirements []interop.Requirement) Card {
	card := Card{Schemes: map[string]string{}, Requirements: requirements}
	for name, scheme := range schemes {
		card.Schemes[name] = scheme.Type
	}
	return card
}

// dataPart returns the entry of [Event.Parts] for the value of a data part.
func dataPart(value any) string {
	text, _ := json.Marshal(value) // It has been read from JSON or from protobuf.
	return "data:" + string(text)
}

const filePart = "file:"

// session is the name under which a Go client keeps its token.
const session = "session"

// summarized turns each event of an SDK's stream into an [Event].
func summarized[E any](events iter.Seq2[E, error], summarize func(E) Event) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for event, err := range events {
			if err != nil {
				yield(Event{}, err)
				return
			}
			if !yield(summarize(event), nil) {
				return
			}
		}
	}
}
