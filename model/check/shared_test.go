//go:build shared

package check_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const public = "../shared/cards/public/*.json"

func TestAdviceHoldsOnPublicCards(t *testing.T) { eachCard(t, fixture.Glob(t, public), checkAdvice) }

func BenchmarkPublicCards(b *testing.B) {
	var cards []*model.Card
	for _, path := range fixture.Glob(b, public) {
		if card, err := decode.Card(fixture.Read(b, path), ""); err == nil {
			cards = append(cards, card)
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, card := range cards {
			check.Card(inputFor(card))
		}
	}
}

func TestEveryClientThatASharedCardStopsHasACause(t *testing.T) {
	eachCard(t, fixture.Glob(t, public, "../shared/clients/cards/*.json"), everyStoppedClientHasACause)
}
