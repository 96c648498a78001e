package phrase_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

func TestWording(t *testing.T) {
	for _, test := range []struct{ fact, got, want string }{
		{"text that fits is whole", phrase.Shorten("潮汐", 6), "潮汐"},
		{"a cut falls between characters", phrase.Shorten("潮汐", 5), "潮…"},
		{"one is singular", phrase.Count(1, "skill"), "1 skill"},
		{"none is plural", phrase.Count(0, "skill"), "0 skills"},
		{"one word stands alone", phrase.Enumerate([]string{"a"}), "a"},
		{"the last word follows and", phrase.Enumerate(strings.Split("abc", "")), "a, b and c"},
		{"a long list counts its rest", phrase.Enumerate(strings.Split("abcdefghi", "")), "a, b, c, d, e, f, g and 2 more"},
		{"a stray byte still gives JSON", model.NewString("a\xff").JSON(), "\"a\ufffd\""},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %q, want %q", test.fact, test.got, test.want)
		}
	}
}
