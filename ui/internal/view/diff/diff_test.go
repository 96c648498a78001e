package diff

import (
	"strings"
	"testing"
)

func TestAUnifiedDiffIsMaskedText(t *testing.T) {
	lines := Unified("card.json", "a\r\n", "\u202e https://me:hunter2@example.com\r\n")
	last := lines[len(lines)-1].String()
	if !strings.HasPrefix(last, `+\u202e https://`) || strings.Contains(last, "hunter2") ||
		strings.Contains(last, `\r`) {
		t.Errorf("got %q", last)
	}
}
