package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// The steps in this file change spelling and no meaning, so that the later ones meet a clean card.

func readBytes(w *work) {
	if w.card.Wire == nil {
		return
	}
	for _, p := range w.card.Wire.Lost {
		if p.Kind == model.Fails {
			w.refuse(nil, "the bytes are damaged, and what follows the damage may be the card's security: "+p.Message, "get the card again")
			return
		}
		w.notes = append(w.notes, Note{Lost, p.Path, p.Message})
	}
}

func undoSerializer(w *work) {
	w.doc = meaning.Rewrite(w.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		object = w.correctCase(at, object)
		if at.Role != "SecurityScheme" && at.Role != "OAuthFlows" && at.Role != "APIKeySecurityScheme" {
			return object
		}
		proper := map[string]*model.Value{}
		for _, m := range object.Members {
			if respell(at, m).Key == m.Key {
				proper[m.Key] = m.Value
			}
		}
		var members []model.Member
		for _, m := range slices.Backward(object.Members) { // of repeated keys the last counts
			respelled := respell(at, m)
			switch winner := proper[respelled.Key]; {
			case respelled.Key == m.Key:
				if m.Value.Set() || !winner.Set() {
					members = append(members, m)
				} else {
					w.note(Mended, m.Value, "null removed")
				}
			case winner.Set():
				w.supersede(respelled.Value, winner, respelled.Key)
			default:
				w.note(Mended, m.Value, "now "+respelled.Key)
				members, proper[respelled.Key] = append(members, respelled), respelled.Value
			}
		}
		slices.Reverse(members)
		return object.WithMembers(members)
	})
}

func respell(at *meaning.Place, m model.Member) model.Member {
	if at.Role == "APIKeySecurityScheme" && (m.Key == "in" || m.Key == "in_") {
		return member("location", m.Value)
	}
	return member(meaning.Respelled(at, m))
}

// supersede accounts for a value that gives way to another form of the same thing.
func (w *work) supersede(old, winner *model.Value, winnerName string) {
	if old.Equal(winner) || !old.Set() {
		w.note(Moved, old, winnerName+" says the same")
		return
	}
	w.lose(old, brief(old)+" disagrees with "+winnerName+", which wins")
}

// protectsMore reports whether dropping old for winner could make authentication weaker.
func (w *work) protectsMore(field *schema.Field, old, winner *model.Value) bool {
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

func dropDuplicateKeys(w *work) {
	w.doc = meaning.Rewrite(w.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		return w.keepLast(object, at).Map(func(key string, v *model.Value) *model.Value {
			if field := at.Field(key); field != nil && field.Shape == schema.Map && v.Kind == model.Object {
				return w.keepLast(v, nil)
			} else if field != nil && field.Type == schema.Freeform {
				return w.keepLastThroughout(v)
			}
			return v
		})
	})
}

func (w *work) keepLastThroughout(v *model.Value) *model.Value {
	if v.Kind == model.Object {
		v = w.keepLast(v, nil)
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return w.keepLastThroughout(child) })
}

func (w *work) keepLast(object *model.Value, at *meaning.Place) *model.Value {
	last := make(map[string]*model.Value, len(object.Members))
	for _, m := range object.Members {
		last[m.Key] = m.Value
	}
	return object.Map(func(key string, v *model.Value) *model.Value {
		if last[key] == v {
			return v
		}
		if at != nil && w.protectsMore(at.Field(key), v, last[key]) {
			w.refuse(v, phrase.Quote(key)+" appears twice and the two differ, so keeping the last could weaken authentication", "delete the one that is wrong")
		}
		w.supersede(v, last[key], "a later "+phrase.Quote(key))
		return nil
	})
}

func camelCase(w *work) {
	w.doc = meaning.Rewrite(w.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		for _, m := range object.Members {
			field := at.Field(m.Key)
			if field == nil || field.JSONName == m.Key {
				continue
			}
			camel := object.Get(field.JSONName)
			if !camel.Set() {
				w.note(Mended, m.Value, "now "+field.JSONName)
				object = object.Without(field.JSONName).Renamed(m.Key, field.JSONName)
				continue
			}
			if w.protectsMore(field, m.Value, camel) {
				w.refuse(m.Value, m.Key+" and "+field.JSONName+" differ, so dropping one could weaken authentication", "delete the one that is wrong")
			}
			w.supersede(m.Value, camel, field.JSONName)
			object = object.Without(m.Key)
		}
		return object
	})
}

// Keys that some release or draft had and no definition has.
var retiredKeys = []string{"authentication", "protocolVersions", "supportsExtendedAgentCard"}

func removeNulls(w *work) {
	unlessNull := func(_ string, v *model.Value) *model.Value {
		if v.Set() {
			return v
		}
		w.note(Mended, v, "null removed")
		return nil
	}
	w.doc = meaning.Rewrite(w.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		return object.Map(func(key string, v *model.Value) *model.Value {
			field := at.Field(key)
			switch {
			case field != nil && field.Shape == schema.List && v.Kind == model.Array:
				return v.Map(unlessNull)
			case !v.Set() && meaning.EmptyFor(field) != nil:
				w.note(Mended, v, "null is now "+meaning.EmptyFor(field).JSON()+", since some clients require the key")
				return meaning.EmptyFor(field)
			case field != nil, at.Role == "AgentCard" && slices.Contains(retiredKeys, key), at.Role == "SecurityScheme" && (key == "in" || key == "type"):
				return unlessNull(key, v)
			}
			return v
		})
	})
}
