//go:build shared

package compare_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestSharedCardsEqualTheirOtherForms(t *testing.T) {
	t.Run("conversions", func(t *testing.T) { eachCard(t, fixture.Shared(t), equalsItsConversions) })
	t.Run("bytes", func(t *testing.T) { eachCard(t, fixture.Shared(t), equalsItsBytes) })
	t.Run("reorderings", func(t *testing.T) { eachCard(t, fixture.Shared(t), equalsItsReorderings) })
}
