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
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// generations returns both, the one that the options ask as first.
func (o Options) generations() []schema.Generation {
	if strings.HasPrefix(o.Network.Version, "0.") {
		return []schema.Generation{schema.Gen03, schema.Gen10}
	}
	return []schema.Generation{schema.Gen10, schema.Gen03}
}

// definitionsOf returns what to fit a gRPC reply to first. The method that gave it tells its generation.
func (o Options) definitionsOf(g schema.Generation) []*schema.Definition {
	own := slices.DeleteFunc(slices.Clone(o.Definitions), func(d *schema.Definition) bool { return d.Generation != g })
	return slices.Concat(own, []*schema.Definition{g.Definition()}, o.Definitions)
}

// fetchOverGRPC loads a grpc:// source. Neither service has a call for the public card.
func (r *Result) fetchOverGRPC(ctx context.Context) error {
	r.Trail = &model.Trail{Typed: r.Name}
	failure := &model.Error{Message: "no card found", Hint: "over gRPC a 1.0 server gives only its extended card; if it needs credentials, pass --auth"}
	for _, g := range r.options.generations() {
		attempt, err := r.call(ctx, model.Interface{URL: r.typed.String(), Binding: rpc.GRPC}, g)
		r.Trail.Attempts = append(r.Trail.Attempts, attempt)
		if err == nil {
			r.Card, r.Trail.Found, r.Trail.Public = attempt.Card, attempt, r.client.Settle()
			return nil
		}
		failure.Details = append(failure.Details, describe(attempt))
		if network, ok := errors.AsType[*web.Failure](err); ok {
			if failure.Hint = network.Hint; errors.Is(err, web.ErrTooLarge) {
				failure.Blame = model.BlameLimit
			}
			break
		}
	}
	return failure
}

// Extended fetches the extended card of a fetched source, from the first of its interfaces that gives one.
func (r *Result) Extended(ctx context.Context) (*Result, error) {
	const mostTried = 6
	if r.Trail == nil {
		return nil, &model.Error{Source: r.Name, Message: "only a card from the network has an extended card to fetch", Hint: "give the agent's URL"}
	}
	failure := &model.Error{Source: r.Name, Message: "no extended card", Hint: "it usually needs credentials: pass --auth 'Bearer TOKEN' or set CARDSCOPE_AUTH"}
	if r.client.HasCredentials() {
		failure.Hint = "credentials go only to the host and port that you typed; the agent may also have no extended card"
	}
	for _, g := range r.options.generations() {
		for _, at := range check.Interfaces(cmp.Or(r.Trail.For(g).Card, r.Card)) {
			if at.Skip != "" || !slices.Contains(at.Declared, string(g)) || len(failure.Details) == mostTried {
				continue
			}
			attempt, err := r.call(ctx, at, g)
			if err != nil {
				failure.Details = append(failure.Details, describe(attempt))
				if network, ok := errors.AsType[*web.Failure](err); ok {
					failure.Hint = cmp.Or(network.Hint, failure.Hint)
				}
				continue
			}
			extended := r.With(attempt)
			extended.Name, extended.Public, extended.options.Extended = r.Name+" (extended)", r, true
			return extended, nil
		}
	}
	if failure.Details == nil {
		failure.Hint = "the card has no interface that can be asked; cardscope check says why"
	}
	return nil, failure
}

// With returns the source with the card of another of its attempts.
func (r *Result) With(attempt *model.Attempt) *Result {
	other := *r
	other.Card, other.Name = attempt.Card, attempt.URL
	switch trail := *r.Trail; attempt {
	case trail.Found:
		return r
	case trail.Other:
		trail.Found, trail.Other = trail.Other, trail.Found
		other.Trail, other.options.Network.Version = &trail, cmp.Or(attempt.Version, string(schema.Gen03))
	default:
		other.Trail = &model.Trail{Typed: trail.Typed, Attempts: []*model.Attempt{attempt}, Found: attempt, Public: trail.Public}
		other.cardURL = nil
	}
	return &other
}

// call asks one interface for its card. The attempt is complete even with an error.
func (r *Result) call(ctx context.Context, at model.Interface, g schema.Generation) (*model.Attempt, error) {
	request, err := rpc.GetCard(at, g)
	if err != nil {
		return &model.Attempt{URL: at.Binding, Miss: err.Error()}, err
	}
	reply, err := request.Do(ctx, r.client)
	attempt := r.attemptOf(request.URL(), request.Version(), reply.Reply)
	switch {
	case err != nil:
	case reply.Code == "OK":
		attempt.Card, err = decode.Card(reply.Body, decode.Binary, r.options.definitionsOf(g)...)
	case reply.Code != "":
		err = errors.New(reply.Code + ": " + model.Shorten(reply.Message, 200))
	default:
		attempt.Card, err = cardIn(reply.Reply, Options{})
	}
	r.conclude(attempt, err)
	return attempt, err
}
