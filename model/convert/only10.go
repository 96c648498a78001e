package convert

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// ExtendedCard stands for the extended card in [Options.Only10].
const ExtendedCard = "extended-card"

// Offers returns the names that [Options.Only10] can have for a card: its bindings in the card's order,
// and then [ExtendedCard] if it announces one.
func Offers(card *model.Card) (names []string) {
	doc := Normal(card)
	seen := map[string]bool{"": true}
	for _, e := range slices.Concat(meaning.Listed(doc), meaning.Root(doc)) {
		if binding := e.BindingName(); !seen[binding] {
			seen[binding] = true
			names = append(names, binding)
		}
	}
	if doc.Get("capabilities").Get(extendedKey10).True() || doc.Get(extendedKey03).True() {
		names = append(names, ExtendedCard)
	}
	return names
}

// limited reports whether the options may treat one interface differently from another.
func (c *conversion) limited() bool { return len(c.Only10) > 0 || len(c.Probed) > 0 }

// isOnly10 reports whether the user keeps a binding, or the extended card, for 1.0 clients.
func (c *conversion) isOnly10(name string) bool {
	return slices.ContainsFunc(c.Only10, func(given string) bool { return meaning.Binding(given) == name })
}

// seen returns what the probe saw at an endpoint. It is false unless some generation was answered there.
func (c *conversion) seen(e meaning.Endpoint) (model.Interface, bool) {
	for _, i := range c.Probed {
		sameAddress := i.URL == e.URL.Str() && meaning.Binding(i.Binding) == e.BindingName()
		if sameAddress && (i.Tenant == e.Tenant.Str() || i.Tenant == "") && len(i.Spoken()) > 0 {
			return i, true
		}
	}
	return model.Interface{}, false
}

// mayDeclare reports whether an endpoint may gain a version that the server as a whole speaks.
func (c *conversion) mayDeclare(e meaning.Endpoint, version string) bool {
	if c.isOnly10(e.BindingName()) {
		return version == "1.0"
	}
	if len(c.Probed) == 0 {
		return true
	}
	seen, _ := c.seen(e)
	return slices.Contains(seen.Spoken(), schema.Generation(version))
}

// soleVersion returns the one version that an endpoint is known to speak, and how that is known. It is "" for others.
func (c *conversion) soleVersion(e meaning.Endpoint) (version, reason string) {
	if c.isOnly10(e.BindingName()) {
		return "1.0", "is for 1.0 only"
	}
	seen, _ := c.seen(e)
	if !slices.ContainsFunc(seen.Answers[:], func(a model.Answer) bool { return a.Speaks == model.No }) {
		return "", ""
	}
	version = string(seen.Spoken()[0])
	return version, "answered the probe only in " + version
}

// closedTo03 reports whether an endpoint is known to speak 1.0 alone.
func (c *conversion) closedTo03(e meaning.Endpoint) bool {
	version, _ := c.soleVersion(e)
	return version == "1.0"
}

// limitInterfaces takes from each interface the version that it is known not to speak.
func limitInterfaces(c *conversion) {
	if !c.limited() {
		return
	}
	c.checkOnly10()
	c.accountForLimits()
	before := c.doc
	c.dropFalseVersions()
	if c.doc != before {
		c.put10First()
	}
	listed := meaning.Listed(c.doc)
	if len(listed) == 0 || slices.ContainsFunc(listed, func(e meaning.Endpoint) bool { return e.Minor() == "0.3" }) {
		return
	}
	switch {
	case c.for03():
		c.refuse(nil, "no interface is left for 0.3 clients, since "+c.whyNoneFor03(listed),
			"add an interface that the server answers in 0.3, or convert to 1.0 alone")
	case slices.Contains(c.Speaks, schema.Gen03):
		c.note(Warning, nil, "no interface is left for 0.3 clients, since "+c.whyNoneFor03(listed))
	}
}

// whyNoneFor03 says why none of these interfaces is open to 0.3 clients.
func (c *conversion) whyNoneFor03(listed []meaning.Endpoint) string {
	index := slices.IndexFunc(listed, c.closedTo03)
	if index < 0 {
		return "none was seen to speak 0.3"
	}
	_, reason := c.soleVersion(listed[index])
	return describe(listed[index]) + " " + reason + " and no other speaks 0.3"
}

// checkOnly10 tells of each name in Only10 that cannot be honoured.
func (c *conversion) checkOnly10() {
	if len(c.Only10) > 0 && len(c.Speaks) > 0 && !slices.Contains(c.Speaks, schema.Gen10) {
		c.refuse(nil, "the server speaks only 0.3, so nothing can be for 1.0 only", "say that it speaks 1.0 too")
	}
	for _, given := range c.Only10 {
		name := meaning.Binding(given)
		switch {
		case slices.Contains(c.offers, name):
		case name == ExtendedCard:
			c.note(Warning, nil, "the card announces no extended card, so there is none to keep for 1.0 only")
		case meaning.Standard(name) || !c.for10(): // a 0.3 result no longer has the bindings that it kept from 0.3
			c.note(Warning, nil, "the card has no "+name+" interface, so there is none to keep for 1.0 only")
		default:
			c.refuse(nil, phrase.Quote(given)+" is neither a binding of this card nor "+ExtendedCard,
				"this card has "+phrase.Shorten(phrase.Enumerate(c.offers), 200))
		}
	}
}

// accountForLimits tells, once for each address, which clients it is closed to or that the probe learned nothing of it.
func (c *conversion) accountForLimits() {
	told := map[meaning.Address]bool{}
	for _, e := range meaning.Listed(c.doc) {
		if told[addressOf(e)] {
			continue
		}
		told[addressOf(e)] = true
		version, reason := c.soleVersion(e)
		_, answered := c.seen(e)
		switch {
		case version == "1.0" && (c.for03() || slices.Contains(c.Speaks, schema.Gen03)):
			c.note(Warning, nil, describe(e)+" "+reason+", so 0.3 clients must use another interface")
		case version == "0.3" && c.for10() && slices.Contains(c.Speaks, schema.Gen10):
			c.note(Warning, nil, describe(e)+" "+reason+", so 1.0 clients must use another interface")
		case version == "" && len(c.Probed) > 0 && !answered:
			c.note(Warning, nil, "the probe could not tell what "+describe(e)+" speaks, so its declared versions stay")
		}
	}
}

// dropFalseVersions removes each entry of a version that its endpoint does not speak.
// An endpoint that would have no entry left declares the version that it does speak.
func (c *conversion) dropFalseVersions() {
	listed := map[string]bool{}
	for _, e := range meaning.Listed(c.doc) {
		listed[identity(e.Object)+e.Minor()] = true
	}
	c.editInterfaces(listKey, func(object *model.Value) []*model.Value {
		e := meaning.EndpointOf(object)
		version, reason := c.soleVersion(e)
		if version == "" || before10(e.Minor()) == before10(version) {
			return []*model.Value{object}
		}
		at := cmp.Or(inputOf(e.Version), object)
		if listed[identity(object)+version] {
			c.note(Moved, at, describe(e)+" "+reason+", so it is no longer listed for "+e.Minor())
			return nil
		}
		listed[identity(object)+version] = true
		c.note(Moved, at, describe(e)+" "+reason+", so it now declares "+version)
		if e.BindingName() == meaning.REST && c.for10() {
			c.warnOfRESTPrefix()
		}
		return []*model.Value{withVersion(object, version)}
	})
}

// spokenAnywhere returns the generations that some interface was seen to speak.
func spokenAnywhere(probed []model.Interface) (generations []schema.Generation) {
	for _, g := range schema.Generations() {
		if slices.ContainsFunc(probed, func(i model.Interface) bool { return slices.Contains(i.Spoken(), g) }) {
			generations = append(generations, g)
		}
	}
	return generations
}
