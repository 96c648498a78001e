package model

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// Evidence is the signs that something is an Agent Card and not other JSON. It is the only test of that.
//
// Names, addresses, skills and capabilities occur in many files, so each weighs little. It takes several of them,
// or a field that only A2A has, before cardscope reports on something. It takes more before cardscope writes to it.
type Evidence struct {
	signs []sign
	// fields counts the keys that a card has at its top, and foreign counts the others.
	fields, foreign int
	label           Label
}

// A sign is one thing that speaks for a card.
type sign struct {
	name   string
	weight int
}

const (
	weak   = 1 // much other JSON has it
	fair   = 2 // some other JSON has it
	strong = 3 // hardly any other JSON has it

	enoughToReport = 4
	enoughToWrite  = 5
)

// Weigh gathers the evidence in a JSON value.
func Weigh(v *Value, label Label) Evidence {
	e := Evidence{label: label}
	for _, m := range v.Entries() {
		field := cardField(m.Key)
		if field == "" {
			e.foreign++
			continue
		}
		e.fields++
		e.add(field, weightOf(field, m.Value))
	}
	if e.Has("url") && e.fields >= 4 && e.foreign == 0 {
		e.add("no foreign key", weak)
	}
	if slices.ContainsFunc([]*Value{v.Get("name"), v.Get("description"), v.Get("url")}, speaksOfAgents) {
		e.add("the word agent", weak)
	}
	return e
}

func speaksOfAgents(text *Value) bool {
	for word := range strings.FieldsFuncSeq(text.Str(), isPunctuation) {
		if strings.EqualFold(word, "agent") || strings.EqualFold(word, "a2a") {
			return true
		}
	}
	return false
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (e *Evidence) add(name string, weight int) {
	if weight > 0 && !e.Has(name) {
		e.signs = append(e.signs, sign{name, weight})
	}
}

// cardFields lists the keys at the top of a card in any version.
var cardFields = []string{
	"name", "description", "url", "version", "provider", "documentationUrl", "iconUrl", "capabilities", "skills",
	"protocolVersion", "protocolVersions", "preferredTransport", "supportedInterfaces", "additionalInterfaces",
	"authentication", "securitySchemes", "security", "securityRequirements", "signatures",
	"defaultInputModes", "defaultOutputModes", "supportsAuthenticatedExtendedCard",
}

// cardField returns the field of a card that a key names, in JSON's spelling or protobuf's, or "".
func cardField(key string) string {
	if slices.Contains(cardFields, key) {
		return key
	}
	joined := strings.ReplaceAll(key, "_", "")
	for _, field := range cardFields {
		if joined != key && key[0] != '_' && strings.EqualFold(joined, field) {
			return field
		}
	}
	return ""
}

// IsCardField reports whether a key is one that a card has at its top.
func IsCardField(key string) bool { return cardField(key) != "" }

// weightOf says how much a field speaks for a card. Its value must be roughly what a card holds there,
// which tells a card from its own schema, and from the manifest of another protocol.
func weightOf(field string, v *Value) int {
	isListOrText := v.Is(Array) || v.Is(String)
	switch field {
	case "url", "documentationUrl":
		return weightIf(v.Is(String), weak)
	case "protocolVersion": // Other protocols give a date.
		return weightIf(strings.Contains(v.Text, "."), fair)
	case "supportedInterfaces", "additionalInterfaces":
		hasAddress := func(item *Value) bool { return item.Get("url") != nil }
		return weightIf(v.Is(Array), enoughToReport) + weightIf(slices.ContainsFunc(v.Items(), hasAddress), weak)
	case "preferredTransport", "defaultInputModes", "defaultOutputModes", "securityRequirements":
		return weightIf(isListOrText, strong)
	case "supportsAuthenticatedExtendedCard":
		return weightIf(v.Is(Bool), strong)
	case "securitySchemes", "authentication":
		return weightIf(v.Is(Object), weak)
	case "capabilities":
		return weightOfCapabilities(v)
	case "skills":
		return weightIf(v.Is(Array), weak) + weightIf(slices.ContainsFunc(v.Items(), isDescribedSkill), weak)
	}
	return 0
}

func weightIf(condition bool, weight int) int {
	if condition {
		return weight
	}
	return 0
}

func isDescribedSkill(skill *Value) bool {
	return skill.Get("id").Is(String) && skill.Get("name") != nil && skill.Get("description") != nil
}

// weightOfCapabilities weighs the flags. A language model has "streaming" too, beside flags of its own.
func weightOfCapabilities(capabilities *Value) int {
	streams := false
	foreign := false
	for _, m := range capabilities.Entries() {
		switch phrase.Fold(m.Key) {
		case "pushnotifications", "statetransitionhistory", "extendedagentcard":
			return strong
		case "streaming", "extensions":
			streams = true
		default:
			foreign = true
		}
	}
	return weightIf(streams, weak) + weightIf(capabilities.Is(Array) || capabilities.Is(Object) && !foreign, weak)
}

// WeighText gathers the evidence in a text that cannot be parsed, from the words that stand as keys at any depth.
func WeighText(text string, label Label) Evidence {
	e := Evidence{label: label}
	seen := map[string]bool{}
	for key := range keysIn(text) {
		field := cardField(key)
		switch {
		case field != "" && !seen[field]:
			seen[field] = true
			e.fields++
			e.add(field, weightOfKey(field))
		case key == "pushNotifications" || key == "stateTransitionHistory":
			e.add("flags of A2A", weak)
		case field == "" && !slices.Contains([]string{"organization", "streaming", "id", "tags", "examples"}, key):
			e.foreign++
		}
	}
	isStump := e.foreign == 0 && (e.fields >= 2 || label != Unlabelled)
	mostlyFields := e.fields >= max(3, e.foreign) && e.Weight() > 0
	const longestPoorCard = 16 << 10
	if seen["name"] && len(text) <= longestPoorCard && (isStump || mostlyFields) {
		e.add("few foreign keys", enoughToReport)
	}
	return e
}

// weightOfKey says how much a field speaks for a card when its value is not known.
func weightOfKey(field string) int {
	if field == "protocolVersion" {
		return weak
	}
	return max(weightOf(field, NewArray()), weightOf(field, NewString("")))
}

// keysIn yields the words that a colon or an equals sign follows, perhaps after a closing quote.
func keysIn(text string) iter.Seq[string] {
	endsWord := func(r rune) bool { return r != '_' && isPunctuation(r) }
	return func(yield func(string) bool) {
		for {
			text = strings.TrimLeftFunc(text, endsWord)
			end := strings.IndexFunc(text, endsWord)
			if end < 0 {
				return
			}
			word := text[:end]
			text = strings.TrimLeft(text[end:], `\"' `)
			isKey := strings.HasPrefix(text, "=") || strings.HasPrefix(text, ":") && !strings.HasPrefix(text, "://")
			if isKey && !yield(word) {
				return
			}
		}
	}
}

// Weight returns the weight of the signs, without that of the label.
func (e Evidence) Weight() (weight int) {
	for _, s := range e.signs {
		weight += s.weight
	}
	return weight
}

// Has reports whether a field of a card is among the signs.
func (e Evidence) Has(field string) bool {
	return slices.ContainsFunc(e.signs, func(s sign) bool { return s.name == field })
}

// labelWeight returns what the label adds. No label makes a card of something that looks like none.
func (e Evidence) labelWeight() int {
	mostlyFields := e.fields >= max(1, e.foreign)
	switch e.label {
	case SomeCard:
		return weightIf(e.fields >= 2, fair) + weightIf(e.fields >= 2 && mostlyFields, weak)
	case BesideCards:
		return weightIf(mostlyFields || e.Weight() >= fair, enoughToReport)
	case AgentCard:
		return weightIf(e.Weight() > 0 && e.fields >= 2 || e.fields >= 3 && mostlyFields, enoughToReport)
	case Chosen:
		return weightIf(e.fields > 0 || e.foreign == 0, enoughToReport)
	}
	return 0
}

// IsCard reports whether there is enough evidence to treat something as a card, however poor.
func (e Evidence) IsCard() bool { return e.Weight()+e.labelWeight() >= enoughToReport }

// IsCertain reports whether there is enough evidence to change something without being asked twice.
func (e Evidence) IsCertain() bool { return e.Weight()+e.labelWeight()/2 >= enoughToWrite }

// String names the signs, as in "url and skills". It is "" if there are none.
func (e Evidence) String() string {
	names := make([]string, len(e.signs))
	for i, s := range e.signs {
		names[i] = s.name
	}
	return phrase.Enumerate(names)
}
