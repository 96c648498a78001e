package check

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// nearest returns the key that a word is most likely a misspelling of, or "".
func nearest(word string, keys ...string) string {
	near := phrase.Similar(word, keys)
	if len(near) == 0 {
		return ""
	}
	return near[0]
}

// orMisspelling returns a fault about a missing key. If the object holds a misspelling of that key, it is the cause.
func (f Finding) orMisspelling(object *model.Value, key string) Finding {
	for _, m := range object.Members {
		if m.Key != key && nearest(m.Key, key) != "" {
			f.Fix = "rename " + phrase.Quote(m.Key) + " to " + phrase.Quote(key)
			f.explains = append(f.explains, m.Value)
			f.Repair = renaming(m.Value, key, object.Get(key))
			break
		}
	}
	return f
}

// nearMiss finds an unknown key that looks like a misspelling of a real one.
func nearMiss(c *inspection) (faults []Finding) {
	type slot struct {
		object *model.Value
		key    string
	}
	meantKeys := meantKeyCache{}
	taken := map[slot]bool{}   // The object has the real key too. This is kept because Get searches every member.
	renamed := map[slot]bool{} // Only one of several misspellings can get the real key.
	for _, key := range c.unread {
		if key.known {
			continue
		}
		meant := slot{object: key.Parent.Value, key: meantKeys.lookUp(key)}
		if meant.key == "" {
			continue
		}
		if _, done := taken[meant]; !done {
			taken[meant] = meant.object.Get(meant.key) != nil
		}
		// Beside the real key, a similar one is a vendor's own. But Go clients would confuse two that differ in case.
		if taken[meant] && !strings.EqualFold(key.Key, meant.key) {
			continue
		}
		f := misspeltKey(key, meant.key)
		if c.newer != "" && !strings.EqualFold(key.Key, meant.key) {
			f.Severity = Note
			f.Message = phrase.Quote(key.Key) + " may be a field of the newer A2A " + c.newer +
				", although it looks like " + phrase.Quote(meant.key)
		} else if !renamed[meant] {
			f.Repair = renaming(key.Value, meant.key, meant.object.Get(meant.key))
		}
		renamed[meant] = true
		faults = append(faults, f.explaining())
	}
	return faults
}

// misspeltKey returns the fault of a key that is nearly the one that was meant.
func misspeltKey(key unreadKey, meant string) Finding {
	f := Finding{
		at:        key.Value,
		Message:   phrase.Quote(key.Key) + " is not a field, but it looks like " + phrase.Quote(meant),
		Fix:       "rename it to " + phrase.Quote(meant) + ", if that is meant",
		noticedAt: []string{model.JoinPath(key.Parent.Value.Path(), meant)},
	}
	if strings.EqualFold(key.Key, meant) {
		f.Message = phrase.Quote(key.Key) + " differs from " + phrase.Quote(meant) + " in letter case"
	}
	return f
}

// A meantKeyCache remembers the real key that is nearest to each unknown one, since many skills may share a typo.
type meantKeyCache map[keyInRole]string

// A keyInRole is a key in one kind of object.
type keyInRole struct{ role, key string }

// lookUp returns the real key that an unknown one is a misspelling of, or "".
func (cache meantKeyCache) lookUp(key unreadKey) string {
	written := keyInRole{key.place.Role, key.Key}
	meant, done := cache[written]
	if !done {
		meant = nearest(key.Key, key.place.Keys()...)
		cache[written] = meant
	}
	return meant
}
