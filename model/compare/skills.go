package compare

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
)

// defaults are what a skill takes from its card when it says nothing itself.
type defaults struct {
	input, output modes
	security      alternatives
}

func defaultsOf(card *model.Value) defaults {
	return defaults{modesOf(card.Get("defaultInputModes")), modesOf(card.Get("defaultOutputModes")), alternativesOf(card.Get("securityRequirements"))}
}

type modes struct {
	members []model.Member
	has     map[string]bool
}

func modesOf(list *model.Value) modes {
	m := modes{keyed(list), map[string]bool{}}
	for _, mode := range m.members {
		m.has[mode.Key] = true
	}
	return m
}

// beyond returns the first of the modes that the other lacks, and their number. It takes
// time for the shorter list alone, since every skill may be held against the card's.
func (m modes) beyond(other modes) (first model.Member, count int) {
	short, long := m, other
	if len(long.members) < len(short.members) {
		short, long = long, short
	}
	count = len(m.members)
	for _, mode := range short.members {
		if long.has[mode.Key] {
			count--
		}
	}
	for _, mode := range m.members {
		if !other.has[mode.Key] {
			return mode, count
		}
	}
	return model.Member{}, 0
}

func (c *comparison) skills(before, after *model.Value) {
	pairs(keyed(before, "id", "name"), keyed(after, "id", "name"), func(id string, a, b *model.Value) {
		if a.Equal(b) {
			return
		}
		switch subject := "the skill " + quote(id); {
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Breaking, a, nil, subject+" was removed")
		default:
			c.members(subject+": ", a, b, map[string]rule{
				"inputModes":           c.skillModes(subject+": the input mode", c.oldDefaults.input, c.newDefaults.input),
				"outputModes":          c.skillModes(subject+": the output mode", c.oldDefaults.output, c.newDefaults.output),
				"tags":                 func(x, y *model.Value) { c.set(subject+": the tag", Compatible, x, y) },
				"examples":             func(x, y *model.Value) { c.set(subject+": the example", Compatible, x, y) },
				"securityRequirements": func(x, y *model.Value) { c.skillRequirements(subject, x, y) },
				"security":             c.whole(Risky, subject+": security"),
			})
		}
	})
}

// skillModes returns the rule for a skill's modes, which are the card's where it has none.
func (c *comparison) skillModes(subject string, older, newer modes) rule {
	name := func(first model.Member, count int) string {
		if count == 1 {
			return subject + " " + quote(first.Key) + " was"
		}
		return subject + " " + quote(first.Key) + " and " + strconv.Itoa(count-1) + " more were"
	}
	return func(before, after *model.Value) {
		switch {
		case before.Empty() == after.Empty():
			c.set(subject, Breaking, before, after)
			return
		case after.Empty():
			older = modesOf(before)
		default:
			newer = modesOf(after)
		}
		if first, count := older.beyond(newer); count > 0 {
			c.add(Breaking, first.Value, nil, name(first, count)+" removed")
		}
		if first, count := newer.beyond(older); count > 0 {
			c.add(Compatible, nil, first.Value, name(first, count)+" added")
		}
	}
}

// skillRequirements allows for the card's requirements, which every caller of a skill meets already.
func (c *comparison) skillRequirements(subject string, before, after *model.Value) {
	older, newer := alternativesOf(before), alternativesOf(after)
	switch {
	case before.Empty() && !newer.open && newer.includes(c.oldDefaults.security):
		c.add(Compatible, before, after, subject+" now states a requirement that its callers met already: "+newer.words())
	case after.Empty() && !older.open && older.includes(c.newDefaults.security):
		c.add(Compatible, before, after, subject+" no longer states a requirement that the agent has anyway: "+older.words())
	default:
		c.alternatives(subject, older, newer)
	}
}
