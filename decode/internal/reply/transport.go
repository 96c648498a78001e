package reply

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// readTransport splits what has arrived into events, and reads each.
func (r *reader) readTransport(got rpc.Reply, err error) {
	label, _, _ := strings.Cut(got.Header.Get("Content-Type"), ";") // The JS clients mind its case.
	label = strings.TrimSpace(label)
	if got.Status/100 == 2 && got.Status != http.StatusOK {
		r.flag(model.OddSuccess, "a message gets HTTP "+statusOf(got), statusOf(got))
	}
	switch {
	case r.Binding == rpc.GRPC:
		for _, message := range got.Messages {
			r.readBytes(message)
		}
	case got.Status == 0, err != nil && !r.Streamed:
	case got.Status/100 != 2:
		r.refusal(got)
	case !r.Streamed:
		if label != "application/json" && label != "application/a2a+json" {
			r.flag(model.NotLabelled, "the reply is labelled "+phrase.Quote(label), label)
		}
		r.readJSON(string(got.Body))
	case jsontext.Value(got.Body).IsValid():
		r.insteadOfStream(got, label)
	default:
		if label != "text/event-stream" {
			r.flag(model.NotAStream, "the stream is labelled "+phrase.Quote(label), label)
		}
		r.readStream(string(got.Body), err == nil)
	}
}

// refusal reads an HTTP status that is no success.
func (r *reader) refusal(got rpc.Reply) {
	if code, message := rpc.ErrorIn(got.Body); code != "" && message != "" {
		r.fail(message, "")
		return
	}
	r.flag(model.BadStatus, "a message gets HTTP "+statusOf(got), statusOf(got))
}

func statusOf(got rpc.Reply) string {
	return fmt.Sprintf("%d %s", got.Status, http.StatusText(got.Status))
}

// fail records an error of the agent's. It has a key if it stands in the place of a result, with no other sign.
func (r *reader) fail(said, key string) {
	message := "a message ends in the error " + phrase.Quote(said)
	r.add(model.Flaw{Kind: model.AgentError, Message: message, Got: said, Key: key})
}

func (r *reader) insteadOfStream(got rpc.Reply, label string) {
	if code, message := rpc.ErrorIn(got.Body); code != "" {
		r.flag(model.ErrorForStream, "a streamed message ends in the error "+phrase.Quote(message), message)
		return
	}
	r.flag(model.JSONForStream, "a streamed message gets one JSON reply, and no stream", label)
	r.readJSON(string(got.Body))
}

// readStream reads server-sent events. Of a stream that has not ended, it leaves out an event that is not whole.
func (r *reader) readStream(body string, ended bool) {
	for _, event := range decode.Events(body) {
		switch {
		case strings.TrimSpace(event.Data) == "":
			r.flag(model.BlankEvent, "an event has no data", "")
			continue
		case event.Closed:
		case !ended:
			return
		case strings.HasSuffix(body, "\n"):
			r.flag(model.OpenEvent, "no blank line follows the last event", "")
		default:
			r.flag(model.OpenLine, "no line end follows the last event", "")
		}
		if strings.Contains(event.Data, "\n") {
			r.flag(model.SplitEvent, `an event is spread over several "data:" lines`, "")
		}
		if _, message := rpc.ErrorIn([]byte(event.Data)); event.Type == "error" && r.Binding == rpc.REST {
			r.fail(message, "")
			continue
		}
		r.readJSON(event.Data)
	}
}

// readEnding notes how long the reply took, and how it ended.
func (r *reader) readEnding(got rpc.Reply, err error) {
	const pythonWaits = 5 * time.Second
	longest, last := silences(got)
	if longest >= pythonWaits {
		r.flag(model.LongSilence, fmt.Sprintf("the agent is silent for %.0f s", longest.Seconds()), "")
	}
	failure, _ := errors.AsType[*web.Failure](err)
	switch {
	case errors.Is(err, web.ErrTooLarge):
		r.flag(model.PastLimit, "the reply is too long to be judged: "+err.Error(), "")
	case failure != nil && failure.TimedOut:
		r.stillOpen(got.Elapsed, last)
	case err != nil:
		after := fmt.Sprintf(" after %.1f s of silence", last.Seconds())
		r.flag(model.CutOff, "the connection breaks"+after, err.Error())
	case got.Code != "" && got.Code != "OK":
		r.fail(got.Message, "")
	case !r.Has(model.BadStatus) && !r.Has(model.AgentError) && !r.Has(model.ErrorForStream):
		r.judgeWhole()
		r.noticeHolding(got.Arrivals)
	}
}

// stillOpen judges a reply that has not ended when the time is up. It has been silent for the last of that time.
func (r *reader) stillOpen(waited, silent time.Duration) {
	switch {
	case r.State == "input-required", r.State == "auth-required": // A stream may wait for the user.
	case r.Answer != "" && silent > waited/2:
		r.flag(model.NeverEnds, "the stream stays open after the answer", r.State)
	default:
		r.flag(model.PastLimit, fmt.Sprintf("no whole reply comes within %.0f s", waited.Seconds()), "")
	}
}

// silences returns the longest time in which nothing of a reply arrived, and the time after its last piece.
func silences(got rpc.Reply) (longest, last time.Duration) {
	var previous time.Duration
	for _, arrival := range got.Arrivals {
		longest = max(longest, arrival-previous)
		previous = arrival
	}
	last = got.Elapsed - previous
	return max(longest, last), last
}

// noticeHolding finds a stream whose events all came at its end. A quick one shows nothing either way.
func (r *reader) noticeHolding(arrivals []time.Duration) {
	const late = 700 * time.Millisecond
	if r.Binding != rpc.GRPC && len(arrivals) > 0 {
		arrivals = arrivals[1:] // The headers may pass where the body does not.
	}
	if len(r.Events) < 2 || len(arrivals) == 0 {
		return
	}
	first := arrivals[0]
	spread := arrivals[len(arrivals)-1] - first
	if first >= late && spread < first/10 {
		message := fmt.Sprintf("the events of a stream arrive all at once, after %.1f s", first.Seconds())
		r.flag(model.HeldBack, message, "")
	}
}
