package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

const versionKey = "protocolVersion"

// versionsOf returns what an endpoint speaks: by its own word, else the card's.
func versionsOf(e meaning.Endpoint, cardVersions []string) []string {
	if e.Minor() != "" {
		return []string{e.Minor()}
	}
	return cardVersions
}

func minorOf(version *model.Value) string { return meaning.Endpoint{Version: version}.Minor() }

// cardVersions returns the versions that the card as a whole states, else the protocol's default.
func (w *work) cardVersions() []string {
	switch versions := w.statedByCard(); {
	case len(versions) > 0:
		return versions
	case w.card.Layout == model.LayoutLegacy:
		return []string{"0.2"}
	}
	return []string{"0.3"}
}

func (w *work) statedByCard() (versions []string) {
	if minor := minorOf(w.doc.Get(versionKey)); minor != "" {
		return []string{minor}
	}
	for _, draft := range w.draftVersions() {
		if minor := minorOf(draft); minor != "" && !slices.Contains(versions, minor) && len(versions) < maxDraftVersions {
			versions = append(versions, minor)
		}
	}
	return versions
}

// draftVersions returns the entries of protocolVersions, which the drafts of 1.0 had.
func (w *work) draftVersions() []*model.Value {
	draft := w.doc.Get("protocolVersions")
	if draft.Empty() || draft.Kind == model.Array {
		return draft.Items()
	}
	return []*model.Value{draft}
}

// Each version multiplies the interfaces; the protocol has had four.
const maxDraftVersions = 8

func moveProtocolVersion(w *work) {
	if len(meaning.Listed(w.doc)) == 0 {
		return
	}
	fallback, unstated := w.cardVersions(), len(w.statedByCard()) == 0
	spoken := map[string]bool{}
	w.editInterfaces(listKey, func(object *model.Value) (versioned []*model.Value) {
		e := meaning.EndpointOf(object)
		if e.Minor() == "" && !e.Version.Empty() {
			w.lose(e.Version, brief(e.Version)+" is not a version")
		}
		switch {
		case e.Minor() != "" && e.Version.Text != e.Minor():
			w.note(Mended, e.Version, brief(e.Version)+" is now "+e.Minor())
		case e.Minor() != "" || !unstated:
		case fallback[0] == "0.2":
			w.fill("/"+versionKey, "0.2, since the card states none and has the authentication key of that time")
		default:
			w.fill("/"+versionKey, "0.3, as the protocol defines when none is stated")
		}
		versions := versionsOf(e, fallback)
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
	claims, root := w.draftVersions(), w.doc.Get(versionKey)
	w.doc = w.doc.Without("protocolVersions")
	if root != nil && !w.for03() {
		claims, w.doc = append(claims, root), w.doc.Without(versionKey)
	}
	for _, claim := range claims {
		switch minor := minorOf(claim); {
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
