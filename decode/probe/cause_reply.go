package probe

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

const (
	ruleOtherGeneration = "other-generation"
	ruleAgentDies       = "agent-dies"
	ruleFalseCapability = "false-capability"
)

// judgeTalks gives each client its answers, and finds the cause of each flaw.
func (v *visit) judgeTalks(talks []*talk) {
	v.notTested = slices.DeleteFunc(slices.Clone(v.notTested), func(what string) bool {
		isSettled := func(t *talk) bool {
			return what == untestedSend && t.plain != nil || what == untestedStream && (t.stream != nil || !t.Streams)
		}
		return slices.ContainsFunc(talks, isSettled)
	})
	var causes causeList
	// The replies to 1.0 come first, because they show a half-done migration most plainly.
	slices.SortStableFunc(talks, func(a, b *talk) int { return cmp.Compare(b.Generation, a.Generation) })
	for _, t := range talks {
		for _, w := range t.callers {
			t.judge(w, &causes)
		}
		for _, sent := range []*model.Exchange{cmp.Or(t.fuller, t.plain), t.stream} {
			if flaw := firstBreach(sent); flaw != nil {
				v.remarks = append(v.remarks, causes.merged(t.causeOf(sent, flaw)))
			}
		}
		if t.afterwards != nil {
			v.remarks = append(v.remarks, causes.merged(t.afterwards))
		}
	}
	for _, w := range v.walkers {
		if best := w.best(); best.Send == nil && best.Outcome.Reaches() {
			best.Send = &sdk.Answer{Hearing: sdk.MayNotHear}
			w.stop(sdk.Call, ruling{outcome: sdk.Unconfirmed, why: "reaches the agent, where no message was sent"})
			best.Confirmed = false
		}
	}
}

// firstBreach returns the first flaw of a reply that is worth a warning even if no client minds it, or nil.
func firstBreach(sent *model.Exchange) *model.Flaw {
	if sent == nil {
		return nil
	}
	for i, flaw := range sent.Heard.Flaws {
		if !flaw.Kind.Valid() || flaw.Kind == model.HeldBack {
			return &sent.Heard.Flaws[i]
		}
	}
	return nil
}

// judge records what a client makes of the replies. That counts for more than what its lookup showed.
func (t *talk) judge(w *walker, causes *causeList) {
	if t.plain == nil {
		return
	}
	best := w.best()
	best.Send = t.answerFor(w.Client)
	if t.stream != nil {
		best.Stream = new(w.Client.Hear(t.stream.Heard))
		best.Stream.Sent = t.stream
		if best.Stream.Failed() && t.stream.Heard.Has(model.NeverEnds) && best.Send.Hearing == sdk.MayNotHear {
			// The stream shows that more time would not have helped.
			best.Send = &sdk.Answer{Hearing: sdk.Silent, Flaw: best.Stream.Flaw, Sent: t.plain}
		}
	}
	worst := best.Send
	if best.Stream.Failed() && !worst.Failed() || worst.Hearing == sdk.Hears && best.Stream != nil {
		worst = best.Stream
	}
	best.Confirmed = best.Send.Hearing == sdk.Hears
	if worst.Hearing == sdk.Hears {
		w.clearLookupFault()
		return
	}
	r := ruling{outcome: sdk.CallFails, why: "gets no answer, and no error", cause: t.causeOf(worst.Sent, worst.Flaw)}
	switch {
	case r.cause.Rule == ruleUnconfirmed:
		r.outcome = sdk.Unconfirmed
		r.why = "cannot be confirmed: " + r.cause.Message
		*worst = sdk.Answer{Hearing: sdk.MayNotHear, Sent: worst.Sent}
	case worst.Hearing == sdk.MayNotHear:
		r.outcome = sdk.Unconfirmed
		r.why = "was never run on such a reply"
	case worst.Hearing == sdk.Errs:
		r.why = "fails, because " + worst.Flaw.Message
	case silences[worst.Flaw.Kind] != "":
		r.why = silences[worst.Flaw.Kind] + ", and no error"
	}
	r.cause = causes.merged(r.cause)
	w.stop(sdk.Call, r)
	best.Error = worst.Error
}

// silences says what a client's user gets in the place of a proper answer, where that is more than nothing.
var silences = map[model.FlawKind]string{
	model.NotFromAgent: "gets a wrong role",
	model.Unfinished:   "gets no final state",
	model.OpenEvent:    "misses the last event",
	model.OpenLine:     "misses the last event",
	model.NeverEnds:    "waits without end",
	model.TaskFailed:   "gets a failed task",
}

// answerFor returns what a client makes of the reply to the plain message that is most like its own.
func (t *talk) answerFor(client sdk.Client) *sdk.Answer {
	sent := t.plain
	wishes := client.Wishes(t.Generation)
	if t.fuller != nil && (wishes == sdk.AllWishes || isRefusal(t.fuller)) {
		sent = t.fuller
	}
	answer := client.Hear(sent.Heard)
	answer.Sent = sent
	return &answer
}

// clearLookupFault lets a client through whose lookup failed, now that its message has been answered.
func (w *walker) clearLookupFault() {
	if best := w.best(); !best.Outcome.Reaches() {
		best.Harms = best.Harms[1:]
		best.Harm = sdk.Harm{Outcome: sdk.OK}
		if len(best.Harms) > 0 {
			best.Harm = best.Harms[0]
		}
		w.cause = nil
	}
}

// A causeList holds the causes that the messages have shown so far.
type causeList []*check.Finding

// merged returns an earlier cause that accounts for this one too, or else adds this one. One executor stands behind
// every interface, so its fault shows at each of them, and in each generation in another way.
func (all *causeList) merged(cause *check.Finding) *check.Finding {
	followsFromExecutor := []string{ruleOtherGeneration, "agent-error", "no-answer", "unfinished-task"}
	for _, earlier := range *all {
		if earlier.Fix == cause.Fix ||
			earlier.Rule == ruleOtherGeneration && slices.Contains(followsFromExecutor, cause.Rule) {
			return earlier
		}
	}
	*all = append(*all, cause)
	return cause
}

// causeOf names the cause of a flaw in a reply.
func (t *talk) causeOf(sent *model.Exchange, flaw *model.Flaw) *check.Finding {
	heard := sent.Heard
	if first := firstBreach(sent); flaw.Kind > model.NoFirstTask && first != nil && first.Kind > model.PastLimit {
		flaw = first // What is missing in the end follows from what could not be read.
	}
	if last := &heard.Flaws[len(heard.Flaws)-1]; flaw.Kind == model.LongSilence && last.Kind == model.NeverEnds {
		flaw = last
	}
	known := sdk.CauseOf(flaw.Kind)
	cause := &check.Finding{Rule: known.Rule, Message: flaw.Message, Fix: known.Fix, Said: sent.Reply, Interface: &t.at}
	said := strings.ToLower(flaw.Got)
	isError := flaw.Kind == model.AgentError || flaw.Kind == model.ErrorForStream || flaw.Kind == model.BadStatus
	explain := func(rule, message, fix string) {
		cause.Rule = rule
		cause.Message = message
		cause.Fix = fix
	}
	switch foreign := foreignIn(heard); {
	case flaw.Kind == model.CutOff && t.afterwards != nil:
		return t.afterwards
	case foreign != "" && flaw.Kind > model.PastLimit && heard.Generation == schema.Gen10:
		explain(ruleOtherGeneration, "the agent answers 1.0 calls with 0.3 "+foreign, portExecutor)
	case foreign != "" && flaw.Kind > model.PastLimit:
		explain(ruleOtherGeneration, "the agent answers 0.3 calls with 1.0 "+foreign,
			"have the executor write what its SDK's generation reads, or upgrade the SDK to match it")
	case !isError:
	case slices.ContainsFunc(oldExecutorErrors, func(words string) bool { return strings.Contains(said, words) }):
		explain(ruleOtherGeneration, "the agent's SDK cannot use what its executor publishes, "+
			"as when the SDK is upgraded and the executor is not", portExecutor)
	case strings.Contains(said, "should enqueue task before"):
		explain(
			"no-first-task",
			"the executor updates its task before it has published it",
			sdk.CauseOf(model.NoFirstTask).Fix,
		)
	case isDenial(sent.Status):
		explain(ruleUnconfirmed, "the agent takes lookups, but wants other credentials for a message",
			"pass credentials that may send messages, with --auth, -H or --client-id")
	case sent.Status == http.StatusTooManyRequests:
		explain(ruleUnconfirmed, "the agent limits the rate of messages", "probe again later")
	case !t.content.Is(model.Object) && !takesText(t.callers[0].Card):
		explain(ruleUnconfirmed, "the agent refuses text, and its card offers no input mode for text",
			"send a JSON object that the agent takes, in the place of the text")
	case sent == t.plain && t.fuller != nil && !isRefusal(t.fuller):
		explain("message-refused", "the server refuses a message whose configuration has no acceptedOutputModes",
			"make the server treat configuration, and every field in it, as optional")
	case sent.Status == http.StatusRequestEntityTooLarge:
		explain("message-refused", "a message of this size is too large for the server, or for a proxy",
			"raise the limit on a request's body, which nginx calls client_max_body_size")
	case sent.Status == http.StatusGatewayTimeout:
		explain("slow-answer", "a proxy gives up before the agent has answered", sdk.CauseOf(model.CutOff).Fix)
	case heard.Streamed && isUnsupported(sent.Reply):
		cause = t.falseClaim("streaming", sent.Reply)
	}
	return cause
}

// oldExecutorErrors are what the JS SDK 1.x answers when its executor publishes the events or the parts of 0.3.
var oldExecutorErrors = []string{"cannot read properties of undefined (reading 'id')", "invalid v1.0 part"}

// foreignIn names what a reply writes as the other generation does, as in "parts and roles".
func foreignIn(heard *model.Reply) string {
	var nouns []string
	for _, flaw := range heard.Flaws {
		if flaw.Foreign != "" && !slices.Contains(nouns, flaw.Foreign) {
			nouns = append(nouns, flaw.Foreign)
		}
	}
	return phrase.Enumerate(nouns)
}

// SampleMessage returns a message to start from, of a kind that the agent's card says it takes.
func (r *Result) SampleMessage() string {
	if takesText(r.visit.source.Card) {
		return "hello"
	}
	return "{}"
}

// takesText reports whether a card leaves it open that its agent takes a text part.
func takesText(card *model.Card) bool {
	modes := card.Doc.Get("defaultInputModes").Items()
	for _, skill := range card.Doc.Get("skills").Items() {
		modes = append(modes, skill.Get("inputModes").Items()...)
	}
	isText := func(mode *model.Value) bool { return strings.Contains(mode.Str(), "text") || mode.Str() == "*/*" }
	return len(modes) == 0 || slices.ContainsFunc(modes, isText)
}
