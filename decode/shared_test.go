//go:build shared

package decode_test

import (
	"path/filepath"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestEverySharedCardDecodesOrNamesItsFault(t *testing.T) {
	for _, file := range fixture.Shared(t) {
		t.Run(filepath.Base(file), func(t *testing.T) { exercise(t, fixture.Read(t, file), "") })
	}
}
