package probe

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A fetch is one way of asking for the card, and what came of it.
type fetch struct {
	redirectChain
	target *url.URL
	manner sdk.Manner
}

// get asks for the card at a URL, and follows redirects as the client does.
func (v *visit) get(target *url.URL, manner sdk.Manner, client sdk.Client, purpose string) fetch {
	request := rpc.Get(target, model.MaxInput).In(manner)
	return fetch{redirectChain: v.sendAndFollow(request, client, purpose), target: target, manner: manner}
}

// succeeded reports whether the fetch ended in a success that could hold a card.
func (f fetch) succeeded() bool { return f.err == nil && f.Status/100 == 2 && !f.IsPage() }

// fetchCards asks for the card as each client does, and lets the client's profile read the card that it gets.
func (v *visit) fetchCards() {
	fetches := make([]fetch, len(v.walkers))
	var workers errgroup.Group
	workers.SetLimit(maxConnections)
	for i, w := range v.walkers {
		client := w.Client
		if client.Walked() && v.source.CardURL != nil {
			workers.Go(func() error {
				target, manner := v.cardRequest(client)
				fetches[i] = v.get(target, manner, client, "the card, as "+client.Name+" asks")
				return nil
			})
		}
	}
	_ = workers.Wait() // a failure is a reply, not an error

	decoded := newDecodedCards(v.source.Card, v.trail)
	for i, w := range v.walkers {
		if fetches[i].response == nil {
			w.read(decoded, v.source.Card, i)
			w.leaveOutUnlessWalked()
			continue
		}
		w.Fetched = fetches[i].exchange
		card, stopped := v.cardOf(w.Client, fetches[i], decoded)
		if card == nil {
			w.stop(sdk.Fetch, stopped)
		} else {
			w.read(decoded, card, i)
		}
	}
}

// cardRequest returns where and how a client asks for the card. If the user typed the URL of the card's own file, we
// assume that they give their clients that URL too.
func (v *visit) cardRequest(client sdk.Client) (*url.URL, sdk.Manner) {
	target, manner := client.CardRequest(v.source.Typed)
	if strings.HasSuffix(strings.ToLower(v.source.Typed.Path), ".json") {
		target = v.source.Typed
	}
	return target, manner
}

// read records the card that a client got, and what its profile makes of that card.
func (w *walker) read(decoded *decodedCards, card *model.Card, client int) {
	fetched := w.Fetched
	w.Result = decoded.resultsOn(card)[client]
	w.Card = card
	w.Fetched = fetched
}

// leaveOutUnlessWalked keeps a client whose requests are not known out of the verdict.
func (w *walker) leaveOutUnlessWalked() {
	if w.Client.Walked() {
		return
	}
	w.LeftOut = true
	best := w.best()
	if best.Outcome.Through() {
		best.Harm = sdk.Harm{
			Outcome: sdk.Unconfirmed,
			Stage:   sdk.Call,
			Why:     "takes the card, but its requests are not known",
		}
	}
}

// cardOf returns the card that a client reads from its fetch, or else why it has none.
func (v *visit) cardOf(client sdk.Client, f fetch, decoded *decodedCards) (*model.Card, ruling) {
	if f.wasWithheld() {
		return nil, withheld(f.response)
	}
	if f.err != nil || f.stop != "" || !client.TakesCardStatus(f.Status) {
		return nil, v.whyNoCard(f)
	}
	if f.Gzipped() && !f.manner.Gzip {
		return nil, compressedUnasked(f)
	}
	card := decoded.decode(f.Body)
	switch {
	case card == nil || !card.Evidence().IsCard():
		stopped := v.whyNoCard(f)
		stopped.outcome = sdk.Rejects
		return nil, stopped
	case !card.Alone():
		return nil, inEnvelope(f)
	}
	return card, ruling{}
}

// cards lists the distinct cards that the search and the clients got.
func (v *visit) cards() []*model.Card {
	cards := []*model.Card{v.source.Card}
	for _, w := range v.walkers {
		if w.Card != nil && !slices.Contains(cards, w.Card) {
			cards = append(cards, w.Card)
		}
	}
	return cards
}
