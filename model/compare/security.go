package compare

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

// withFlowsLike returns the card with each scheme's flows led by the one that leads in the other card.
// When flows are split the first keeps the scheme's name, and the order of keys must not decide that.
func withFlowsLike(card, other *model.Card) *model.Card {
	schemes := card.Doc.Get("securitySchemes")
	if !schemes.Is(model.Object) {
		return card
	}
	otherSchemes := meaning.Declared(other.Doc)
	schemes = schemes.Map(func(name string, scheme *model.Value) *model.Value {
		return withLeadingFlowOf(scheme, otherSchemes[name])
	})
	reordered := *card
	reordered.Doc = card.Doc.With("securitySchemes", schemes)
	return &reordered
}

// withLeadingFlowOf moves the flow that comes first in the other scheme to the front of this scheme's flows.
func withLeadingFlowOf(scheme, other *model.Value) *model.Value {
	own := meaning.SchemeOf(scheme)
	if len(own.Flows()) < 2 {
		return scheme
	}
	flows := own.Body().Get("flows")
	otherFlows := meaning.SchemeOf(other).Flows()
	if len(otherFlows) == 0 || flows.Get(otherFlows[0].Key) == nil {
		return scheme
	}
	key := otherFlows[0].Key
	members := []model.Member{{Key: key, Value: flows.Get(key)}}
	members = append(members, flows.Without(key).Members...)
	return replace(scheme, flows, flows.WithMembers(members))
}

// replace returns v with one value below it exchanged.
func replace(v, old, with *model.Value) *model.Value {
	if v == old {
		return with
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return replace(child, old, with) })
}

// schemes matches the security schemes of two cards by name.
func (c *comparison) schemes(before, after *model.Value) {
	if !before.Empty() && before.Kind != model.Object || !after.Empty() && after.Kind != model.Object {
		c.whole(Risky, "securitySchemes")(before, after)
		return
	}
	pairs(before.Entries(), after.Entries(), func(name string, a, b *model.Value) {
		subject := "the scheme " + quote(name)
		switch {
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Risky, a, nil, subject+" was removed")
		case a.Kind != model.Object || b.Kind != model.Object:
			c.whole(Risky, subject)(a, b)
		case meaning.SchemeOf(a).Kind != meaning.SchemeOf(b).Kind:
			c.add(Risky, a, b, subject+" is of another kind")
		default:
			c.schemeMembers(subject, a, b)
		}
	})
}

// schemeMembers compares a scheme member by member. Only wording and further scopes are harmless.
func (c *comparison) schemeMembers(subject string, before, after *model.Value) {
	pairs(before.Entries(), after.Entries(), func(key string, a, b *model.Value) {
		switch {
		case key == "description":
			c.whole(Compatible, subject+": its description")(a, b)
		case key == "scheme" && a.Is(model.String) && strings.EqualFold(a.Text, b.Str()): // HTTP ignores its case
		case key == "scopes" && (a.Is(model.Object) || b.Is(model.Object)):
			c.scopes(subject, a, b)
		case a.Is(model.Object) && b.Is(model.Object):
			c.schemeMembers(subject, a, b)
		default:
			c.whole(Risky, subject+": "+phrase.Shorten(key, 80))(a, b)
		}
	})
}

// scopes compares the scopes that an OAuth flow offers.
func (c *comparison) scopes(subject string, before, after *model.Value) {
	pairs(before.Entries(), after.Entries(), func(scope string, a, b *model.Value) {
		name := subject + ": the scope " + quote(scope)
		switch {
		case a == nil:
			c.add(Compatible, nil, b, name+" was added")
		case b == nil:
			c.add(Risky, a, nil, name+" was removed")
		case !same(a, b):
			c.add(Compatible, a, b, name+" has a new description")
		}
	})
}

// signatures are matched by signer, since signing again changes their bytes and not their meaning.
func (c *comparison) signatures(older, newer *model.Card) {
	signers := func(card *model.Card) (members []model.Member) {
		seen := map[string]bool{}
		for _, s := range signature.Of(card) {
			if !seen[s.KeyID] {
				seen[s.KeyID] = true
				members = append(members, model.Member{Key: s.KeyID, Value: s.Value})
			}
		}
		return members
	}
	pairs(signers(older), signers(newer), func(id string, a, b *model.Value) {
		if b == nil {
			c.add(Risky, a, nil, "the signature by the key "+quote(id)+" was removed")
		} else if a == nil {
			c.add(Compatible, nil, b, "a signature by the key "+quote(id)+" was added")
		}
	})
}
