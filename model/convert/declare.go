package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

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
		return slices.ContainsFunc(listed, func(e meaning.Endpoint) bool {
			return e.Minor() == version && w.mayDeclare(e, version)
		})
	})
	w.assume(slices.DeleteFunc(slices.Clone(needed), func(version string) bool {
		return version != w.undeclared && !slices.Contains(missing, version)
	}))
	if len(missing) > 0 {
		w.relist(needed, func(e meaning.Endpoint) bool {
			return len(missing) == len(needed) || slices.Contains(needed, e.Minor())
		})
	}
	w.put10First()
}

// put10First moves the interfaces of older versions to the end, since some 1.0 clients take
// the first whose binding they have, whatever it speaks. Each version keeps its order of preference.
func (w *work) put10First() {
	list := w.doc.Get(listKey)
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
	if !w.for10() || !misplaced || w.sparing && older[0] != meaning.Listed(w.doc)[0].Object {
		return
	}
	w.note(Moved, older[0], "now after the 1.0 interfaces, since some 1.0 clients take the first whatever it speaks")
	w.doc = w.doc.With(listKey, list.WithItems(append(newer, older...)))
}

func before10(version string) bool { return meaning.GenerationOf(version) == schema.Gen03 }

func (w *work) assume(versions []string) {
	if len(versions) == 0 {
		return
	}
	w.assumed = true
	list := strings.Join(versions, " and ")
	w.note(Warning, nil, "the card now declares "+list+", and is true only once the server speaks "+list+
		": converting a card does not upgrade the server. Say what it speaks with --speaks, or p in the explorer")
	w.note(Server, nil, "it must answer "+list+" requests at every interface that now declares so; check with: cardscope probe URL")
}

// relist lists each chosen endpoint once for each version that it may declare. Other entries follow, as they are.
func (w *work) relist(versions []string, chosen func(meaning.Endpoint) bool) {
	list := w.doc.Get(listKey)
	var order []string
	var rest, items []*model.Value
	written := map[string]map[string]*model.Value{} // by identity, then by version; "" is the first
	asWritten := map[string][]*model.Value{}        // by version
	for _, item := range list.Items() {
		e := meaning.EndpointOf(item)
		own := slices.DeleteFunc(slices.Clone(versions), func(version string) bool {
			return version != e.Minor() && !w.mayDeclare(e, version)
		})
		if item.Kind != model.Object || !chosen(e) || len(own) == 0 {
			rest = append(rest, item)
			continue
		}
		key := identity(item)
		if written[key] == nil {
			order, written[key] = append(order, key), map[string]*model.Value{"": item}
		}
		written[key][e.Minor()] = item
		asWritten[e.Minor()] = append(asWritten[e.Minor()], item)
		if !slices.Contains(versions, e.Minor()) {
			was := " declared " + e.Minor()
			if !e.Version.FromInput() && len(meaning.CardVersions(w.card.Doc)) == 0 {
				was = " declared no version"
			}
			now := ", and now declares " + strings.Join(own, " and ")
			w.note(Moved, or(inputOf(e.Version), item), describe(e)+was+now)
		}
	}
	restMoved := false
	for i, version := range versions {
		// Where interfaces differ in what they speak, the order of one version says nothing of another's.
		if w.limited() && !slices.ContainsFunc(order, func(key string) bool {
			return written[key][version] == nil && w.mayDeclare(meaning.EndpointOf(written[key][""]), version)
		}) {
			items = append(items, asWritten[version]...)
			continue
		}
		for _, key := range order {
			item := written[key][version]
			if item == nil {
				was := meaning.EndpointOf(written[key][""])
				if !w.mayDeclare(was, version) {
					continue
				}
				if i > 0 || slices.Contains(versions, was.Minor()) { // otherwise the entry only changes its version
					if !w.mayCopy(was.Object, 1, "list fewer interfaces") {
						return
					}
				}
				item = withVersion(was.Object, version)
				if slices.Contains(versions, was.Minor()) {
					w.note(Moved, was.Object, describe(was)+" is now listed for "+version+" too")
				}
				restMoved = restMoved || was.BindingName() == meaning.REST && before10(was.Minor()) != before10(version)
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
	versions, _ := meaning.Endpoint{}.Versions(meaning.CardVersions(w.doc))
	speaks03 := slices.Contains(versions, "0.3")
	if len(w.Speaks) == 0 && (!speaks03 || w.undeclared != "") {
		w.assume([]string{"0.3"})
	}
	if speaks03 {
		return
	}
	if !before10(versions[0]) && slices.ContainsFunc(meaning.Root(w.doc), func(e meaning.Endpoint) bool { return e.BindingName() == meaning.REST }) {
		w.warnOfRESTPrefix()
	}
	if written := w.doc.Get(versionKey); meaning.Minor(written) == "" && !written.Empty() {
		w.lose(written, brief(written)+" is not a version")
	}
	w.notes = append(w.notes, Note{Moved, "/" + versionKey, "the card was " + versions[0] + ", and now declares 0.3"})
	w.doc = w.doc.With(versionKey, model.NewString("0.3.0"), "preferredTransport", "url")
}
