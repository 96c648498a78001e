package compare

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// Clients returns what each client does with the old card and with the new, wherever the two came from.
// It returns nothing if either card is protobuf: clients read JSON, and the bytes do not say how that is written.
func Clients(older, newer *model.Card) (before, after []sdk.Result) {
	if older.Wire != nil || newer.Wire != nil {
		return nil, nil
	}
	return sdk.Run(older, nil), sdk.Run(newer, nil)
}

// A loss is the current clients that fare worse for one cause.
type loss struct {
	cause   cause
	clients []sdk.Result // as they fare with the new card
	witness sdk.Result   // the one whose reason is told
}

// A cause is a difference in meaning or, where the cards mean the same, a place in the new card.
type cause struct {
	difference int    // its index, or noDifference
	path       string // only without a difference
	evident    bool   // it needs no client's reason: the client's interface or layout is gone
}

// noDifference is the index in a cause that is not among the differences in meaning.
const noDifference = -1

// withLostClients rates as breaking whatever makes a current client fare worse, and names the clients there.
// A cause that is not among the differences becomes one.
func withLostClients(found []Difference, changes []sdk.Change, older, newer *model.Card) []Difference {
	var losses []loss
	for _, change := range changes {
		if !change.After.Client.Current || !change.Worse() {
			continue
		}
		cause := causeOf(change, found, newer)
		i := slices.IndexFunc(losses, func(l loss) bool { return l.cause.sameAs(cause, older, newer) })
		if i < 0 {
			i = len(losses)
			losses = append(losses, loss{cause: cause})
		}
		losses[i].add(change.After.Best(), cause, older, newer)
	}
	for _, lost := range losses {
		i := lost.cause.difference
		if i == noDifference {
			i = len(found)
			found = append(found, lost.difference(older, newer))
		}
		lost.addTo(&found[i])
	}
	return found
}

// sameAs reports whether two causes are one. Clients stumble over one change of form at different depths,
// and some at a place that did not change at all.
func (c cause) sameAs(other cause, older, newer *model.Card) bool {
	if !c.ofForm() || !other.ofForm() {
		return c.difference == other.difference && c.path == other.path
	}
	nested := model.Under(c.path, other.path) || model.Under(other.path, c.path)
	return nested || c.unchanged(older, newer) || other.unchanged(older, newer)
}

// ofForm reports whether the cause is only the way in which the new card is written.
func (c cause) ofForm() bool { return c.difference == noDifference && !c.evident }

// unchanged reports whether both cards have the same value at the cause's place.
func (c cause) unchanged(older, newer *model.Card) bool {
	value := valueAt(newer.Doc, c.path)
	return value != nil && value.Equal(valueAt(older.Doc, c.path))
}

// add counts a client in. The loss keeps the place that changed, and the reason of a client that stumbles there.
func (l *loss) add(result sdk.Result, own cause, older, newer *model.Card) {
	l.clients = append(l.clients, result)
	if len(l.clients) == 1 || l.cause.unchanged(older, newer) && !own.unchanged(older, newer) {
		l.cause = own
		l.witness = result
	}
}

// causeOf finds out why a client fares worse. It looks first for the removal of the interface that the client called,
// then for a change of layout, and then for the deepest difference at the place where the client stumbles.
func causeOf(change sdk.Change, found []Difference, newer *model.Card) cause {
	before := change.Before.Best()
	after := change.After.Best()
	spoken := schema.Generation(before.Version)
	unserved := !newer.Layout.Addresses(spoken)
	atInterface := !after.Outcome.Reaches() && (after.Stage != sdk.Parse || model.Under(after.Path, listPath))
	if unserved || atInterface {
		if i := slices.IndexFunc(found, func(d Difference) bool { return removesEndpoint(d, before) }); i >= 0 {
			return cause{difference: i, evident: true}
		}
	}
	switch {
	case unserved && spoken == schema.Gen03:
		return cause{difference: noDifference, path: "/url", evident: true}
	case unserved:
		return cause{difference: noDifference, path: listPath, evident: true}
	}
	closest := -1
	for i, d := range found {
		if touches(d, after.Path) && (closest < 0 || len(d.Path) > len(found[closest].Path)) {
			closest = i
		}
	}
	if closest >= 0 {
		return cause{difference: closest}
	}
	return cause{difference: noDifference, path: after.Path}
}

const listPath = "/supportedInterfaces"

// removesEndpoint reports whether a difference takes away the interface that a client called.
func removesEndpoint(d Difference, called sdk.Result) bool {
	if d.Impact != Breaking || d.New != nil {
		return false
	}
	endpoint := meaning.EndpointOf(d.Old)
	return endpoint.URL.Str() == called.URL &&
		endpoint.BindingName() == meaning.Binding(called.Binding) &&
		string(meaning.GenerationOf(endpoint.Minor())) == called.Version
}

// touches reports whether a difference can be what harms a client at a place in the new card.
func touches(d Difference, path string) bool {
	switch {
	case path == "" || d.Path == "":
		return false
	case d.New == nil: // its path is one of the old card, where something else may stand now
		return d.Path == path
	}
	return model.Under(path, d.Path) || d.Impact > Compatible && model.Under(d.Path, path)
}

// difference describes a cause that is no change of meaning.
func (l loss) difference(older, newer *model.Card) Difference {
	d := Difference{
		Path:    l.cause.path,
		Old:     valueAt(older.Doc, l.cause.path),
		New:     valueAt(newer.Doc, l.cause.path),
		Message: "the card is written differently",
	}
	if l.cause.evident {
		d.Message = "the layout changed from " + string(older.Layout) + " to " + string(newer.Layout)
	}
	return d
}

// valueAt returns the value at a place below the top of a card, or nil.
func valueAt(doc *model.Value, path string) *model.Value {
	if v := doc.Nearest(path); path != "" && v.Path() == path {
		return v
	}
	return nil
}

// addTo makes a difference breaking, and says which clients it harms.
func (l loss) addTo(d *Difference) {
	var stopped, unauthenticated []string
	for _, result := range l.clients {
		if result.Outcome.Reaches() {
			unauthenticated = append(unauthenticated, result.Client.Name)
		} else {
			stopped = append(stopped, result.Client.Name)
		}
		d.clients += " " + result.Client.Name
	}
	d.Impact = Breaking
	if len(stopped) > 0 {
		d.Message += "; that stops " + strings.Join(stopped, ", ")
	}
	if len(unauthenticated) > 0 {
		d.Message += "; that takes the authentication from " + strings.Join(unauthenticated, ", ")
	}
	if !l.cause.evident {
		d.Message += " (" + l.witness.Client.Name + " " + l.witness.Why + ")"
	}
}
