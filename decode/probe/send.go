package probe

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/reply"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// MaxMessages bounds the messages of one probe, with those that are streamed or tried again.
const MaxMessages = 8

// A Destination is one generation at one interface, which some counted client has chosen.
type Destination struct {
	Interface  model.Interface
	Generation schema.Generation
	Streams    bool // the card claims streaming, so a second message is streamed

	endpoint *endpoint
}

// Messages returns how many messages a destination gets, unless one is refused.
func (d Destination) Messages() int {
	if d.Streams {
		return 2
	}
	return 1
}

// Destinations says where [Result.Send] would send its messages.
func (r *Result) Destinations() (all []Destination) {
	messages := 0
	for _, w := range r.visit.walkers {
		if !w.Counted() || !w.maySend() || slices.ContainsFunc(all, w.callsAt) {
			continue
		}
		d := Destination{
			Interface:  w.endpoint.at,
			Generation: w.speaks(),
			Streams:    claims(w.Card, "streaming"),
			endpoint:   w.endpoint,
		}
		if messages += d.Messages(); messages <= MaxMessages {
			all = append(all, d)
		}
	}
	return all
}

func claims(card *model.Card, capability string) bool {
	return card.Doc.Get("capabilities").Get(capability).True()
}

func (w *walker) callsAt(d Destination) bool {
	return w.endpoint == d.endpoint && w.speaks() == d.Generation
}

// maySend reports whether a message can tell more about a client than its lookup did.
func (w *walker) maySend() bool {
	switch {
	case w.Called == nil || isDenial(w.Called.Status):
		return false
	case w.best().Outcome.Reaches():
		return true
	}
	return w.cause != nil && slices.Contains(lookupOnlyRules, w.cause.Rule)
}

// lookupOnlyRules name the causes that a lookup meets, and that a message may not.
var lookupOnlyRules = []string{ruleUnconfirmed, "server-error", "reply-type"}

// Send sends a message to each of the [Result.Destinations], and returns the probe with what each client makes of the
// replies. That is real work for the agent. A text that is a JSON object is sent as a data part. Progress may be nil.
func (r *Result) Send(ctx context.Context, text string, progress func(*model.Exchange)) (*Result, error) {
	content, err := decode.Value(model.NewText(text))
	if err != nil || !content.Is(model.Object) {
		content = model.NewString(text)
	}
	v := r.visit.continued(ctx, progress)
	destinations := r.Destinations()
	spare := MaxMessages
	for _, d := range destinations {
		spare -= d.Messages()
	}
	talks := make([]*talk, len(destinations))
	var workers sync.WaitGroup
	for i, d := range destinations {
		talks[i] = v.talkAt(d, content, i < spare)
		workers.Go(talks[i].hold)
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	v.judgeTalks(talks)
	return v.result(), nil
}

// A talk is the messages to one destination, and what came of them.
type talk struct {
	Destination
	*endpoint
	content  *model.Value
	callers  []*walker
	mayRetry bool

	sparest       sdk.Wishes
	plain, fuller *model.Exchange // the second is made only if the first is refused
	stream        *model.Exchange
	afterwards    *check.Finding // set if the agent is gone after the messages
}

func (v *visit) talkAt(d Destination, content *model.Value, mayRetry bool) *talk {
	patient := *d.endpoint
	patient.session = v.session
	t := &talk{Destination: d, endpoint: &patient, content: content, mayRetry: mayRetry, sparest: sdk.AllWishes}
	for _, w := range v.walkers {
		if !w.maySend() || !w.callsAt(d) {
			continue
		}
		t.callers = append(t.callers, w)
		if wishes := w.Client.Wishes(d.Generation); w.Counted() {
			t.sparest = min(t.sparest, cmp.Or(wishes, sdk.SomeWishes))
		}
	}
	return t
}

// hold sends the messages, one after another, and stops if the agent has gone.
func (t *talk) hold() {
	wishes := t.sparest
	t.plain = t.say(wishes, false)
	sendsMore := func(w *walker) bool { return w.Client.Wishes(t.Generation) == sdk.AllWishes }
	mayHelp := wishes < sdk.AllWishes && (t.Generation == schema.Gen03 || slices.ContainsFunc(t.callers, sendsMore))
	if t.mayRetry && mayHelp && isRefusal(t.plain) && t.isStillThere(t.plain) {
		t.fuller = t.say(sdk.AllWishes, false)
		if !isRefusal(t.fuller) {
			wishes = sdk.AllWishes
		}
	}
	if t.afterwards == nil && t.isStillThere(cmp.Or(t.fuller, t.plain)) && t.Streams {
		t.stream = t.say(wishes, true)
		t.isStillThere(t.stream)
	}
}

// isRefusal reports whether the server may have refused a request for its form, before the agent did any work.
func isRefusal(sent *model.Exchange) bool {
	const invalidParams = `"code":-32602`
	if sent == nil {
		return false
	}
	statuses := []int{http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusInternalServerError}
	isServers := sent.Heard.Has(model.BadStatus) || sent.Status != http.StatusInternalServerError
	return slices.Contains(statuses, sent.Status) && isServers || strings.Contains(sent.Reply, invalidParams)
}

// say sends one message and reads its reply. It polls a task that is still running, and cancels one that it gives up
// on. It returns nil if the request could not be made.
func (t *talk) say(wishes sdk.Wishes, streamed bool) *model.Exchange {
	message := rpc.Message{ID: randomID(), Content: t.content, Wishes: wishes, Streamed: streamed}
	request, err := message.For(t.at, t.Generation)
	if err != nil {
		return nil
	}
	request = request.In(rpc.Plain(t.Generation)).Activating(t.extensions)
	purpose := "a " + string(t.Generation) + " message"
	if streamed {
		purpose += ", streamed"
		if t.at.Binding != rpc.GRPC {
			request = request.With("Accept", "text/event-stream")
		}
	}
	deadline := time.Now().Add(t.client.Config.Timeout)
	got := t.sendAndFollow(request, sdk.Client{}, purpose)
	if got.exchange == nil || got.wasWithheld() {
		return nil
	}
	call := model.Reply{
		Generation: t.Generation,
		Binding:    t.at.Binding,
		Streamed:   streamed,
		Method:     request.Operation(),
	}
	heard := reply.Read(call, got.Reply, got.err)
	if !streamed {
		heard = t.poll(heard, deadline)
	}
	if heard.Running() {
		t.onTask(rpc.CancelTask, heard.TaskID, "to cancel the task")
	}
	got.exchange.Heard = heard
	return got.exchange
}

// poll looks a running task up until it is done or the time is up, with ever longer pauses.
func (t *talk) poll(heard *model.Reply, deadline time.Time) *model.Reply {
	for pause := 200 * time.Millisecond; heard.Running() && time.Until(deadline) > 0; pause += pause / 2 {
		t.sleep(min(pause, time.Until(deadline)))
		got := t.onTask(rpc.GetTask, heard.TaskID, "whether the task is done")
		if got.exchange == nil {
			break
		}
		heard = reply.Poll(heard, got.Reply, got.err)
		if got.err != nil || heard.Has(model.AgentError) || heard.Has(model.BadStatus) {
			break
		}
	}
	return heard
}

// onTask makes a call about a task, whether or not it has been made before.
func (t *talk) onTask(call rpc.TaskCall, id, purpose string) *response {
	request, err := call.For(t.at, t.Generation, id)
	if err != nil {
		return &response{err: err}
	}
	return t.resend(request.ForAnswer().In(rpc.Plain(t.Generation)).Activating(t.extensions), purpose)
}

func (t *talk) sleep(pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-t.ctx.Done():
	}
}

// isStillThere makes a lookup after a message, and notes it if the agent no longer answers.
func (t *talk) isStillThere(sent *model.Exchange) bool {
	const timeToDie = 300 * time.Millisecond
	if sent == nil {
		return false
	}
	if slices.ContainsFunc(sent.Heard.Flaws, func(f model.Flaw) bool { return f.Kind.Spoils() }) {
		t.sleep(timeToDie)
	}
	got := t.onTask(rpc.GetTask, t.taskID, "whether the agent is still there")
	l := t.read(redirectChain{response: got, first: got})
	if l.shows == unreachable && !l.timedOut() { // An agent that is slow to answer may only be busy.
		t.afterwards = t.fails(l, ruleAgentDies, "the agent stops answering after a message",
			"start it again, and read the end of its log: a message ends its process").cause
	}
	return t.afterwards == nil
}
