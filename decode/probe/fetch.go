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
func (f fetch) succeeded() bool { return f.err == nil && f.Status/100 == 2 && !isPage(f.Reply) }

// fetchCards asks for the card as each client does, and lets the client's profile read the card that it gets.
func (v *visit) fetchCards() {
	fetches := make([]fetch, len(v.walkers))
	var workers errgroup.Group
	workers.SetLimit(maxConnections)
	for i, w := range v.walkers {
		client := w.result.Client
		if client.Walked() && v.cardURL != nil {
			workers.Go(func() error {
				target, manner := v.cardRequest(client)
				fetches[i] = v.get(target, manner, client, "the card, as "+client.Name+" asks")
				return nil
			})
		}
	}
	_ = workers.Wait() // a failure is a reply, not an error

	decoded := newDecodedCards(v.source.Card, v.survey.Trail)
	for i, w := range v.walkers {
		if fetches[i].reply == nil {
			w.read(decoded, v.source.Card, i)
			w.leaveOutUnlessWalked()
			continue
		}
		w.path.Fetch = fetches[i].exchange
		card, stopped := v.cardOf(w.result.Client, fetches[i], decoded)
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
	target, manner := client.CardRequest(v.typed)
	if strings.HasSuffix(strings.ToLower(v.typed.Path), ".json") {
		target = v.typed
	}
	return target, manner
}

// read records the card that a client got, and what its profile makes of that card.
func (w *walker) read(decoded *decodedCards, card *model.Card, client int) {
	w.card = card
	w.result = decoded.resultsOn(card)[client]
}

// leaveOutUnlessWalked keeps a client whose requests are not known out of the verdict.
func (w *walker) leaveOutUnlessWalked() {
	if w.path.Walked {
		return
	}
	w.result.LeftOut = true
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
		return nil, withheld(f.reply)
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
		if w.card != nil && !slices.Contains(cards, w.card) {
			cards = append(cards, w.card)
		}
	}
	return cards
}
