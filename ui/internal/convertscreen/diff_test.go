package convertscreen

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestDiff(t *testing.T) {
	for name, c := range map[string]struct{ before, after, want string }{
		"a renamed key":      {`{"a":1,"b":2}`, `{"c":1,"b":2}`, `- "a": 1,|+ "c": 1,|  "b": 2`},
		"distant context":    {`{"a":1,"b":2,"c":3,"d":4}`, `{"a":1,"b":2,"c":3,"d":5}`, `  ⋯|  "c": 3,|- "d": 4|+ "d": 5`},
		"a nested change":    {`{"a":{"x":1}}`, `{"a":{"x":2}}`, `  "a": {|-   "x": 1|+   "x": 2|  }`},
		"a key that moved":   {`{"a":1,"b":2}`, `{"b":2,"a":1}`, `- "a": 1,|  "b": 2,|+ "a": 1`},
		"a duplicate's loss": {`{"a":1,"a":2}`, `{"a":2}`, `- "a": 1,|  "a": 2`},
	} {
		var got []string
		for _, line := range diff(t.Context(), fixture.Parse(t, c.before).Doc, fixture.Parse(t, c.after).Doc) {
			got = append(got, line.draw().String())
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
