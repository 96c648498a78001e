package convert

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// maxAlternatives bounds what one requirement may become. A requirement that needs several split schemes
// gets an alternative for each combination of their flows.
const maxAlternatives = 256

// A splitFlow is one flow of an OAuth scheme that had several.
type splitFlow struct {
	scheme  string          // the name of the scheme that now holds the flow
	offered map[string]bool // the flow's scopes
}

// takenNames returns every name that a new scheme must avoid. An undeclared name in a
// requirement counts, since declaring it would let callers in who were refused.
func (c *conversion) takenNames() map[string]bool {
	taken := map[string]bool{}
	for name := range meaning.Declared(c.doc) {
		taken[name] = true
	}
	c.editOwners(func(owner *model.Value, declared map[string]*model.Value) *model.Value {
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

// claimName returns the wished name, with a number after it if it is taken, and marks the result as taken.
func claimName(taken map[string]bool, wish string) string {
	name := wish
	for n := 2; taken[name]; n++ {
		name = wish + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// splitFlows gives each OAuth flow a scheme of its own, and rewrites the requirements to accept the new schemes.
func splitFlows(c *conversion) {
	if !c.for10() {
		return
	}
	var taken map[string]bool
	splits := map[string][]splitFlow{} // by the name of the original scheme
	c.editSchemes(func(m model.Member, scheme meaning.Scheme) (parts []model.Member) {
		flows := scheme.Flows()
		if len(flows) < 2 || !c.mayCopy(model.NewObject(m), len(flows)-1, splitByHand) {
			return []model.Member{m}
		}
		if taken == nil {
			taken = c.takenNames()
		}
		for i, flow := range flows {
			name := m.Key // the first flow keeps the scheme's name
			if i > 0 {
				name = claimName(taken, m.Key+"_"+flow.Key)
				c.note(Moved, flow.Value, "to a scheme of its own, "+phrase.Quote(name))
			}
			single := c.writeScheme(m.Value, scheme, bodyWithOneFlow(scheme, i))
			parts = append(parts, member(name, single))
			splits[m.Key] = append(splits[m.Key], splitFlow{scheme: name, offered: meaning.Offered(flow.Value)})
		}
		return parts
	})
	if len(splits) > 0 {
		c.editAlternatives(func(r meaning.Requirement) meaning.Alternatives { return c.multiply(r, splits) })
	}
}

// bodyWithOneFlow returns a scheme's body without any flow but the one at this index.
func bodyWithOneFlow(scheme meaning.Scheme, index int) *model.Value {
	flows := scheme.Body().Get("flows")
	for i, flow := range scheme.Flows() {
		if i != index {
			flows = flows.Without(flow.Key)
		}
	}
	return scheme.Body().With("flows", flows)
}

const splitByHand = "give each scheme one flow, and list the combinations that you want"

// multiply returns one requirement for each choice of flows that can satisfy r.
func (c *conversion) multiply(r meaning.Requirement, splits map[string][]splitFlow) meaning.Alternatives {
	choices := make([][]splitFlow, len(r.Needs))
	count := 1
	for i, need := range r.Needs {
		choices[i] = c.flowsFor(need, splits[need.Name])
		count = min(count*len(choices[i]), maxAlternatives+1)
	}
	if count > maxAlternatives {
		const why = "splitting its flows would turn one requirement into more than the limit of %d"
		c.refuse(r.Value, fmt.Sprintf(why, maxAlternatives), splitByHand)
		return meaning.Alternatives{r}
	}
	if !c.mayCopy(r.JSON(true), count-1, splitByHand) {
		return meaning.Alternatives{r}
	}
	product := make(meaning.Alternatives, count)
	for n := range product {
		// n is read as a number with one digit for each need. The digit picks that need's flow.
		digits := n
		choice := r
		choice.Needs = slices.Clone(r.Needs)
		for i, flows := range slices.Backward(choices) {
			name := flows[digits%len(flows)].scheme
			if name != r.Needs[i].Name {
				choice.Needs[i].Name = name
				choice.Spelling = meaning.Odd // so that the requirement is written anew, and not copied from the input
			}
			digits /= len(flows)
		}
		product[n] = choice
	}
	return product
}

// flowsFor returns the schemes that can stand for a need: at least one.
func (c *conversion) flowsFor(need meaning.Need, split []splitFlow) []splitFlow {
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
	c.note(Warning, need.Scopes, "no one flow of "+phrase.Quote(need.Name)+
		" offers all of these scopes, so every flow becomes an alternative")
	return split
}
