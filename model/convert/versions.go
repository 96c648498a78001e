package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

const versionKey = "protocolVersion"

func moveProtocolVersion(w *work) {
	listed := meaning.Listed(w.doc)
	if len(listed) == 0 {
		return
	}
	cardVersions := meaning.CardVersions(w.doc)
	declares10 := slices.ContainsFunc(listed, func(e meaning.Endpoint) bool { return e.Minor() == "1.0" })
	spoken := map[string]bool{}
	w.editInterfaces(listKey, func(object *model.Value) (versioned []*model.Value) {
		e := listed[0]
		listed = listed[1:]
		if !w.hadList { // an earlier step made the entry from url or additionalInterfaces
			e = meaning.EndpointOf(object)
		}
		versions, declared := e.Versions(cardVersions)
		if e.Minor() == "" && !e.Version.Empty() {
			w.lose(e.Version, brief(e.Version)+" is not a version")
		}
		switch {
		case e.Minor() != "" && e.Version.Text != e.Minor():
			w.note(Mended, e.Version, brief(e.Version)+" is now "+e.Minor())
		case declared:
		case e.Listed:
			w.fill("/"+listKey, "1.0 where an interface states no version, since only 1.0 clients read this list")
			if !declares10 {
				w.undeclared = versions[0]
			}
		default:
			w.fill("/"+versionKey, "0.3, as the protocol defines when none is stated")
		}
		if !w.mayCopy(object, len(versions)-1, "give each interface its own protocolVersion") {
			versions = versions[:1]
		}
		for _, version := range versions {
			spoken[version] = true
			versioned = append(versioned, withVersion(object, version))
		}
		return versioned
	})
	w.removeCardVersions(spoken)
}

// removeCardVersions drops the versions at the top that the target has no place for.
func (w *work) removeCardVersions(spoken map[string]bool) {
	claims, root := meaning.DraftVersions(w.doc), w.doc.Get(versionKey)
	w.doc = w.doc.Without("protocolVersions")
	if root != nil && !w.for03() {
		claims, w.doc = append(claims, root), w.doc.Without(versionKey)
	}
	for _, claim := range claims {
		switch minor := meaning.Minor(claim); {
		case claim.Empty():
		case minor == "":
			w.lose(claim, brief(claim)+" is not a version")
		case spoken[minor] || slices.Contains(w.stated(), minor):
			w.note(Moved, claim, "to the interfaces, as "+minor)
		default:
			w.lose(claim, "no interface speaks "+brief(claim)+", and the interfaces win")
		}
	}
}

func withVersion(object *model.Value, version string) *model.Value {
	if written := object.Get(versionKey); written != nil {
		return object.With(versionKey, written.WithScalar(model.String, version))
	}
	return object.With(versionKey, model.NewString(version), "protocolBinding", "url")
}
