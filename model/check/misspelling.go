package check

import (
	"math/bits"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// nearest returns the key that a word is likeliest to be a slip for, or "". Most words are
// near none, and their letters show that far sooner than [phrase.Similar] does.
func nearest(word string, keys ...string) string {
	own := letters(word)
	edits := min(len(word)/5, 2)
	keys = slices.DeleteFunc(keys, func(key string) bool { return bits.OnesCount32(own^letters(key)) > 2*edits })
	if len(keys) > 0 {
		if near := phrase.Similar(word, keys); len(near) > 0 {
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

// orMisspelling returns a fault about a missing key. If the object holds a misspelling of that key, it is the cause.
func (f fault) orMisspelling(object *model.Value, key string) fault {
	for _, m := range object.Members {
		if m.Key != key && nearest(m.Key, key) != "" {
			f.fix = "rename " + phrase.Quote(m.Key) + " to " + phrase.Quote(key)
			f.explains = append(f.explains, m.Value)
			f.repair = renaming(m.Value, key, object.Get(key))
			break
		}
	}
	return f
}
