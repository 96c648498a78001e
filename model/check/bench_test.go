package check_test

import (
	"strconv"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func BenchmarkSkills(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			in := inputFor(fixture.Parse(b, string(fixture.WithSkills(b, count))))
			b.ReportAllocs()
			for b.Loop() {
				check.Card(in)
			}
		})
	}
}

// BenchmarkServedCard decodes and checks a card of 3 KB that a real server sent.
func BenchmarkServedCard(b *testing.B) {
	content := string(fixture.Read(b, "testdata/cards/served/py1.1.0-compat.json"))
	b.ReportAllocs()
	for b.Loop() {
		check.Card(inputFor(fixture.Parse(b, content)))
	}
}
