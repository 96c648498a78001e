package probe

import (
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
)

// survey asks for the card again in the ways that show how it is served: from another origin, without credentials,
// and under both of its well-known names.
func (v *visit) survey() {
	cardURL := v.source.CardURL
	if cardURL == nil {
		return
	}
	get := func(target *url.URL) *rpc.Request { return rpc.Get(target, model.MaxInput).As(v.trail.Found.Version) }
	// Most servers answer with CORS headers only to a request that has an Origin.
	v.trail.Again = v.askForCard(get(cardURL).With("Origin", model.ForeignOrigin), "again")
	if v.client.HasCredentials() {
		v.trail.Anonymous = v.askForCard(get(cardURL).Anonymously(), "without credentials")
	}
	switch {
	case strings.HasSuffix(cardURL.Path, model.WellKnown):
		v.trail.NewName = v.trail.Found
		v.trail.OldName = v.askForCard(get(cardURL.JoinPath("../..", model.OldWellKnown)), "under the old name")
	case strings.HasSuffix(cardURL.Path, model.OldWellKnown):
		v.trail.OldName = v.trail.Found
		v.trail.NewName = v.askForCard(get(cardURL.JoinPath("../..", model.WellKnown)), "under the current name")
	}
}

func (v *visit) askForCard(request *rpc.Request, purpose string) *model.Exchange {
	exchange, _ := v.source.AskForCard(v.ctx, request, purpose) // A refusal is an answer too.
	v.record(exchange)
	return exchange
}
