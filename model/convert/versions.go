package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const versionKey = "protocolVersion"

// versionsFor returns what an endpoint speaks: by its own word, else the card's, else the protocol's default.
func (w *work) versionsFor(e meaning.Endpoint) []string {
	if e.Minor() != "" {
		return []string{e.Minor()}
	}
	if version := w.doc.Get(versionKey); version.Str() != "" {
		return []string{model.MinorVersion(version.Text)}
	}
	var versions []string
	for _, draft := range w.doc.Get("protocolVersions").Items() {
		if minor := model.MinorVersion(draft.Text); draft.Str() != "" && !slices.Contains(versions, minor) && len(versions) < maxDraftVersions {
			versions = append(versions, minor)
		}
	}
	switch {
	case len(versions) > 0:
		return versions
	case w.card.Layout == model.LayoutLegacy:
		return []string{"0.2"}
	}
	return []string{"0.3"}
}

// Each version multiplies the interfaces; the protocol has had four.
const maxDraftVersions = 8

func moveProtocolVersion(w *work) {
	if w.doc.Get(listKey) == nil {
		return
	}
	root, draft := w.doc.Get(versionKey), w.doc.Get("protocolVersions")
	spoken := map[string]bool{}
	defaulted := false
	w.editInterfaces(listKey, func(object *model.Value) (versioned []*model.Value) {
		e := meaning.EndpointOf(object)
		if e.Minor() == "" && !e.Version.Empty() {
			w.lose(e.Version, "it is not a version")
		}
		defaulted = defaulted || e.Minor() == "" && root.Str() == "" && draft.Empty()
		for _, version := range w.versionsFor(e) {
			if e.Minor() != "" && e.Version.Text != version {
				w.note(Mended, e.Version, brief(e.Version)+" is now "+version)
			}
			spoken[version] = true
			versioned = append(versioned, withVersion(object, version))
		}
		return versioned
	})
	if defaulted {
		w.notes = append(w.notes, Note{Defaulted, "/" + versionKey, w.versionsFor(meaning.Endpoint{})[0] + ", as the protocol defines when none is stated"})
	}

	claims := draft.Items()
	if !draft.Empty() && claims == nil {
		claims = []*model.Value{draft}
	}
	w.doc = w.doc.Without("protocolVersions")
	if root != nil && !w.for03() {
		claims, w.doc = append(claims, root), w.doc.Without(versionKey)
	}
	for _, claim := range claims {
		if minor := model.MinorVersion(claim.Text); spoken[minor] {
			w.note(Moved, claim, "to the interfaces, as "+minor)
		} else if !claim.Empty() {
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

// needed returns the versions that the target's clients speak, newest first.
func (w *work) needed() (versions []string) {
	if w.for10() {
		versions = append(versions, "1.0")
	}
	if w.for03() {
		versions = append(versions, "0.3")
	}
	return versions
}

// stated returns what the user says the server speaks, as far as the target can hold it.
func (w *work) stated() (versions []string) {
	for _, g := range slices.Backward(schema.Generations()) {
		if slices.Contains(w.Speaks, g) && (g == schema.Gen03 || w.for10()) {
			versions = append(versions, string(g))
		}
	}
	return versions
}

func declareVersions(w *work) {
	switch stated := w.stated(); {
	case w.comparing:
	case len(w.Speaks) > 0 && w.for03() && !slices.Contains(stated, "0.3"):
		w.refuse(nil, "this layout tells 0.3 clients to connect, and the server speaks only 1.0", "convert to 1.0, or say that it speaks 0.3 too")
	case w.doc.Get(listKey) == nil:
		w.declareRoot()
	case len(stated) > 0:
		w.relist(stated, func(meaning.Endpoint) bool { return true })
		if w.for10() && !slices.Contains(stated, "1.0") {
			w.note(Warning, nil, "no interface speaks 1.0, so 1.0 clients find no endpoint until the server does and the card says so")
		}
	default:
		w.assumeNeeded()
	}
}

func (w *work) assumeNeeded() {
	listed, needed := meaning.Listed(w.doc), w.needed()
	missing := slices.DeleteFunc(slices.Clone(needed), func(version string) bool {
		return slices.ContainsFunc(listed, func(e meaning.Endpoint) bool { return e.Minor() == version })
	})
	if len(missing) == 0 {
		return
	}
	w.assume(missing)
	w.relist(needed, func(e meaning.Endpoint) bool { return len(missing) == len(needed) || slices.Contains(needed, e.Minor()) })
}

func (w *work) assume(versions []string) {
	w.assumed = true
	list := strings.Join(versions, " and ")
	w.note(Warning, nil, "the card now declares "+list+", and is true only once the server speaks "+list+
		": converting a card does not upgrade the server. Say what it speaks with --speaks")
	w.note(Server, nil, "it must answer "+list+" requests at every interface that now declares so; check with: cardscope probe URL")
}

// relist lists each chosen endpoint once for each version. Other entries follow, as they are.
func (w *work) relist(versions []string, chosen func(meaning.Endpoint) bool) {
	list := w.doc.Get(listKey)
	var order []string
	var rest, items []*model.Value
	written := map[string]map[string]*model.Value{} // by identity, then by version; "" is the first
	for _, item := range list.Items() {
		e := meaning.EndpointOf(item)
		if item.Kind != model.Object || !chosen(e) {
			rest = append(rest, item)
			continue
		}
		key := identity(item)
		if written[key] == nil {
			order, written[key] = append(order, key), map[string]*model.Value{"": item}
		}
		written[key][e.Minor()] = item
		if !slices.Contains(versions, e.Minor()) {
			at := e.Version
			if !at.FromInput() {
				at = item
			}
			w.notes = append(w.notes, Note{Moved, at.Path(), e.BindingName() + " declared " + e.Minor() + ", and now " + strings.Join(versions, " and ")})
		}
	}
	restMoved := false
	for _, version := range versions {
		for _, key := range order {
			item := written[key][version]
			if item == nil {
				item = withVersion(written[key][""], version)
				restMoved = restMoved || meaning.EndpointOf(item).BindingName() == meaning.REST
			}
			items = append(items, item)
		}
	}
	if restMoved {
		w.warnOfRESTPrefix()
	}
	w.doc = w.doc.With(listKey, list.WithItems(append(items, rest...)))
}

func (w *work) warnOfRESTPrefix() {
	w.note(Server, nil, "an HTTP+JSON interface changes version: 0.3 clients put /v1 before each path and 1.0 clients do not, so check its url and routes")
}

func (w *work) declareRoot() {
	root := meaning.Root(w.doc)
	was := w.versionsFor(root[0])[0]
	if was == "0.3" {
		return
	}
	if len(w.Speaks) == 0 {
		w.assume([]string{"0.3"})
	}
	if was == "1.0" && slices.ContainsFunc(root, func(e meaning.Endpoint) bool { return e.BindingName() == meaning.REST }) {
		w.warnOfRESTPrefix()
	}
	w.notes = append(w.notes, Note{Moved, "/" + versionKey, "it declared " + was + ", and now 0.3"})
	w.doc = w.doc.With(versionKey, model.NewString("0.3.0"), "preferredTransport", "url")
}
