package decode

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

const shapeHint = `a card is an object with a "name", a "url" or "supportedInterfaces", "capabilities" and "skills"`

// A shape is a set of the top-level fields of a card.
type shape uint32

const (
	hasName shape = 1 << iota
	hasDescription
	hasURL
	hasVersion
	hasProtocolVersion
	hasCapabilities
	hasSkills
	hasProvider
	hasSchemes
	hasRequirements
	hasSignatures
	hasLinks
	hasInterfaces
	hasTransport
	hasInputModes
	hasOutputModes
	hasExtendedCard

	hasModes = hasInputModes | hasOutputModes
	// distinctive holds the fields whose names hardly occur outside a card.
	distinctive = hasInterfaces | hasTransport | hasModes | hasExtendedCard
)

// fieldNamed returns the field that a key names in any version, in JSON's spelling or protobuf's, or zero.
func fieldNamed(key string) shape {
	switch key {
	case "name":
		return hasName
	case "description":
		return hasDescription
	case "url":
		return hasURL
	case "version":
		return hasVersion
	case "protocolVersion", "protocol_version", "protocolVersions", "protocol_versions":
		return hasProtocolVersion
	case "capabilities":
		return hasCapabilities
	case "skills":
		return hasSkills
	case "provider":
		return hasProvider
	case "securitySchemes", "security_schemes", "authentication":
		return hasSchemes
	case "security", "securityRequirements", "security_requirements":
		return hasRequirements
	case "signatures":
		return hasSignatures
	case "documentationUrl", "documentation_url", "iconUrl", "icon_url":
		return hasLinks
	case "supportedInterfaces", "supported_interfaces", "additionalInterfaces", "additional_interfaces":
		return hasInterfaces
	case "preferredTransport", "preferred_transport":
		return hasTransport
	case "defaultInputModes", "default_input_modes":
		return hasInputModes
	case "defaultOutputModes", "default_output_modes":
		return hasOutputModes
	case "supportsAuthenticatedExtendedCard", "supports_authenticated_extended_card":
		return hasExtendedCard
	}
	return 0
}

// shapeOf returns the fields of a card that an object has. A key counts only if its value is roughly what a card
// would hold there, which tells a card from the "properties" of its schema and from another protocol's manifest.
func shapeOf(v *model.Value) (s shape) {
	for _, m := range v.Entries() {
		if field := fieldNamed(m.Key); field != 0 && suits(field, m.Value) {
			s |= field
		}
	}
	return s
}

// suits reports whether a value is roughly what a card holds in this field.
func suits(field shape, v *model.Value) bool {
	switch field {
	case hasCapabilities:
		return v.Kind == model.Object && (v.Empty() || slices.ContainsFunc(v.Members, isCapability))
	case hasSkills:
		return v.Kind == model.Array && (v.Empty() || v.Members[0].Value.Kind == model.Object)
	case hasProvider, hasSchemes:
		return v.Kind == model.Object
	case hasExtendedCard:
		return v.Kind == model.Bool
	case hasProtocolVersion: // other protocols give a date
		return strings.Contains(v.Text, ".") || v.Kind == model.Array
	}
	return v.Kind == model.String || v.Kind == model.Number || v.Kind == model.Array
}

// isCapability reports whether a member of "capabilities" is one of A2A's, and not one of another protocol's.
func isCapability(m model.Member) bool {
	switch phrase.Fold(m.Key) {
	case "streaming", "pushnotifications", "statetransitionhistory", "extendedagentcard":
		return true
	}
	return m.Key == "extensions" && m.Value.Kind == model.Array
}

func (s shape) count() int               { return bits.OnesCount32(uint32(s)) }
func (s shape) hasAll(fields shape) bool { return s&fields == fields }
func (s shape) hasAny(fields shape) bool { return s&fields != 0 }

// weight is the evidence that an object is a card.
func (s shape) weight() int { return s.count() + 3*(s&distinctive).count() }

// certain reports whether an object is a card whatever else it holds.
// An envelope repeats what a catalogue shows of a card, and the default modes are not among that.
func (s shape) certain() bool { return s.hasAny(hasModes) && s.count() >= 6 }

// likely reports whether an object is a card on its own evidence, wherever it stands.
// A name, an address and a version are not enough, since packages, charts and links have those too.
func (s shape) likely() bool {
	switch {
	case s.hasAny(distinctive):
		return s.count() >= 3 || s.hasAll(hasName|hasInterfaces)
	case s.hasAll(hasSkills | hasCapabilities):
		return s.count() >= 3
	case s.hasAll(hasName | hasURL):
		return s.hasAny(hasSkills | hasCapabilities | hasProtocolVersion)
	}
	return s.hasAll(hasName|hasProtocolVersion) && s.hasAny(hasSkills|hasCapabilities)
}

// mostlyCardFields reports whether at least half of an object's keys are those of a card.
func mostlyCardFields(v *model.Value) bool {
	known := 0
	for _, m := range v.Members {
		if fieldNamed(m.Key) != 0 {
			known++
		}
	}
	return v.Kind == model.Object && 2*known >= len(v.Members)
}

// A label is what the key above a value says about it.
type label uint8

const (
	unlabelled   label = iota
	someCard           // such as "card", which may be any kind of card
	anAgentsCard       // such as "agentCard" or "agent-card.json"
)

// labelOf returns what a key says about its value.
func labelOf(key string) label {
	const longestLabel = 64
	if len(key) > longestLabel {
		return unlabelled
	}
	folded := phrase.Fold(key)
	switch {
	case strings.HasSuffix(folded, "ref"), strings.HasSuffix(folded, "source"): // it says where a card is
		return unlabelled
	case strings.Contains(folded, "agentcard"), strings.Contains(folded, "a2acard"), folded == "agentjson":
		return anAgentsCard
	case strings.HasSuffix(strings.TrimSuffix(folded, "json"), "card"), folded == "cards":
		return someCard
	}
	return unlabelled
}

// vouchesFor reports whether the label makes a card of an object that has too few fields to be known without it.
func (l label) vouchesFor(s shape) bool {
	switch l {
	case anAgentsCard:
		return s.hasAny(hasName|hasSkills|distinctive) && s.count() >= 2
	case someCard:
		return s.hasAny(hasSkills|hasCapabilities|distinctive) && s.count() >= 2 || s.hasAll(hasName|hasURL|hasVersion)
	}
	return false
}
