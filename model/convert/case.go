package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// correctCase gives their proper case to the keys of an object that only Go clients read,
// since those match a key in any case. Of several spellings of one key, one stays.
func (c *conversion) correctCase(at *meaning.Place, object *model.Value) *model.Value {
	if !slices.ContainsFunc(object.Members, func(m model.Member) bool { return at.ProperCase(m.Key) != m.Key }) {
		return object
	}
	winners := winningSpellings(at, object)
	var members []model.Member
	for _, m := range object.Members {
		key := at.ProperCase(m.Key)
		winner := winners[key]
		switch {
		case m.Key == key && winner.Key == key: // a later step deals with keys that are exactly equal
			members = append(members, m)
		case m == winner:
			c.note(Mended, m.Value, "renamed to "+key)
			members = append(members, member(key, m.Value))
		default:
			c.dropSpelling(at, key, m, winner)
		}
	}
	return object.WithMembers(members)
}

// winningSpellings returns the member that counts for each key. A value beats a null,
// then the proper case beats any other, and then the later member beats the earlier.
func winningSpellings(at *meaning.Place, object *model.Value) map[string]model.Member {
	winners := map[string]model.Member{}
	for _, m := range object.Members {
		key := at.ProperCase(m.Key)
		earlier := winners[key]
		if !earlier.Value.Set() || m.Value.Set() && (m.Key == key || earlier.Key != key) {
			winners[key] = m
		}
	}
	return winners
}

// dropSpelling accounts for a member that gives way to another spelling of its key.
func (c *conversion) dropSpelling(at *meaning.Place, key string, dropped, winner model.Member) {
	if c.protectsMore(at.Field(key), dropped.Value, winner.Value) {
		c.refuseToDrop(dropped, winner.Key)
	}
	c.supersede(dropped.Value, winner.Value, winner.Key)
}
