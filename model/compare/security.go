package compare

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

func (c *comparison) schemes(before, after *model.Value) {
	if before.Entries() == nil && after.Entries() == nil {
		c.whole(Risky, "securitySchemes")(before, after)
	}
	pairs(before.Entries(), after.Entries(), func(name string, a, b *model.Value) {
		subject := "the scheme " + model.Quote(name)
		switch {
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Risky, a, nil, subject+" was removed")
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
		case key == "scheme" && meaning.Fold(a.Str()) == meaning.Fold(b.Str()): // HTTP ignores its case
		case key == "scopes" && (a.Is(model.Object) || b.Is(model.Object)):
			pairs(a.Entries(), b.Entries(), func(scope string, x, y *model.Value) {
				switch name := subject + ": the scope " + model.Quote(scope); {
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
			c.whole(Risky, subject+": "+model.Shorten(key, 80))(a, b)
		}
	})
}

// meets reports whether credentials that satisfy one requirement satisfy another.
func meets(held, wanted meaning.Requirement) bool {
	return !slices.ContainsFunc(wanted.Needs, func(want meaning.Need) bool {
		i := slices.IndexFunc(held.Needs, func(have meaning.Need) bool { return have.Name == want.Name })
		return i < 0 || slices.ContainsFunc(want.ScopeNames(), func(scope string) bool { return !slices.Contains(held.Needs[i].ScopeNames(), scope) })
	})
}

func keysOf(alternatives meaning.Alternatives) map[string]bool {
	keys := map[string]bool{}
	for _, r := range alternatives {
		keys[r.Key()] = true
	}
	return keys
}

func (c *comparison) requirements(subject string, before, after *model.Value) {
	older, oldFault := meaning.Requirements(before, nil)
	newer, newFault := meaning.Requirements(after, nil)
	switch {
	case oldFault != nil || newFault != nil:
		c.whole(Risky, "the security of "+subject)(before, after)
		return
	case older.Open() && !newer.Open():
		c.add(Breaking, before, after, subject+" was open, and now requires "+newer.String())
		return
	case newer.Open() && !older.Open():
		c.add(Risky, before, after, subject+" no longer requires authentication; it required "+older.String())
		return
	}
	oldKeys, newKeys := keysOf(older), keysOf(newer)
	added := slices.DeleteFunc(slices.Clone(newer), func(r meaning.Requirement) bool { return oldKeys[r.Key()] })
	explained := map[string]bool{}
	for _, old := range older {
		if newKeys[old.Key()] {
			continue
		}
		weaker := slices.IndexFunc(newer, func(r meaning.Requirement) bool { return meets(old, r) })
		stronger := slices.IndexFunc(added, func(r meaning.Requirement) bool { return meets(r, old) })
		switch {
		case weaker >= 0 && oldKeys[newer[weaker].Key()]: // it admitted nobody whom the other did not
		case weaker >= 0:
			explained[newer[weaker].Key()] = true
			c.add(Risky, old.Value, newer[weaker].Value, subject+" now takes "+newer[weaker].String()+" where it required "+old.String())
		case stronger >= 0:
			explained[added[stronger].Key()] = true
			c.add(Breaking, old.Value, added[stronger].Value, subject+" now requires "+added[stronger].String()+" where "+old.String()+" was enough")
		default:
			c.add(Breaking, old.Value, nil, subject+" no longer takes "+old.String())
		}
	}
	for _, r := range added {
		if !explained[r.Key()] {
			c.add(Compatible, nil, r.Value, subject+" now also takes "+r.String())
		}
	}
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
			c.add(Risky, a, nil, "the signature by the key "+model.Quote(id)+" was removed")
		} else if a == nil {
			c.add(Compatible, nil, b, "a signature by the key "+model.Quote(id)+" was added")
		}
	})
}
