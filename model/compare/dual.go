package compare

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// onlyFor03 finds the changes made to the 0.3 half of a dual card alone.
// In the main comparison the 1.0 half wins, and would hide them.
func onlyFor03(older, newer *model.Card, known []Difference) (found []Difference) {
	bothServe03 := older.Layout.Addresses(schema.Gen03) && newer.Layout.Addresses(schema.Gen03)
	eitherIsDual := older.Layout == model.LayoutDual || newer.Layout == model.LayoutDual
	if !bothServe03 || !eitherIsDual {
		return nil
	}
	told := map[string]bool{}
	for _, d := range known {
		told[d.Message] = true
	}
	for _, d := range differences(half03(older), half03(newer)) {
		if d.Impact > Compatible && !told[d.Message] {
			d.Message = "for 0.3 clients, " + d.Message
			found = append(found, d)
		}
	}
	return found
}

// half03 returns a card without the 1.0 form of whatever it also says in the 0.3 form.
func half03(card *model.Card) *model.Card {
	half := *card
	half.Doc = meaning.Rewrite(card.Doc, func(at *meaning.Place, object *model.Value) *model.Value {
		capabilities := object.Get("capabilities")
		hasOldFlag := at.Role == "AgentCard" && object.Get("supportsAuthenticatedExtendedCard").Set()
		if hasOldFlag && capabilities.Is(model.Object) {
			object = object.With("capabilities", capabilities.Without("extendedAgentCard"))
		}
		if at.Role == "SecurityScheme" {
			kind := meaning.KindNamed(object.Get("type").Str())
			return object.Without(kind.Wrapper)
		}
		if object.Get("security").Set() {
			return object.Without("securityRequirements")
		}
		return object
	})
	return &half
}
