package model_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

// Every length of padding puts some character or line end across a mark of the index.
func TestPositionCountsCharactersAndEveryLineEnd(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		for padding := range 300 {
			content := strings.Repeat(" ", padding) + lineEnd + lineEnd + "潮🌊x"
			if got, want := model.NewText(content).Position(len(content)-1), (model.Position{Line: 3, Column: 3}); got != want {
				t.Fatalf("%q after %d spaces: got %v, want %v", lineEnd, padding, got, want)
			}
		}
	}
}

func TestPositionStaysInsideTheText(t *testing.T) {
	text := model.NewText("ab")
	if before, after := text.Position(-1), text.Position(999); before.Column != 1 || after.Column != 3 {
		t.Errorf("got %v and %v", before, after)
	}
}
