// Package clients is the Clients screen: what each official SDK does with a card, and with its running agent.
package clients

import (
	"context"
	"sync/atomic"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Screen shows what is known so far. It contacts nothing until the user asks.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	served := s.Served().Card.Result
	clients := view.Clients{
		Report:     s.Report(),
		Trail:      s.Served().Trail(),
		ForCause:   func(cause *check.Finding) []action.Action { return screens.ForFinding(cause, s.Card.Card.Layout) },
		ForRequest: func(exchange *model.Exchange) []action.Action { return forRequest(served, exchange) },
	}
	return screens.Sheet{Table: clients.Table()}
}

// forRequest offers the card that a request got, if that is not the open one.
func forRequest(served *load.Result, exchange *model.Exchange) []action.Action {
	if exchange.Card == nil || exchange.Card.Text.Content == served.Card.Text.Content {
		return nil
	}
	other := served.With(exchange)
	return []action.Action{
		action.Open.Does(
			"Open the card that this request got",
			screens.Inspect{Card: other, Over: true},
		).Hinted("open"),
		action.Named(
			"Compare with the card that this request got",
			screens.Inspect{Card: other, Older: served, Over: true},
		),
	}
}

// Probe returns the work of following each client to the agent of a served card, and then of showing this screen.
func Probe(served *load.Result) action.Request {
	var requests atomic.Int32
	job := func(ctx context.Context) action.Request {
		options := probe.Options{Progress: func(*model.Exchange) { requests.Add(1) }}
		result, err := probe.Run(ctx, served, options)
		if err != nil {
			return action.Fail("The probe did not finish", err)
		}
		adopt := screens.Set(func(s *screens.Subject) {
			if s.Served().Card.Result == served { // The answers do not hold for a card that has been reloaded.
				*s = s.Probed(&analysis.Probe{Result: result})
				s.Conversion = nil
			}
		})
		return adopt.Showing(screens.Clients, view.FirstFailure)
	}
	progress := func() string { return phrase.Count(int(requests.Load()), "request") }
	return action.Work{Doing: "probing", Job: job, Progress: progress, Background: true}
}
