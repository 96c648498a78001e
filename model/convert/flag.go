package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// The keys that announce an extended card.
const (
	extendedKey10    = "extendedAgentCard" // in capabilities
	extendedKey03    = "supportsAuthenticatedExtendedCard"
	extendedKeyDraft = "supportsExtendedAgentCard"
)

func moveExtendedFlag(w *work) {
	capabilities := w.doc.Get("capabilities")
	forms := []*model.Value{capabilities.Get(extendedKey10), w.doc.Get(extendedKey03), w.doc.Get(extendedKeyDraft)}
	forms = slices.DeleteFunc(forms, func(v *model.Value) bool { return v == nil })
	if len(forms) == 0 {
		return
	}
	flag, doc := forms[0], w.doc
	// A card that says true to 1.0 and false to 0.3 has made this choice already.
	denial := w.doc.Get(extendedKey03)
	if !denial.Is(model.Bool) || denial.True() {
		denial = nil
	}
	only10 := flag.True() && (denial != nil || w.isOnly10(ExtendedCard))
	var places []string
	switch {
	case w.for03() && only10:
		doc = place(doc, extendedKey03, model.NewBool(false), extendedKeyDraft, "capabilities")
	case w.for03():
		doc = place(doc, extendedKey03, flag, extendedKeyDraft, "capabilities")
		places = append(places, "/"+extendedKey03)
	}
	switch {
	case w.for10() && (capabilities == nil || capabilities.Kind == model.Object):
		announcing := place(or(capabilities, model.NewObject()), extendedKey10, flag)
		doc = doc.With("capabilities", announcing, extendedKey03, extendedKeyDraft)
		places = append(places, "/capabilities/"+extendedKey10)
	case w.for03() && w.for10() && only10:
		w.refuse(capabilities, "capabilities is not an object, so the extended card cannot be announced to 1.0 alone",
			"make capabilities an object")
		return
	case w.for10():
		w.note(Warning, flag, "the flag stays where it is, unread by 1.0 clients, until capabilities is an object")
		return
	case capabilities.Get(extendedKey10) != nil:
		doc = doc.With("capabilities", capabilities.Without(extendedKey10))
	}
	if doc = doc.Without(extendedKeyDraft); !w.for03() {
		doc = doc.Without(extendedKey03)
	}
	if doc == w.doc {
		return
	}
	if len(places) == 0 {
		w.lose(flag, "the extended card is for 1.0 only, so a 0.3 card does not announce it")
	} else {
		w.note(Moved, flag, "now at "+strings.Join(places, " and "))
	}
	if only10 && w.Target == model.LayoutDual {
		w.note(Warning, nil, "the extended card is for 1.0 only: "+extendedKey03+
			" is false, so 0.3 clients keep the public card")
	}
	for _, other := range forms[1:] {
		switch {
		case !only10 || other != denial:
			w.supersede(other, flag, flag.InputKey())
		case !w.for03():
			w.note(Mended, other, "removed: it kept the extended card from 0.3 clients, which do not read this card")
		}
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
