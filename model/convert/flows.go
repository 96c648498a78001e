package convert

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// An AND of several split schemes multiplies; past this the card is better rewritten by its owner.
const maxAlternatives = 256

type splitFlow struct {
	scheme  string
	offered map[string]bool
}

// takenNames returns every name that a new scheme must avoid. An undeclared name in a
// requirement counts, since declaring it would let callers in who were refused.
func (w *work) takenNames() map[string]bool {
	taken := map[string]bool{}
	for name := range meaning.Declared(w.doc) {
		taken[name] = true
	}
	w.editOwners(func(owner *model.Value, declared map[string]*model.Value) *model.Value {
		alternatives, _ := meaning.Requirements(or(owner.Get(requirementsKey), owner.Get(oldRequirementsKey)), declared)
		for _, r := range alternatives {
			for _, need := range r.Needs {
				taken[need.Name] = true
			}
		}
		return owner
	})
	return taken
}

func claimName(taken map[string]bool, wish string) string {
	name := wish
	for n := 2; taken[name]; n++ {
		name = wish + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

func splitFlows(w *work) {
	if !w.for10() {
		return
	}
	var taken map[string]bool
	splits := map[string][]splitFlow{}
	w.editSchemes(func(m model.Member, scheme meaning.Scheme) (parts []model.Member) {
		flows := scheme.Flows()
		if len(flows) < 2 {
			return []model.Member{m}
		}
		if taken == nil {
			taken = w.takenNames()
		}
		for i, flow := range flows {
			name, only := m.Key, scheme.Body().Get("flows")
			for _, other := range slices.Delete(slices.Clone(flows), i, i+1) {
				only = only.Without(other.Key)
			}
			if i > 0 {
				name = claimName(taken, m.Key+"_"+flow.Key)
				w.note(Moved, flow.Value, "to a scheme of its own, "+model.Quote(name))
			}
			parts = append(parts, member(name, w.writeScheme(m.Value, scheme, scheme.Body().With("flows", only))))
			splits[m.Key] = append(splits[m.Key], splitFlow{name, meaning.Offered(flow.Value)})
		}
		return parts
	})
	if len(splits) > 0 {
		w.editAlternatives(func(r meaning.Requirement) meaning.Alternatives { return w.multiply(r, splits) })
	}
}

// multiply returns one requirement for each choice of flows that can satisfy r.
func (w *work) multiply(r meaning.Requirement, splits map[string][]splitFlow) meaning.Alternatives {
	product := meaning.Alternatives{r}
	for i, need := range r.Needs {
		flows := slices.DeleteFunc(slices.Clone(splits[need.Name]), func(flow splitFlow) bool {
			return slices.ContainsFunc(need.ScopeNames(), func(scope string) bool { return !flow.offered[scope] })
		})
		if len(flows) == 0 && splits[need.Name] != nil {
			flows = splits[need.Name]
			w.note(Warning, need.Scopes, "no one flow of "+model.Quote(need.Name)+" offers all of these scopes, so every flow becomes an alternative")
		}
		if len(flows) == 0 {
			continue
		}
		if len(product)*len(flows) > maxAlternatives {
			w.refuse(r.Value, fmt.Sprintf("splitting its flows would turn one requirement into more than the limit of %d", maxAlternatives),
				"give each scheme one flow, and list the combinations that you want")
			return meaning.Alternatives{r}
		}
		var next meaning.Alternatives
		for _, partial := range product {
			for _, flow := range flows {
				choice := partial
				if flow.scheme != need.Name {
					choice.Needs, choice.Spelling = slices.Clone(partial.Needs), meaning.Odd
					choice.Needs[i].Name = flow.scheme
				}
				next = append(next, choice)
			}
		}
		product = next
	}
	return product
}

func dropNewOAuth(w *work) {
	if w.for10() {
		return
	}
	gone := map[string]bool{}
	w.editSchemes(func(m model.Member, scheme meaning.Scheme) []model.Member {
		flows := m.Value.Get("flows")
		if scheme.Kind.Type != "oauth2" || !flows.Is(model.Object) {
			return []model.Member{m}
		}
		if device := flows.Get("deviceCode"); device != nil && len(scheme.Flows()) == 1 {
			w.lose(m.Value, "its only flow is the device-code flow, which 0.3 lacks")
			gone[m.Key] = true
			return nil
		} else if device != nil {
			w.lose(device, "0.3 has no device-code flow")
			flows = flows.Without("deviceCode")
		}
		code := flows.Get("authorizationCode")
		if pkce := code.Get("pkceRequired"); pkce != nil {
			if pkce.Text == "false" {
				w.note(Mended, pkce, "removed: false was the default")
			} else {
				w.lose(pkce, "0.3 has no pkceRequired, so clients learn of it only from the authorization server")
			}
			flows = flows.With("authorizationCode", code.Without("pkceRequired"))
		}
		return []model.Member{member(m.Key, m.Value.With("flows", flows))}
	})
	if len(gone) == 0 {
		return
	}
	w.editAlternatives(func(r meaning.Requirement) meaning.Alternatives {
		if !slices.ContainsFunc(r.Needs, func(n meaning.Need) bool { return gone[n.Name] }) {
			return meaning.Alternatives{r}
		}
		w.lose(r.Value, "the alternative "+r.String()+" needs the device-code flow")
		return nil
	})
}
