package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

func moveExtendedFlag(w *work) {
	const newKey, oldKey, draftKey = "extendedAgentCard", "supportsAuthenticatedExtendedCard", "supportsExtendedAgentCard"
	capabilities := w.doc.Get("capabilities")
	forms := slices.DeleteFunc([]*model.Value{capabilities.Get(newKey), w.doc.Get(oldKey), w.doc.Get(draftKey)},
		func(v *model.Value) bool { return v == nil })
	if len(forms) == 0 {
		return
	}
	flag, doc := forms[0], w.doc
	var places []string
	if w.for03() {
		doc, places = place(doc, oldKey, flag, draftKey, "capabilities"), append(places, "/"+oldKey)
	}
	switch {
	case w.for10() && (capabilities == nil || capabilities.Kind == model.Object):
		doc = doc.With("capabilities", place(or(capabilities, model.NewObject()), newKey, flag), oldKey, draftKey)
		places = append(places, "/capabilities/"+newKey)
	case w.for10():
		w.note(Warning, flag, "the flag stays where it is, unread by 1.0 clients, until capabilities is an object")
		return
	case capabilities.Get(newKey) != nil:
		doc = doc.With("capabilities", capabilities.Without(newKey))
	}
	if doc = doc.Without(draftKey); !w.for03() {
		doc = doc.Without(oldKey)
	}
	if doc == w.doc {
		return
	}
	w.note(Moved, flag, "now at "+strings.Join(places, " and "))
	for _, other := range forms[1:] {
		w.supersede(other, flag, flag.InputKey())
	}
	w.doc = doc
}

func dropHistoryFlag(w *work) {
	capabilities := w.doc.Get("capabilities")
	flag := capabilities.Get("stateTransitionHistory")
	if w.for03() || flag == nil {
		return
	}
	if flag.Is(model.Bool) && !flag.True() {
		w.note(Mended, flag, "removed: false was the default")
	} else {
		w.lose(flag, "1.0 has no stateTransitionHistory")
	}
	w.doc = w.doc.With("capabilities", capabilities.Without("stateTransitionHistory"))
}
