package convert

import (
	"cmp"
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

// An extendedFlag is what a card says about its extended card, under all the keys that can announce one.
type extendedFlag struct {
	value  *model.Value   // the value that counts
	others []*model.Value // the values under the other keys
	denial *model.Value   // the 0.3 key, if it is false
	only10 bool           // the extended card is for 1.0 clients alone
}

// readExtendedFlag returns false if the card has none of the keys. The key of 1.0 wins over the others.
func (c *conversion) readExtendedFlag() (extendedFlag, bool) {
	flag10 := c.doc.Get("capabilities").Get(extendedKey10)
	flag03 := c.doc.Get(extendedKey03)
	values := []*model.Value{flag10, flag03, c.doc.Get(extendedKeyDraft)}
	values = slices.DeleteFunc(values, func(v *model.Value) bool { return v == nil })
	if len(values) == 0 {
		return extendedFlag{}, false
	}
	flag := extendedFlag{value: values[0], others: values[1:]}
	if flag03.Is(model.Bool) && !flag03.True() {
		flag.denial = flag03
	}
	// A card that says true to 1.0 and false to 0.3 has made this choice already.
	flag.only10 = flag.value.True() && (flag.denial != nil || c.isOnly10(ExtendedCard))
	return flag, true
}

// moveExtendedFlag announces the extended card under the keys that the target's clients read, and under no other.
func moveExtendedFlag(c *conversion) {
	flag, found := c.readExtendedFlag()
	if !found {
		return
	}
	capabilities := c.doc.Get("capabilities")
	if c.for10() && capabilities != nil && capabilities.Kind != model.Object {
		if c.for03() && flag.only10 {
			const why = "capabilities is not an object, so the extended card cannot be announced to 1.0 alone"
			c.refuse(capabilities, why, "make capabilities an object")
			return
		}
		const warning = "the flag stays where it is, unread by 1.0 clients, until capabilities is an object"
		c.note(Warning, flag.value, warning)
		return
	}

	doc := c.doc
	var paths []string // where the flag ends up
	switch {
	case c.for03() && flag.only10:
		doc = place(doc, extendedKey03, model.NewBool(false), extendedKeyDraft, "capabilities")
	case c.for03():
		doc = place(doc, extendedKey03, flag.value, extendedKeyDraft, "capabilities")
		paths = append(paths, "/"+extendedKey03)
	}
	switch {
	case c.for10():
		announcing := place(cmp.Or(capabilities, model.NewObject()), extendedKey10, flag.value)
		doc = doc.With("capabilities", announcing, extendedKey03, extendedKeyDraft)
		paths = append(paths, "/capabilities/"+extendedKey10)
	case capabilities.Get(extendedKey10) != nil:
		doc = doc.With("capabilities", capabilities.Without(extendedKey10))
	}
	doc = doc.Without(extendedKeyDraft)
	if !c.for03() {
		doc = doc.Without(extendedKey03)
	}
	if doc != c.doc {
		c.accountForExtendedFlag(flag, paths)
		c.doc = doc
	}
}

// accountForExtendedFlag reports that the flag is now at these paths, and what became of its other keys.
func (c *conversion) accountForExtendedFlag(flag extendedFlag, paths []string) {
	if len(paths) == 0 {
		c.lose(flag.value, "the extended card is for 1.0 only, so a 0.3 card does not announce it")
	} else {
		c.note(Moved, flag.value, "now at "+strings.Join(paths, " and "))
	}
	if flag.only10 && c.Target == model.LayoutDual {
		c.note(Warning, nil, "the extended card is for 1.0 only: "+extendedKey03+
			" is false, so 0.3 clients keep the public card")
	}
	for _, other := range flag.others {
		switch {
		case !flag.only10 || other != flag.denial:
			c.supersede(other, flag.value, flag.value.InputKey())
		case !c.for03():
			c.note(Mended, other, "removed: it kept the extended card from 0.3 clients, which do not read this card")
		}
	}
}

// dropHistoryFlag removes stateTransitionHistory from a card that is for 1.0 alone.
func dropHistoryFlag(c *conversion) {
	capabilities := c.doc.Get("capabilities")
	flag := capabilities.Get("stateTransitionHistory")
	if c.for03() || flag == nil {
		return
	}
	if flag.Is(model.Bool) && !flag.True() {
		c.note(Mended, flag, "removed: false was the default")
	} else {
		c.lose(flag, "1.0 has no stateTransitionHistory")
	}
	c.doc = c.doc.With("capabilities", capabilities.Without("stateTransitionHistory"))
}
