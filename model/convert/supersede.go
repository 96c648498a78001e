package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// supersede accounts for a value that gives way to another form of the same thing.
func (c *conversion) supersede(old, winner *model.Value, winnerName string) {
	if old.Equal(winner) || !old.Set() {
		c.note(Moved, old, winnerName+" says the same")
		return
	}
	c.lose(old, brief(old)+" disagrees with "+winnerName+", which wins")
}

// protectsMore reports whether dropping old for winner could make authentication weaker.
func (c *conversion) protectsMore(field *schema.Field, old, winner *model.Value) bool {
	if old.Equal(winner) || old.Empty() {
		return false
	}
	isSkills := field != nil && field.Name == "skills"
	return meaning.IsRequirements(field) || isSkills && slices.ContainsFunc(old.Items(), hasRequirements)
}

// hasRequirements reports whether some client finds a list of requirements on a skill.
func hasRequirements(skill *model.Value) bool {
	at := meaning.PlaceOf("AgentSkill")
	return slices.ContainsFunc(skill.Entries(), func(m model.Member) bool {
		return meaning.IsRequirements(at.Field(at.ProperCase(m.Key)))
	})
}

const deleteWrongOne = "delete the one that is wrong"

// refuseToDrop refuses to choose between two spellings of a key that ask for different credentials.
func (c *conversion) refuseToDrop(dropped model.Member, winnerKey string) {
	why := dropped.Key + " and " + winnerKey + " differ, so dropping one could weaken authentication"
	c.refuse(dropped.Value, why, deleteWrongOne)
}
