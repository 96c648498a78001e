package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func BenchmarkSummary(b *testing.B) {
	binary := buildProgram(b)
	cards := []string{fixture.Example(b, "tide"), fixture.Example(b, "messy"), fixture.Example(b, "tide-dual")}
	for _, count := range []int{1_000, 10_000} {
		folder := b.TempDir()
		for i := range count {
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".json")), []byte(cards[i%len(cards)]), 0o600); err != nil {
				b.Fatal(err)
			}
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				output, _ := exec.Command(binary, "check", "--summary", folder).Output() // the cards have errors
				if !strings.HasPrefix(string(output), fmt.Sprint(count, " cards")) {
					b.Fatalf("the summary is %s", output)
				}
			}
		})
	}
}
