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
	reordered, theirs := *card, meaning.Declared(other.Doc)
	reordered.Doc = card.Doc.With("securitySchemes", schemes.Map(func(name string, scheme *model.Value) *model.Value {
		own := meaning.SchemeOf(scheme)
		if len(own.Flows()) < 2 {
			return scheme
		}
		leading, flows := meaning.SchemeOf(theirs[name]).Flows(), own.Body().Get("flows")
		if len(leading) == 0 || flows.Get(leading[0].Key) == nil {
			return scheme
		}
		lead := model.Member{Key: leading[0].Key, Value: flows.Get(leading[0].Key)}
		return replace(scheme, flows, flows.WithMembers(append([]model.Member{lead}, flows.Without(lead.Key).Members...)))
	}))
	return &reordered
}

// replace returns v with one value below it exchanged.
func replace(v, old, with *model.Value) *model.Value {
	if v == old {
		return with
	}
	return v.Map(func(_ string, child *model.Value) *model.Value { return replace(child, old, with) })
}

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
			c.definition(subject, a, b)
		}
	})
}

// definition compares a scheme member by member. Only wording and further scopes are harmless.
func (c *comparison) definition(subject string, before, after *model.Value) {
	pairs(before.Entries(), after.Entries(), func(key string, a, b *model.Value) {
		switch {
		case key == "description":
			c.whole(Compatible, subject+": its description")(a, b)
		case key == "scheme" && a.Is(model.String) && strings.EqualFold(a.Text, b.Str()): // HTTP ignores its case
		case key == "scopes" && (a.Is(model.Object) || b.Is(model.Object)):
			pairs(a.Entries(), b.Entries(), func(scope string, x, y *model.Value) {
				switch name := subject + ": the scope " + quote(scope); {
				case x == nil:
					c.add(Compatible, nil, y, name+" was added")
				case y == nil:
					c.add(Risky, x, nil, name+" was removed")
				case !same(x, y):
					c.add(Compatible, x, y, name+" is described otherwise")
				}
			})
		case a.Is(model.Object) && b.Is(model.Object):
			c.definition(subject, a, b)
		default:
			c.whole(Risky, subject+": "+phrase.Shorten(key, 80))(a, b)
		}
	})
}

// signatures are matched by signer, since signing again changes their bytes and not their meaning.
func (c *comparison) signatures(older, newer *model.Card) {
	signers := func(card *model.Card) (members []model.Member) {
		seen := map[string]bool{}
		for _, s := range signature.Of(card) {
			if !seen[s.KeyID] {
				seen[s.KeyID], members = true, append(members, model.Member{Key: s.KeyID, Value: s.Value})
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
