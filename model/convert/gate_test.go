package convert_test

import (
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// This file judges who gets in. It shares no code with the converter, and reads only the two correct forms.

// needs are the scopes that one alternative demands, by scheme name.
type needs map[string][]string

// A caller holds scopes by credential: a key's name, an HTTP scheme, the first URL of a flow, or a certificate.
type caller map[string][]string

const certificate = "client certificate"

// A gate is the security of a card or a skill.
type gate struct {
	accepts      map[string][]string // by scheme name, the credentials that satisfy it
	alternatives []needs
}

func (g gate) admits(c caller) bool {
	return len(g.alternatives) == 0 || slices.ContainsFunc(g.alternatives, func(alternative needs) bool {
		for name, scopes := range alternative {
			if !slices.ContainsFunc(g.accepts[name], func(credential string) bool { return c.holds(credential, scopes) }) {
				return false
			}
		}
		return true
	})
}

func (c caller) holds(credential string, scopes []string) bool {
	held, ok := c[credential]
	return ok && !slices.ContainsFunc(scopes, func(scope string) bool { return !slices.Contains(held, scope) })
}

// leastCallers returns the callers who only just get in by one alternative. More credentials never
// shut anyone out, so a gate that admits all of these admits everyone that the alternative does.
func (g gate) leastCallers(alternative needs) []caller {
	callers := []caller{{}}
	for _, name := range slices.Sorted(maps.Keys(alternative)) {
		var next []caller
		for _, c := range callers {
			for _, credential := range g.accepts[name] {
				more := maps.Clone(c)
				more[credential] = slices.Concat(c[credential], alternative[name])
				next = append(next, more)
			}
		}
		callers = next
	}
	return callers
}

// intruder returns a caller whom g admits and the other gate refuses, or nil.
func (g gate) intruder(other gate) caller {
	if len(g.alternatives) == 0 && !other.admits(caller{}) {
		return caller{}
	}
	for _, alternative := range g.alternatives {
		for _, c := range g.leastCallers(alternative) {
			if !other.admits(c) {
				return c
			}
		}
	}
	return nil
}

// gatesOf reads the card's gate and then each skill's, as clients of 1.0 or else of 0.3 do.
func gatesOf(doc *model.Value, as10 bool) (gates []gate) {
	accepts := map[string][]string{}
	for _, m := range doc.Get("securitySchemes").Entries() {
		for kind, wrapper := range wrappers {
			if as10 && m.Value.Get(wrapper) != nil {
				accepts[m.Key] = credentialsOf(kind, m.Value.Get(wrapper))
			} else if !as10 && m.Value.Get("type").Str() == kind {
				accepts[m.Key] = credentialsOf(kind, m.Value)
			}
		}
	}
	for _, owner := range append([]*model.Value{doc}, doc.Get("skills").Items()...) {
		g, requirements := gate{accepts: accepts}, owner.Get("security")
		if as10 {
			requirements = owner.Get("securityRequirements")
		}
		for _, requirement := range requirements.Items() {
			g.alternatives = append(g.alternatives, needsOf(requirement, as10))
		}
		gates = append(gates, g)
	}
	return gates
}

func needsOf(requirement *model.Value, as10 bool) needs {
	if as10 {
		requirement = requirement.Get("schemes")
	}
	alternative := needs{}
	for _, m := range requirement.Entries() {
		scopes := m.Value
		if as10 {
			scopes = scopes.Get("list")
		}
		alternative[m.Key] = nil
		for _, scope := range scopes.Items() {
			alternative[m.Key] = append(alternative[m.Key], scope.Text)
		}
	}
	return alternative
}

func credentialsOf(kind string, body *model.Value) (credentials []string) {
	switch kind {
	case "apiKey":
		return []string{body.Get("name").Str()}
	case "http":
		return []string{strings.ToLower(body.Get("scheme").Str())}
	case "openIdConnect":
		return []string{body.Get("openIdConnectUrl").Str()}
	case "mutualTLS":
		return []string{certificate}
	}
	for _, flow := range body.Get("flows").Entries() {
		credentials = append(credentials, flow.Value.Get(flowURLs[flow.Key][0]).Str())
	}
	return credentials
}
