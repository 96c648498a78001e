package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// The steps in this file change spelling and no meaning, so that the later ones meet a clean card.

// readBytes reports what was lost when a binary card was decoded, and refuses bytes that are damaged.
func readBytes(c *conversion) {
	if c.card.Wire == nil {
		return
	}
	for _, problem := range c.card.Wire.Lost {
		if problem.Kind == model.Fails {
			why := "the bytes are damaged, and what follows the damage may be the card's security: " + problem.Message
			c.refuse(nil, why, "get the card again")
			return
		}
		c.notePath(Lost, problem.Path, problem.Message)
	}
}

// undoSerializer replaces the keys that an SDK uses internally by those of the protocol.
func undoSerializer(c *conversion) {
	c.doc = meaning.Rewrite(c.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		object = c.correctCase(at, object)
		switch at.Role {
		case "SecurityScheme", "OAuthFlows", "APIKeySecurityScheme":
			return c.respellMembers(at, object)
		}
		return object
	})
}

// respellMembers gives each member its proper key. A value that already stands under that key wins, unless it is null.
func (c *conversion) respellMembers(at *meaning.Place, object *model.Value) *model.Value {
	proper := map[string]*model.Value{}
	for _, m := range object.Members {
		if respell(at, m).Key == m.Key {
			proper[m.Key] = m.Value
		}
	}
	var members []model.Member
	for _, m := range slices.Backward(object.Members) { // of repeated keys the last counts
		respelled := respell(at, m)
		winner := proper[respelled.Key]
		switch {
		case respelled.Key == m.Key && (m.Value.Set() || !winner.Set()):
			members = append(members, m)
		case respelled.Key == m.Key:
			c.note(Mended, m.Value, "null removed")
		case winner.Set():
			c.supersede(respelled.Value, winner, respelled.Key)
		default:
			c.note(Mended, m.Value, "renamed to "+respelled.Key)
			members = append(members, respelled)
			proper[respelled.Key] = respelled.Value
		}
	}
	slices.Reverse(members)
	return object.WithMembers(members)
}

// respell returns a member as the protocol spells it.
func respell(at *meaning.Place, m model.Member) model.Member {
	if at.Role == "APIKeySecurityScheme" && (m.Key == "in" || m.Key == "in_") {
		return member("location", m.Value)
	}
	return member(meaning.Respelled(at, m))
}

// dropDuplicateKeys keeps the last of each repeated key, in the card's objects, maps and free-form values.
func dropDuplicateKeys(c *conversion) {
	c.doc = meaning.Rewrite(c.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		object = c.keepLast(object, at)
		return object.Map(func(key string, v *model.Value) *model.Value {
			field := at.Field(key)
			switch {
			case field == nil:
			case field.Shape == schema.Map && v.Kind == model.Object:
				return c.keepLast(v, nil)
			case field.Type == schema.Freeform:
				return c.keepLastThroughout(v)
			}
			return v
		})
	})
}

func (c *conversion) keepLastThroughout(v *model.Value) *model.Value {
	if v.Kind == model.Object {
		v = c.keepLast(v, nil)
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return c.keepLastThroughout(child) })
}

// keepLast removes all but the last of an object's equal keys. The place is nil if the keys are not fields.
func (c *conversion) keepLast(object *model.Value, at *meaning.Place) *model.Value {
	last := make(map[string]*model.Value, len(object.Members))
	for _, m := range object.Members {
		last[m.Key] = m.Value
	}
	return object.Map(func(key string, v *model.Value) *model.Value {
		if last[key] == v {
			return v
		}
		if at != nil && c.protectsMore(at.Field(key), v, last[key]) {
			const why = " appears twice and the two differ, so keeping the last could weaken authentication"
			c.refuse(v, phrase.Quote(key)+why, deleteWrongOne)
		}
		c.supersede(v, last[key], "a later "+phrase.Quote(key))
		return nil
	})
}

// camelCase renames each snake_case key. If the card has both spellings, the camelCase one wins.
func camelCase(c *conversion) {
	c.doc = meaning.Rewrite(c.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		for _, m := range object.Members {
			field := at.Field(m.Key)
			if field == nil || field.JSONName == m.Key {
				continue
			}
			camel := object.Get(field.JSONName)
			if !camel.Set() {
				c.note(Mended, m.Value, "renamed to "+field.JSONName)
				object = object.Without(field.JSONName).Renamed(m.Key, field.JSONName)
				continue
			}
			if c.protectsMore(field, m.Value, camel) {
				c.refuseToDrop(m, field.JSONName)
			}
			c.supersede(m.Value, camel, field.JSONName)
			object = object.Without(m.Key)
		}
		return object
	})
}

// retiredKeys are the keys that some release or draft had, and that no definition has.
var retiredKeys = []string{"authentication", "protocolVersions", "supportsExtendedAgentCard"}

// removeNulls removes the nulls that stand for a field or for an item of a list. A vendor key keeps its null.
func removeNulls(c *conversion) {
	unlessNull := func(_ string, v *model.Value) *model.Value {
		if v.Set() {
			return v
		}
		c.note(Mended, v, "null removed")
		return nil
	}
	c.doc = meaning.Rewrite(c.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		return object.Map(func(key string, v *model.Value) *model.Value {
			field := at.Field(key)
			switch {
			case field != nil && field.Shape == schema.List && v.Kind == model.Array:
				return v.Map(unlessNull)
			case !v.Set() && meaning.EmptyFor(field) != nil:
				c.note(Mended, v, "null is now "+meaning.EmptyFor(field).JSON()+", since some clients require the key")
				return meaning.EmptyFor(field)
			case field != nil,
				at.Role == "AgentCard" && slices.Contains(retiredKeys, key),
				at.Role == "SecurityScheme" && (key == "in" || key == "type"):
				return unlessNull(key, v)
			}
			return v
		})
	})
}
