package check

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

func nearMiss(c *inspection) {
	type slot struct {
		object *model.Value
		key    string
	}
	similar, taken := map[[2]string]string{}, map[slot]bool{}
	for _, f := range c.unread() {
		if f.known() {
			continue
		}
		written := [2]string{f.place.Role, f.Node.Key}
		if _, done := similar[written]; !done {
			similar[written] = nearest(f.Node.Key, f.place.Keys()...)
		}
		if similar[written] == "" {
			continue
		}
		meant := slot{f.Node.Parent.Value, similar[written]}
		if _, done := taken[meant]; !done {
			taken[meant] = meant.object.Get(meant.key) != nil
		}
		a := advice{
			message: "clients ignore " + model.Quote(f.Node.Key) + ", which is nearly " + model.Quote(meant.key),
			fix:     "rename it to " + model.Quote(meant.key) + ", if that is meant",
		}
		switch {
		case strings.EqualFold(f.Node.Key, meant.key):
			a.message, a.degrades = "Go clients take "+model.Quote(f.Node.Key)+" for "+model.Quote(meant.key)+", and the others ignore it", f.generations
		case taken[meant]:
			continue
		case strings.HasPrefix(meant.key, "security"):
			a.degrades = f.generations
		}
		c.explain(f.Node.Value, a)
	}
}

// nearest returns the key that a word is likeliest to be a slip for, or "". Most words are
// near none, and their letters show that far sooner than [model.Similar] does.
func nearest(word string, keys ...string) string {
	own, edits := letters(word), min(len(word)/5, 2)
	keys = slices.DeleteFunc(keys, func(key string) bool { return bits.OnesCount32(own^letters(key)) > 2*edits })
	if len(keys) > 0 {
		if near := model.Similar(word, keys); len(near) > 0 {
			return near[0]
		}
	}
	return ""
}

// letters returns a bit for each of a to z that a word holds, in either case. One edit changes at most two.
func letters(word string) (set uint32) {
	for _, c := range []byte(word) {
		if i := (c | 0x20) - 'a'; i < 26 {
			set |= 1 << i
		}
	}
	return set
}

// slipFor returns the fix if an object holds a misspelling of the key that it lacks, and claims that member.
func (c *inspection) slipFor(key string, object *model.Value) string {
	for _, m := range object.Members {
		if m.Key != key && nearest(m.Key, key) != "" {
			c.claimed[m.Value] = true
			return "rename " + model.Quote(m.Key) + " to " + model.Quote(key)
		}
	}
	return ""
}
