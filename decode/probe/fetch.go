package probe

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A fetch is one way of asking for the card, and what came of it.
type fetch struct {
	journey
	target *url.URL
	manner sdk.Manner
}

func (v *visit) get(target *url.URL, manner sdk.Manner, client sdk.Client, purpose string) fetch {
	request := rpc.Get(target, model.MaxInput).In(manner)
	return fetch{journey: v.travel(request, client, purpose), target: target, manner: manner}
}

// succeeded reports whether the fetch ended in a success that could hold a card.
func (f fetch) succeeded() bool { return f.err == nil && f.Status/100 == 2 && !isPage(f.Reply) }

// fetchCards asks for the card as each client does, and lets the client's profile read the card that it gets.
func (v *visit) fetchCards() {
	fetches := make([]fetch, len(v.walkers))
	var workers errgroup.Group
	workers.SetLimit(maxConnections)
	for i, w := range v.walkers {
		if client := w.result.Client; client.Walked() && v.cardURL != nil {
			workers.Go(func() error {
				target, manner := v.cardRequest(client)
				fetches[i] = v.get(target, manner, client, "the card, as "+client.Name+" asks")
				return nil
			})
		}
	}
	_ = workers.Wait() // a failure is a reply, not an error

	shelf := newShelf(v.source.Card, v.survey.Trail)
	for i, w := range v.walkers {
		if fetches[i].reply == nil {
			w.read(shelf, v.source.Card, i)
			w.leaveOutUnlessWalked()
			continue
		}
		w.path.Fetch = fetches[i].exchange
		card, stopped := v.cardOf(w.result.Client, fetches[i], shelf)
		if card == nil {
			w.stop(sdk.Fetch, stopped)
		} else {
			w.read(shelf, card, i)
		}
	}
}

// cardRequest returns where and how a client asks. Someone who names a card's own file gives its clients that path too.
func (v *visit) cardRequest(client sdk.Client) (*url.URL, sdk.Manner) {
	target, manner := client.CardRequest(v.typed)
	if strings.HasSuffix(strings.ToLower(v.typed.Path), ".json") {
		target = v.typed
	}
	return target, manner
}

func (w *walker) read(shelf *shelf, card *model.Card, client int) {
	w.card = card
	w.result = shelf.resultsOn(card)[client]
}

func (w *walker) leaveOutUnlessWalked() {
	if w.path.Walked {
		return
	}
	w.result.LeftOut = true
	if best := w.best(); best.Outcome.Through() {
		best.Harm = sdk.Harm{Outcome: sdk.Unconfirmed, Stage: sdk.Call, Why: "takes the card, but its requests are not known"}
	}
}

// cardOf returns the card that a client reads from its fetch, or else why it has none.
func (v *visit) cardOf(client sdk.Client, f fetch, shelf *shelf) (*model.Card, ruling) {
	if f.wasWithheld() {
		return nil, withheld(f.reply)
	}
	if f.err != nil || f.stop != "" || !client.TakesCardStatus(f.Status) {
		return nil, v.whyNoCard(f)
	}
	if f.Gzipped() && !f.manner.Gzip {
		return nil, compressedUnasked(f)
	}
	card := shelf.decode(f.Body)
	switch {
	case card == nil || card.Wire != nil || !model.ResemblesCard(card.Doc):
		stopped := v.whyNoCard(f)
		stopped.outcome = sdk.Rejects
		return nil, stopped
	case isInEnvelope(card):
		return nil, inEnvelope(f)
	}
	return card, ruling{}
}

// isInEnvelope reports whether the card is only a part of the JSON that it was read from.
func isInEnvelope(card *model.Card) bool {
	return strings.TrimSpace(card.Text.Content[:card.Doc.Origin.Start]) != ""
}

// A shelf decodes each distinct body once, and runs the profiles on each card once.
type shelf struct {
	trail   *model.Trail
	cards   map[string]*model.Card
	results map[*model.Card][]sdk.Result
}

func newShelf(found *model.Card, trail *model.Trail) *shelf {
	s := &shelf{trail: trail, cards: map[string]*model.Card{}, results: map[*model.Card][]sdk.Result{}}
	if found.Wire == nil && found.ByteOrderMark == "" {
		s.cards[found.Text.Content] = found
	}
	return s
}

// decode returns nil for a body that is not JSON.
func (s *shelf) decode(body []byte) *model.Card {
	card, known := s.cards[string(body)]
	if !known {
		card, _ = decode.Card(body, decode.JSON)
		s.cards[string(body)] = card
	}
	return card
}

func (s *shelf) resultsOn(card *model.Card) []sdk.Result {
	if s.results[card] == nil {
		s.results[card] = sdk.Run(card, s.trail)
	}
	return s.results[card]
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
