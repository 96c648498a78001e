package sdk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// goOrder puts first the faults inside types that unmarshal themselves. Those end the decoding at once,
// whereas encoding/json keeps any other fault until it has reached the end.
func goOrder(a, b fault) int {
	deferred := func(f fault) int {
		for n := f.at; n != nil; n = n.parent {
			if n.field != nil && (n.field.key == "securitySchemes" || n.field.key == "securityRequirements") {
				return 0
			}
		}
		return 1
	}
	// The wrappers of the schemes are counted once all schemes have been decoded.
	counted := func(f fault) int {
		if f.kind == noWrapper || f.kind == severalWrappers {
			return 1
		}
		return 0
	}
	// place is the index of the card's member that the fault lies under.
	place := func(f fault) int {
		n := f.at
		for n.parent != nil && n.parent.parent != nil {
			n = n.parent
		}
		return n.index
	}
	return cmp.Or(
		cmp.Compare(deferred(a), deferred(b)),
		cmp.Compare(place(a), place(b)),
		cmp.Compare(counted(a), counted(b)),
	)
}

// goNames holds the names that one Go parser gives its types, where the parsers differ.
type goNames struct {
	card, skill                   string
	schemes, requirement, version string
	skillType                     string
}

var (
	go03Names = goNames{
		card:        "AgentCard",
		skill:       "AgentSkill",
		skillType:   "a2a.AgentSkill",
		version:     "string",
		schemes:     "json.RawMessage",
		requirement: "a2a.SecurityRequirements",
	}
	go2Names = goNames{
		card:      "AgentCard",
		skill:     "AgentSkill",
		skillType: "a2a.AgentSkill",
		version:   "a2a.ProtocolVersion",
		schemes:   "a2a.securityScheme",
	}
	goCompatNames = goNames{
		card:        "agentCardCompat",
		skill:       "agentSkill",
		skillType:   "a2av0.agentSkill",
		version:     "a2a.ProtocolVersion",
		schemes:     "json.RawMessage",
		requirement: "a2av0.securityRequirements",
	}
)

// words words the first fault as the Go SDKs do.
func (g *goNames) words(_ *run, faults []fault) string {
	switch f := faults[0]; f.kind {
	case noSchemeType:
		return fill(goUnknownType, "")
	case unknownSchemeType:
		if f.at.Kind != model.String {
			return g.cannotUnmarshal(fault{at: f.at, want: text})
		}
		return fill(goUnknownType, f.at.Text)
	case noWrapper:
		return fill(goNoWrapper, f.at.key, keysOf(f.at))
	case severalWrappers:
		return fill(goSeveralWrappers, f.at.key, strconv.Itoa(f.count))
	case noFlow:
		if f.key != "" {
			return fill(goNoFlow, "")
		}
		return fill(goNoFlow, keysOf(f.at))
	case severalFlows:
		return fill(goFlowCount, strconv.Itoa(f.count))
	default:
		return g.cannotUnmarshal(f)
	}
}

// keysOf lists keys in the card's order. Go lists them in a random one.
func keysOf(n *node) string {
	var keys []string
	for member := range n.each {
		if !member.replaced && !member.isItem() {
			keys = append(keys, member.key)
		}
	}
	return strings.Join(keys, " ")
}

// cannotUnmarshal words a value of the wrong type as encoding/json does.
func (g *goNames) cannotUnmarshal(f fault) string {
	owner, fields := g.fieldPath(f)
	found := goKinds[f.at.Kind]
	return fill(goCannotUnmarshal, found, owner+"."+strings.Join(fields, "."), g.wantedType(f, fields))
}

// goKinds gives the word of encoding/json for each [model.Kind].
var goKinds = [...]string{"null", "bool", "number", "string", "array", "object"}

// fieldPath returns the innermost struct that the outermost decoder has entered, and every field on the way to a fault.
func (g *goNames) fieldPath(f fault) (owner string, fields []string) {
	owner = g.card
	inner := false // a type's own UnmarshalJSON has taken over
	for _, n := range f.at.lineage() {
		if n.isItem() || n.isTableKey() {
			continue
		}
		key := n.key
		if n.field != nil {
			key = n.field.key
		}
		record := n.parent.matchedTo
		if !inner && record == skillShape {
			owner = g.skill
			if g == &goCompatNames && key != "security" {
				fields = append(fields, "AgentSkill")
			}
		} else if !inner && record != nil && record != cardShape {
			owner = record.name
		}
		if g == &goCompatNames && n.parent.matchedTo == additionalShape {
			owner = "agentInterface"
		}
		leadsToFlow := key == "flows" && n != f.at || record == flowsShape
		if g == &goCompatNames && inner && leadsToFlow && !slices.Contains(fields, "oauth2SecurityScheme") {
			continue // the flows of a typed scheme are decoded one by one
		}
		fields = append(fields, key)
		inner = inner || key == "securitySchemes" || key == "securityRequirements"
	}
	return owner, fields
}

// wantedType returns the Go type of the field at the end of a path. A few fields have a type that no shape tells.
func (g *goNames) wantedType(f fault, fields []string) string {
	last := fields[len(fields)-1]
	switch {
	case last == "in" && g == &go03Names:
		return "a2a.APIKeySecuritySchemeIn"
	case last == "in", last == "location":
		return "a2a.APIKeySecuritySchemeLocation"
	case f.want == flowsShape && g == &goCompatNames && !slices.Contains(fields, "oauth2SecurityScheme"):
		return "map[a2a.OAuthFlowName]json.RawMessage"
	case f.want == flowsShape && g != &go03Names:
		return "a2a.oauthFlows"
	case f.want == oauthShape && g != &go03Names:
		return "a2a.oauth2"
	}
	return g.typeOf(f.want)
}

// typeOf returns the Go type that encoding/json names for a shape.
func (g *goNames) typeOf(s *shape) string {
	switch {
	case s == versionName:
		return g.version
	case s == skillShape:
		return g.skillType
	case s == eitherScopesShape:
		return "a2a.securityScopeListJSON"
	case s == freeObject:
		return "map[string]interface {}"
	case s.name == "SecurityRequirement" && s.kind == aTable:
		return g.requirement
	case s.name == "SecurityRequirement":
		return "a2a.securityRequirements"
	case s == anyScheme && g == &go2Names:
		return g.schemes
	case s == anyScheme && g == &go03Names:
		return "a2a.typedScheme"
	case s == anyScheme:
		return "a2av0.schemeType"
	case s == openIDShape:
		return "a2a.OpenIDConnectSecurityScheme"
	case s == additionalShape && g == &goCompatNames:
		return "a2av0.agentInterface"
	case s.item == eitherScopesShape:
		return "map[a2a.SecuritySchemeName]a2a.securityScopeList"
	case s.name != "":
		return "a2a." + s.name
	case s.item == anyScheme:
		return "map[a2a.SecuritySchemeName]" + g.schemes
	case s.item == interfaceShape:
		return "[]*a2a.AgentInterface"
	case s.kind == aList:
		return "[]" + g.typeOf(s.item)
	case s.kind == aTable:
		return "map[string]" + g.typeOf(s.item)
	case s.kind == aFlag:
		return "bool"
	}
	return "string"
}
