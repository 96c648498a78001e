//go:build shared

package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestThePublicCardsAreConvertedAsAFolderAsEachAlone(t *testing.T) {
	cards := map[string]string{}
	for _, file := range fixture.Glob(t, "../shared/cards/public/*.json") {
		cards[filepath.Base(file)] = string(fixture.Read(t, file))
	}
	convertsAsAlone(t, cards)
}
