package convert

import (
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
func (w *work) limited() bool { return len(w.Only10) > 0 || len(w.Probed) > 0 }

// isOnly10 reports whether the user keeps a binding, or the extended card, for 1.0 clients.
func (w *work) isOnly10(name string) bool {
	return slices.ContainsFunc(w.Only10, func(given string) bool { return meaning.Binding(given) == name })
}

// seen returns what the probe saw at an endpoint. It is false unless some generation was answered there.
func (w *work) seen(e meaning.Endpoint) (model.Interface, bool) {
	for _, i := range w.Probed {
		sameAddress := i.URL == e.URL.Str() && meaning.Binding(i.Binding) == e.BindingName()
		if sameAddress && (i.Tenant == e.Tenant.Str() || i.Tenant == "") && len(i.Spoken()) > 0 {
			return i, true
		}
	}
	return model.Interface{}, false
}

// mayDeclare reports whether an endpoint may gain a version that the server as a whole speaks.
func (w *work) mayDeclare(e meaning.Endpoint, version string) bool {
	if w.isOnly10(e.BindingName()) {
		return version == "1.0"
	}
	if len(w.Probed) == 0 {
		return true
	}
	seen, _ := w.seen(e)
	return slices.Contains(seen.Spoken(), schema.Generation(version))
}

// soleVersion returns the one version that an endpoint is known to speak, and how that is known. It is "" for others.
func (w *work) soleVersion(e meaning.Endpoint) (version, reason string) {
	if w.isOnly10(e.BindingName()) {
		return "1.0", "is for 1.0 only"
	}
	seen, _ := w.seen(e)
	if !slices.ContainsFunc(seen.Answers[:], func(a model.Answer) bool { return a.Speaks == model.No }) {
		return "", ""
	}
	version = string(seen.Spoken()[0])
	return version, "answered the probe only in " + version
}

// closedTo03 reports whether an endpoint is known to speak 1.0 alone.
func (w *work) closedTo03(e meaning.Endpoint) bool {
	version, _ := w.soleVersion(e)
	return version == "1.0"
}

// limitInterfaces takes from each interface the version that it is known not to speak.
func limitInterfaces(w *work) {
	if !w.limited() {
		return
	}
	w.checkOnly10()
	w.accountForLimits()
	before := w.doc
	w.dropFalseVersions()
	if w.doc != before {
		w.put10First()
	}
	listed := meaning.Listed(w.doc)
	if len(listed) == 0 || slices.ContainsFunc(listed, func(e meaning.Endpoint) bool { return e.Minor() == "0.3" }) {
		return
	}
	switch {
	case w.for03():
		w.refuse(nil, "no interface is left for 0.3 clients, since "+w.whyNoneFor03(listed),
			"add an interface that the server answers in 0.3, or convert to 1.0 alone")
	case slices.Contains(w.Speaks, schema.Gen03):
		w.note(Warning, nil, "no interface is left for 0.3 clients, since "+w.whyNoneFor03(listed))
	}
}

func (w *work) whyNoneFor03(listed []meaning.Endpoint) string {
	index := slices.IndexFunc(listed, w.closedTo03)
	if index < 0 {
		return "none was seen to speak 0.3"
	}
	_, reason := w.soleVersion(listed[index])
	return describe(listed[index]) + " " + reason + " and no other speaks 0.3"
}

// checkOnly10 tells of each name in Only10 that cannot be honoured.
func (w *work) checkOnly10() {
	if len(w.Only10) > 0 && len(w.Speaks) > 0 && !slices.Contains(w.Speaks, schema.Gen10) {
		w.refuse(nil, "the server speaks only 0.3, so nothing can be for 1.0 only", "say that it speaks 1.0 too")
	}
	for _, given := range w.Only10 {
		name := meaning.Binding(given)
		switch {
		case slices.Contains(w.offers, name):
		case name == ExtendedCard:
			w.note(Warning, nil, "the card announces no extended card, so there is none to keep for 1.0 only")
		case meaning.Standard(name) || !w.for10(): // a 0.3 result no longer has the bindings that it kept from 0.3
			w.note(Warning, nil, "the card has no "+name+" interface, so there is none to keep for 1.0 only")
		default:
			w.refuse(nil, phrase.Quote(given)+" is neither a binding of this card nor "+ExtendedCard,
				"this card has "+phrase.Shorten(phrase.Enumerate(w.offers), 200))
		}
	}
}

// accountForLimits tells, once for each address, which clients it is closed to or that the probe learned nothing of it.
func (w *work) accountForLimits() {
	told := map[meaning.Address]bool{}
	for _, e := range meaning.Listed(w.doc) {
		if told[addressOf(e)] {
			continue
		}
		told[addressOf(e)] = true
		version, reason := w.soleVersion(e)
		_, answered := w.seen(e)
		switch {
		case version == "1.0" && (w.for03() || slices.Contains(w.Speaks, schema.Gen03)):
			w.note(Warning, nil, describe(e)+" "+reason+", so 0.3 clients must use another interface")
		case version == "0.3" && w.for10() && slices.Contains(w.Speaks, schema.Gen10):
			w.note(Warning, nil, describe(e)+" "+reason+", so 1.0 clients must use another interface")
		case version == "" && len(w.Probed) > 0 && !answered:
			w.note(Warning, nil, "the probe could not tell what "+describe(e)+" speaks, so it declares what it did")
		}
	}
}

// dropFalseVersions removes each entry of a version that its endpoint does not speak.
// An endpoint that would have no entry left declares the version that it does speak.
func (w *work) dropFalseVersions() {
	listed := map[string]bool{}
	for _, e := range meaning.Listed(w.doc) {
		listed[identity(e.Object)+e.Minor()] = true
	}
	w.editInterfaces(listKey, func(object *model.Value) []*model.Value {
		e := meaning.EndpointOf(object)
		version, reason := w.soleVersion(e)
		if version == "" || before10(e.Minor()) == before10(version) {
			return []*model.Value{object}
		}
		at := or(inputOf(e.Version), object)
		if listed[identity(object)+version] {
			w.note(Moved, at, describe(e)+" "+reason+", so it is no longer listed for "+e.Minor())
			return nil
		}
		listed[identity(object)+version] = true
		w.note(Moved, at, describe(e)+" "+reason+", so it now declares "+version)
		if e.BindingName() == meaning.REST && w.for10() {
			w.warnOfRESTPrefix()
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
