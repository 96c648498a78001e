package convert

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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
		alternatives, _ := requirementsOf(owner, declared)
		for _, r := range alternatives {
			for _, need := range r.Needs {
				taken[need.Name] = true
			}
			for _, extra := range r.Extras {
				taken[extra.Key] = true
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
		if !w.mayCopy(model.NewObject(m), len(flows)-1, splitByHand) {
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
				w.note(Moved, flow.Value, "to a scheme of its own, "+phrase.Quote(name))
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

const splitByHand = "give each scheme one flow, and list the combinations that you want"

// multiply returns one requirement for each choice of flows that can satisfy r.
func (w *work) multiply(r meaning.Requirement, splits map[string][]splitFlow) meaning.Alternatives {
	choices := make([][]splitFlow, len(r.Needs))
	count := 1
	for i, need := range r.Needs {
		choices[i] = w.flowsFor(need, splits[need.Name])
		count = min(count*len(choices[i]), maxAlternatives+1)
	}
	if count > maxAlternatives {
		w.refuse(r.Value, fmt.Sprintf("splitting its flows would turn one requirement into more than the limit of %d", maxAlternatives), splitByHand)
		return meaning.Alternatives{r}
	}
	if !w.mayCopy(r.JSON(true), count-1, splitByHand) {
		return meaning.Alternatives{r}
	}
	product := make(meaning.Alternatives, count)
	for n := range product {
		choice, digits := r, n // n counts through the choices, the last need fastest
		choice.Needs = slices.Clone(r.Needs)
		for i, flows := range slices.Backward(choices) {
			if name := flows[digits%len(flows)].scheme; name != r.Needs[i].Name {
				choice.Needs[i].Name, choice.Spelling = name, meaning.Odd
			}
			digits /= len(flows)
		}
		product[n] = choice
	}
	return product
}

// flowsFor returns the schemes that can stand for a need: at least one.
func (w *work) flowsFor(need meaning.Need, split []splitFlow) []splitFlow {
	if split == nil {
		return []splitFlow{{scheme: need.Name}}
	}
	scopes := need.ScopeNames()
	flows := slices.DeleteFunc(slices.Clone(split), func(flow splitFlow) bool {
		return slices.ContainsFunc(scopes, func(scope string) bool { return !flow.offered[scope] })
	})
	if len(flows) > 0 {
		return flows
	}
	w.note(Warning, need.Scopes, "no one flow of "+phrase.Quote(need.Name)+" offers all of these scopes, so every flow becomes an alternative")
	return split
}

func dropNewOAuth(w *work) {
	if !w.for03() {
		return
	}
	gone := map[string]bool{}
	for name, v := range meaning.Declared(w.doc) {
		if meaning.SchemeOf(v).DeviceCodeOnly() {
			gone[name] = true
		}
	}
	needsDeviceCode := func(r meaning.Requirement) bool {
		return slices.ContainsFunc(r.Needs, func(need meaning.Need) bool { return gone[need.Name] })
	}
	if w.for10() {
		w.warnIfAll(needsDeviceCode)
		return
	}
	// Requirements go first, since how one is read depends on the names that are declared.
	if len(gone) > 0 {
		w.editAlternatives(func(r meaning.Requirement) meaning.Alternatives {
			if !needsDeviceCode(r) {
				return meaning.Alternatives{r}
			}
			w.lose(r.Value, "the alternative "+phrase.Shorten(r.String(), 200)+" needs the device-code flow")
			return nil
		})
	}
	w.editSchemes(func(m model.Member, scheme meaning.Scheme) []model.Member {
		flows := m.Value.Get("flows")
		switch {
		case gone[m.Key]:
			w.lose(m.Value, "its only flow is the device-code flow, which 0.3 lacks")
			return nil
		case scheme.Kind.Type != "oauth2" || !flows.Is(model.Object):
			return []model.Member{m}
		}
		return []model.Member{member(m.Key, m.Value.With("flows", w.flowsFor03(flows)))}
	})
}

// warnIfAll warns of each list of requirements in a dual card that leaves 0.3 clients no way in.
func (w *work) warnIfAll(needsDeviceCode func(meaning.Requirement) bool) {
	const warning = "every way to authenticate here needs the device-code flow, which 0.3 lacks, " +
		"so 0.3 clients cannot get a token; add an alternative that they can use"
	w.editOwners(func(owner *model.Value, declared map[string]*model.Value) *model.Value {
		list := meaning.SecurityOf(owner, declared).Meant()
		usable := func(r meaning.Requirement) bool { return !needsDeviceCode(r) }
		if len(list.Alternatives) > 0 && !slices.ContainsFunc(list.Alternatives, usable) {
			w.note(Warning, list.Value, warning)
		}
		return owner
	})
}

func (w *work) flowsFor03(flows *model.Value) *model.Value {
	if device := flows.Get("deviceCode"); device != nil {
		w.lose(device, "0.3 has no device-code flow")
		flows = flows.Without("deviceCode")
	}
	code := flows.Get("authorizationCode")
	pkce := code.Get("pkceRequired")
	switch {
	case pkce == nil:
		return flows
	case pkce.Text == "false":
		w.note(Mended, pkce, "removed: false was the default")
	default:
		w.lose(pkce, "0.3 has no pkceRequired, so clients learn of it only from the authorization server")
	}
	return flows.With("authorizationCode", code.Without("pkceRequired"))
}
