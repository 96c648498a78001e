// Package clients is the Clients screen: what each official SDK does with a card, and with its running agent.
package clients

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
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
		OpenReply:  openReply,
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

// openReply returns the request that opens one event of a reply, side by side.
func openReply(name string, event *model.Card, path string) action.Request {
	return screens.Inspect{Card: &load.Result{Name: name, Card: event}, Over: true, Path: path}
}
