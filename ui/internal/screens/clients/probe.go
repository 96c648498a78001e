package clients

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// A trial makes requests to an agent, and tells of each one.
type trial func(context.Context, func(*model.Exchange)) (*probe.Result, error)

func lookups(served *load.Result) trial {
	return func(ctx context.Context, progress func(*model.Exchange)) (*probe.Result, error) {
		return probe.Run(ctx, served, probe.Options{Progress: progress})
	}
}

// Probe returns the work of following each client to the agent of a served card, and then of showing this screen.
func Probe(served *load.Result) action.Request {
	work := running(
		"probing",
		lookups(served),
		func(result *probe.Result) action.Request { return adopt(served, result) },
	)
	work.Background = true
	return work
}

// Send returns the work of probing an agent, so that the user can be told where messages would go. It sends them
// only once the user has typed one, and has agreed.
func Send(served *load.Result) action.Request {
	work := running("probing", lookups(served), func(result *probe.Result) action.Request {
		shown := adopt(served, result)
		shown.Then = func(screens.Subject) action.Request { return askForMessage(served, result) }
		return shown
	})
	work.Prompts = true
	return work
}

func askForMessage(served *load.Result, probed *probe.Result) action.Request {
	destinations := probed.Destinations()
	if len(destinations) == 0 {
		return action.Tell("No client reaches the agent, so there is nowhere to send a message.")
	}
	count := 0
	var detail []text.Line
	for _, d := range destinations {
		count += d.Messages()
		where := fmt.Sprintf("%d in %s over %s to ", d.Messages(), d.Generation, d.Interface.Binding)
		detail = append(detail, text.Join(text.Muted(where), text.Plain(d.Interface.Shown)))
	}
	detail = append(detail, text.Warn("Each is real work for the agent. One that is refused may be tried once more."))
	confirm := func(message string) action.Request {
		send := func(ctx context.Context, progress func(*model.Exchange)) (*probe.Result, error) {
			return probed.Send(ctx, message, progress)
		}
		work := running(
			"waiting for answers",
			send,
			func(result *probe.Result) action.Request { return adopt(served, result) },
		)
		work.Background = true
		question := action.Confirm("Send "+phrase.Count(count, "message")+"?", work, detail...)
		question.Grave = true
		return question
	}
	return action.Prompt{
		Question: "The message, as text or as a JSON object",
		Text:     probed.SampleMessage(),
		Typed:    confirm,
	}
}

// running returns the work of a trial, which counts its requests beside the spinner.
func running(doing string, try trial, then func(*probe.Result) action.Request) action.Work {
	var requests atomic.Int32
	job := func(ctx context.Context) action.Request {
		result, err := try(ctx, func(*model.Exchange) { requests.Add(1) })
		if err != nil {
			return action.Fail("The probe did not finish", err)
		}
		return then(result)
	}
	progress := func() string { return phrase.Count(int(requests.Load()), "request") }
	return action.Work{Doing: doing, Job: job, Progress: progress}
}

// adopt returns the request that shows what a probe has found.
func adopt(served *load.Result, result *probe.Result) screens.Revise {
	return screens.Set(func(s *screens.Subject) {
		if s.Served().Card.Result == served { // The answers do not hold for a card that has been reloaded.
			*s = s.Probed(&analysis.Probe{Result: result})
			s.Conversion = nil
		}
	}).Showing(screens.Clients, view.FirstFailure)
}
