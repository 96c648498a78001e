package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// needed returns the versions that the target's clients speak, newest first.
func (c *conversion) needed() (versions []string) {
	if c.for10() {
		versions = append(versions, "1.0")
	}
	if c.for03() {
		versions = append(versions, "0.3")
	}
	return versions
}

// stated returns what the user says the server speaks, as far as the target can hold it.
func (c *conversion) stated() (versions []string) {
	for _, g := range slices.Backward(schema.Generations()) {
		if slices.Contains(c.Speaks, g) && (g == schema.Gen03 || c.for10()) {
			versions = append(versions, string(g))
		}
	}
	return versions
}

// declareVersions makes the card declare the versions that the user has stated or, if the user has stated none,
// those that the target's clients need.
func declareVersions(c *conversion) {
	if c.comparing {
		return
	}
	stated := c.stated()
	switch {
	case len(c.Speaks) > 0 && c.for03() && !slices.Contains(stated, "0.3"):
		const why = "this layout tells 0.3 clients to connect, and the server speaks only 1.0"
		c.refuse(nil, why, "convert to 1.0, or say that the server speaks 0.3 too")
	case c.doc.Get(listKey) == nil:
		c.declareRoot()
	case len(stated) > 0:
		c.relist(stated, func(meaning.Endpoint) bool { return true })
		if c.for10() && !slices.Contains(stated, "1.0") {
			c.note(Warning, nil, "no interface speaks 1.0, so 1.0 clients find no endpoint "+
				"until the server speaks 1.0 and the card says so")
		}
	default:
		c.assumeNeeded()
	}
}

// assumeNeeded declares each version that the target needs and no interface has, with a warning.
func (c *conversion) assumeNeeded() {
	listed := meaning.Listed(c.doc)
	needed := c.needed()
	var missing, assumed []string
	for _, version := range needed {
		declared := slices.ContainsFunc(listed, func(e meaning.Endpoint) bool {
			return e.Minor() == version && c.mayDeclare(e, version)
		})
		if !declared {
			missing = append(missing, version)
		}
		if !declared || version == c.doubtfulVersion {
			assumed = append(assumed, version)
		}
	}
	c.assume(assumed)
	if len(missing) > 0 {
		// If some interface has a needed version, the interfaces of other versions stay as they are.
		c.relist(needed, func(e meaning.Endpoint) bool {
			return len(missing) == len(needed) || slices.Contains(needed, e.Minor())
		})
	}
	c.put10First()
}

// put10First moves the interfaces of older versions to the end, since some 1.0 clients take
// the first whose binding they have, whatever it speaks. Each version keeps its order of preference.
func (c *conversion) put10First() {
	list := c.doc.Get(listKey)
	var newer, older []*model.Value
	misplaced := false
	for _, item := range list.Items() {
		if before10(meaning.EndpointOf(item).Minor()) {
			older = append(older, item)
			continue
		}
		newer = append(newer, item)
		misplaced = misplaced || len(older) > 0 && item.Kind == model.Object
	}
	if !c.for10() || !misplaced {
		return
	}
	if c.keepCorrectForms && older[0] != meaning.Listed(c.doc)[0].Object {
		return // the preferred interface is a 1.0 one already
	}
	c.note(Moved, older[0], "now after the 1.0 interfaces, since some 1.0 clients take the first whatever it speaks")
	c.doc = c.doc.With(listKey, list.WithItems(append(newer, older...)))
}

// before10 reports whether a version belongs to the generation of 0.3, as 0.2 does.
func before10(version string) bool { return meaning.GenerationOf(version) == schema.Gen03 }

// assume warns that the card declares versions that nobody has said the server speaks.
func (c *conversion) assume(versions []string) {
	if len(versions) == 0 {
		return
	}
	c.assumed = true
	list := strings.Join(versions, " and ")
	c.note(Warning, nil, "the card now declares "+list+", and is true only once the server speaks "+list+
		": converting a card does not upgrade the server. Say what it speaks with --speaks, or on Convert")
	c.note(Server, nil, "it must answer "+list+" requests at every interface that declares "+list+
		"; check with: cardscope probe URL")
}

// warnOfRESTPrefix tells that the paths of an HTTP+JSON interface change with its generation.
func (c *conversion) warnOfRESTPrefix() {
	c.note(Server, nil, "an HTTP+JSON interface changes version: "+
		"0.3 clients put /v1 before each path and 1.0 clients do not, so check its url and routes")
}

// declareRoot declares 0.3 on a card that has no supportedInterfaces, and so only one version.
func (c *conversion) declareRoot() {
	versions, _ := meaning.Endpoint{}.Versions(meaning.CardVersions(c.doc))
	speaks03 := slices.Contains(versions, "0.3")
	if len(c.Speaks) == 0 && (!speaks03 || c.doubtfulVersion != "") {
		c.assume([]string{"0.3"})
	}
	if speaks03 {
		return
	}
	isREST := func(e meaning.Endpoint) bool { return e.BindingName() == meaning.REST }
	if !before10(versions[0]) && slices.ContainsFunc(meaning.Root(c.doc), isREST) {
		c.warnOfRESTPrefix()
	}
	written := c.doc.Get(versionKey)
	if meaning.Minor(written) == "" && !written.Empty() {
		c.lose(written, brief(written)+" is not a version")
	}
	kind := Moved
	if meaning.IsNewer(versions[0]) {
		kind = Lost
	}
	c.notePath(kind, "/"+versionKey, "the card was "+versions[0]+", and now declares 0.3")
	c.doc = c.doc.With(versionKey, model.NewString("0.3.0"), "preferredTransport", "url")
}
