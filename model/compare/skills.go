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
	return defaults{
		input:    modesOf(card.Get("defaultInputModes")),
		output:   modesOf(card.Get("defaultOutputModes")),
		security: alternativesOf(card.Get("securityRequirements")),
	}
}

// modes are the media types of one list, in the card's order and as a set.
type modes struct {
	members []model.Member
	has     map[string]bool
}

func modesOf(list *model.Value) modes {
	m := modes{members: keyed(list), has: map[string]bool{}}
	for _, mode := range m.members {
		m.has[mode.Key] = true
	}
	return m
}

// beyond returns the first of the modes that the other lacks, and their number. It takes
// time for the shorter list alone, since every skill may be held against the card's.
func (m modes) beyond(other modes) (first model.Member, count int) {
	short := m
	long := other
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

// skills matches the skills of two cards by id or, where there is none, by name.
func (c *comparison) skills(before, after *model.Value) {
	pairs(keyed(before, "id", "name"), keyed(after, "id", "name"), func(id string, a, b *model.Value) {
		if a.Equal(b) {
			return
		}
		subject := "the skill " + quote(id)
		switch {
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Breaking, a, nil, subject+" was removed")
		default:
			c.skill(subject, a, b)
		}
	})
}

// skill compares two versions of one skill.
func (c *comparison) skill(subject string, before, after *model.Value) {
	inputModes := c.skillModes(subject+": the input mode", c.oldDefaults.input, c.newDefaults.input)
	outputModes := c.skillModes(subject+": the output mode", c.oldDefaults.output, c.newDefaults.output)
	c.members(subject+": ", before, after, map[string]rule{
		"inputModes":           inputModes,
		"outputModes":          outputModes,
		"tags":                 func(a, b *model.Value) { c.set(subject+": the tag", Compatible, a, b) },
		"examples":             func(a, b *model.Value) { c.set(subject+": the example", Compatible, a, b) },
		"securityRequirements": func(a, b *model.Value) { c.skillRequirements(subject, a, b) },
		"security":             c.whole(Risky, subject+": security"),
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
	older := alternativesOf(before)
	newer := alternativesOf(after)
	switch {
	case before.Empty() && !newer.open && newer.includes(c.oldDefaults.security):
		const change = " now states a requirement that its callers met already: "
		c.add(Compatible, before, after, subject+change+newer.words())
	case after.Empty() && !older.open && older.includes(c.newDefaults.security):
		const change = " no longer states a requirement that the agent has anyway: "
		c.add(Compatible, before, after, subject+change+older.words())
	default:
		c.alternatives(subject, older, newer)
	}
}
