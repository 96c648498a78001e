package load

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// generations returns the generations to ask as: the one whose version the user named, or else both, with 1.0 first.
func (o Options) generations() []schema.Generation {
	switch {
	case o.Network.Version == "":
		return []schema.Generation{schema.Gen10, schema.Gen03}
	case strings.HasPrefix(o.Network.Version, "0."):
		return []schema.Generation{schema.Gen03}
	}
	return []schema.Generation{schema.Gen10}
}

// fallback returns the notice that a card came as 0.3 although 1.0 was preferred, or "" if that did not happen.
func (o Options) fallback(g schema.Generation, failed []*model.Exchange) string {
	if g == o.generations()[0] {
		return ""
	}
	if len(failed) == 0 || failed[0].Generation() == g {
		return "fetched as 0.3, because the card has no 1.0 interface to ask"
	}
	return "fetched as 0.3, because asking as 1.0 failed: " + failed[0].Miss
}

// noCard starts the error for calls that gave no card.
func (o Options) noCard(message string) *model.Error {
	if o.Network.Version != "" {
		message += " for " + string(o.generations()[0]) + " clients"
	}
	return &model.Error{Message: message}
}

// definitionsOf returns what to fit a gRPC reply to first. The method that gave it tells its generation.
func (o Options) definitionsOf(g schema.Generation) []*schema.Definition {
	own := slices.DeleteFunc(slices.Clone(o.Definitions), func(d *schema.Definition) bool { return d.Generation != g })
	return slices.Concat(own, []*schema.Definition{g.Definition()}, o.Definitions)
}

// fetchOverGRPC loads a grpc:// source. Neither service has a call for the public card.
func (r *Result) fetchOverGRPC(ctx context.Context) error {
	r.Trail = &model.Trail{Typed: r.Name}
	at := model.Interface{URL: r.Typed.String(), Binding: rpc.GRPC}
	failure := r.options.noCard("no card found")
	for _, g := range r.options.generations() {
		exchange, err := r.call(ctx, at, g, nil)
		r.Trail.Exchanges = append(r.Trail.Exchanges, exchange)
		if err == nil {
			r.Card = exchange.Card
			r.Fallback = r.options.fallback(g, r.Trail.Exchanges)
			r.Trail.Found = exchange
			r.Trail.Public = r.Client.Settle()
			return nil
		}
		failure.Hint = "over gRPC a 1.0 server gives only its extended card; " + r.credentialsHint(exchange)
		failure.Details = append(failure.Details, describe(exchange))
		if network, ok := errors.AsType[*web.Failure](err); ok {
			failure.Hint = network.Hint
			if errors.Is(err, web.ErrTooLarge) {
				failure.Blame = model.BlameLimit
			}
			break
		}
	}
	return failure
}

// Extended fetches the extended card of a fetched source, from the first of its interfaces that gives one.
// It asks as the generation that the options name. If they name none, it asks as 1.0 and then as 0.3, and
// [Result.Fallback] tells when only the second gave a card.
func (r *Result) Extended(ctx context.Context) (*Result, error) {
	const mostTried = 6
	if r.Trail == nil {
		message := "only a card from the network has an extended card to fetch"
		if r.Typed != nil {
			message = "a card inside a reply has no extended card to fetch, since that would contact another host"
		}
		return nil, &model.Error{Source: r.Name, Message: message, Hint: "give the agent's URL"}
	}
	failure := r.options.noCard("no extended card")
	failure.Hint = "the card has no interface that can be asked; run cardscope check to see why"
	var failed []*model.Exchange
	for _, g := range r.options.generations() {
		card := cmp.Or(r.Trail.For(g).Card, r.Card)
		for _, at := range check.Interfaces(card) {
			if at.Skip != "" || !slices.Contains(at.Declared, string(g)) || len(failed) == mostTried {
				continue
			}
			exchange, err := r.call(ctx, at, g, rpc.RequiredExtensions(card))
			if err == nil {
				extended := r.With(exchange)
				extended.Name = r.Name + " (extended)"
				extended.Public = r
				extended.Fallback = r.options.fallback(g, failed)
				extended.options.Extended = true
				return extended, nil
			}
			failed = append(failed, exchange)
			failure.Details = append(failure.Details, describe(exchange)+bodyOf(err))
			failure.Refused = failure.Refused || refused(exchange)
			if network, ok := errors.AsType[*web.Failure](err); ok && network.Hint != "" {
				failure.Hint = network.Hint
			} else if len(failed) == 1 {
				failure.Hint = r.credentialsHint(exchange) + "; the agent may also have no extended card"
			}
		}
	}
	return nil, named(failure, r.Name)
}

// With returns the source with the card of another of its exchanges.
func (r *Result) With(exchange *model.Exchange) *Result {
	other := *r
	other.Card = exchange.Card
	other.Name = r.at.nameOfCard(exchange)
	trail := *r.Trail
	switch exchange {
	case trail.Found:
		return r
	case trail.Other:
		trail.Found, trail.Other = trail.Other, trail.Found
		other.Trail = &trail
		other.options.Network.Version = cmp.Or(exchange.Version, string(schema.Gen03))
	default: // the exchange is a call, so no URL gives this card to a GET
		other.Trail = &model.Trail{
			Typed:     trail.Typed,
			Exchanges: []*model.Exchange{exchange},
			Found:     exchange,
			Public:    trail.Public,
			Source:    trail.Source,
		}
		other.CardURL = nil
	}
	return &other
}

// call asks one interface for its card. The exchange is complete even with an error.
func (r *Result) call(
	ctx context.Context, at model.Interface, g schema.Generation, extensions []string,
) (*model.Exchange, error) {
	request, err := rpc.GetCard(at, g)
	if err != nil {
		return &model.Exchange{URL: at.Binding, Miss: model.MessageOf(err)}, err
	}
	request = request.Activating(extensions)
	reply, err := request.Do(ctx, r.Client)
	exchange := request.Record(r.Client, "", reply, err)
	switch {
	case err != nil:
	case reply.Code == "OK":
		exchange.Card, err = decode.Card(reply.Body, decode.Binary, r.options.definitionsOf(g)...)
	case reply.Code != "":
		err = errors.New(reply.Code + ": " + phrase.Shorten(reply.Message, 200))
	default:
		exchange.Card, err = cardIn(reply.Reply, Options{}, model.AgentCard)
	}
	recordMiss(exchange, err)
	return exchange, err
}

// IsPrivate reports whether the card came from a call, as an extended card does, and so may be for some callers only.
func (r *Result) IsPrivate() bool { return r.Trail != nil && r.CardURL == nil }
