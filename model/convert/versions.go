package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

const versionKey = "protocolVersion"

// moveProtocolVersion gives each interface a version of its own. An interface that has none takes the card's,
// and is listed several times if the card declares several.
func moveProtocolVersion(c *conversion) {
	listed := meaning.Listed(c.doc)
	if len(listed) == 0 {
		return
	}
	cardVersions := meaning.CardVersions(c.doc)
	declares10 := slices.ContainsFunc(listed, func(e meaning.Endpoint) bool { return e.Minor() == "1.0" })
	spoken := map[string]bool{}
	next := 0 // editInterfaces visits the same objects as listed holds, in the same order
	c.editInterfaces(listKey, func(object *model.Value) (versioned []*model.Value) {
		e := listed[next]
		next++
		if !c.hadList { // an earlier step made the entry from url or additionalInterfaces
			e = meaning.EndpointOf(object)
		}
		versions, declared := e.Versions(cardVersions)
		c.accountForVersion(e, declared)
		if !declared && e.Listed && !declares10 {
			c.doubtfulVersion = versions[0]
		}
		if !c.mayCopy(object, len(versions)-1, "give each interface its own protocolVersion") {
			versions = versions[:1]
		}
		for _, version := range versions {
			spoken[version] = true
			versioned = append(versioned, withVersion(object, version))
		}
		return versioned
	})
	c.removeCardVersions(spoken)
}

// accountForVersion reports an interface's version if it is unreadable, is shortened, or has to be a default.
func (c *conversion) accountForVersion(e meaning.Endpoint, declared bool) {
	if e.Minor() == "" && !e.Version.Empty() {
		c.lose(e.Version, brief(e.Version)+" is not a version")
	}
	switch {
	case e.Minor() != "" && e.Version.Text != e.Minor():
		c.note(Mended, e.Version, brief(e.Version)+" is now "+e.Minor())
	case declared:
	case e.Listed:
		const note = "an interface that states no version gets 1.0, since only 1.0 clients read this list"
		c.noteDefault("/"+listKey, note)
	default:
		c.noteDefault("/"+versionKey, "set to 0.3, which is the default when a card states no version")
	}
}

// removeCardVersions drops the versions at the top that the target has no place for.
func (c *conversion) removeCardVersions(spoken map[string]bool) {
	claims := meaning.DraftVersions(c.doc)
	root := c.doc.Get(versionKey)
	c.doc = c.doc.Without("protocolVersions")
	if root != nil && !c.for03() {
		claims = append(claims, root)
		c.doc = c.doc.Without(versionKey)
	}
	for _, claim := range claims {
		minor := meaning.Minor(claim)
		switch {
		case claim.Empty():
		case minor == "":
			c.lose(claim, brief(claim)+" is not a version")
		case spoken[minor] || slices.Contains(c.stated(), minor):
			c.note(Moved, claim, "to the interfaces, as "+minor)
		default:
			c.lose(claim, "no interface speaks "+brief(claim)+", and the interfaces win")
		}
	}
}

// withVersion returns an interface that declares this version.
func withVersion(object *model.Value, version string) *model.Value {
	if written := object.Get(versionKey); written != nil {
		return object.With(versionKey, written.WithScalar(model.String, version))
	}
	return object.With(versionKey, model.NewString(version), "protocolBinding", "url")
}
