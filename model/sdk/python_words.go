package sdk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// pythonOrder puts the crashes of the rewriting first, and the members that the rewriting adds to the card last.
func pythonOrder(a, b fault) int {
	stage := func(f fault) int {
		if f.kind == oddity {
			return 0
		}
		if pythonRenames[f.at.lineage()[0].key] != "" {
			return 2
		}
		return 1
	}
	return cmp.Compare(stage(a), stage(b))
}

// pythonRenames gives the fields in which the rewriting puts the members of a 0.3 card.
var pythonRenames = map[string]string{
	"url":                  "supportedInterfaces url",
	"preferredTransport":   "supportedInterfaces protocolBinding",
	"protocolVersion":      "supportedInterfaces protocolVersion",
	"additionalInterfaces": "supportedInterfaces",
	"security":             "securityRequirements",
}

// pythonWords words a fault of protobuf's parser, which names each field on the way out.
func pythonWords(_ *run, faults []fault) string {
	f := faults[0]
	if f.kind == oddity {
		return ""
	}
	fields, place := pythonPlace(f.at)
	cause, key := pythonCause(f, place)
	if key != nil {
		fields = append(fields, pythonStr(key))
	}
	for _, name := range slices.Backward(fields) {
		cause = "Failed to parse " + name + " field: " + cause + "."
	}
	return fill(pythonInvalid, cause)
}

// pythonCause returns the innermost error for a fault. If the parser took an item of a list for the key of a record,
// it returns that item too, because the parser names it as one more field.
func pythonCause(f fault, place string) (cause string, key *node) {
	last := place[strings.LastIndexByte(place, '.')+1:]
	switch {
	case f.kind == severalFlows:
		return fill(pythonSeveral, "OAuthFlows", "flow", place), nil
	case f.kind == severalWrappers:
		return fill(pythonSeveral, "SecurityScheme", "scheme", place), nil
	case f.at.Kind == model.Null && f.at.isItem():
		return "null is not allowed to be used as an element in a repeated field at " + place, nil
	case f.want.kind == aText:
		return "expected string or bytes-like object, got '" + pythonType(f.at) + "'", nil
	case f.want.kind == aFlag:
		return "Expected true or false without quotes at " + place, nil
	case f.want.kind == aList:
		holder := strings.TrimSuffix(place, "."+last)
		return "repeated field " + last + " must be in [] which is " + pythonStr(f.at) + " at " + holder, nil
	case f.want.kind == aTable:
		field := phrase.SnakeCase(last)
		return "Map field " + field + " must be in a dict which is " + pythonStr(f.at) + " at " + place, nil
	case f.at.Kind != model.Array:
		return "'" + pythonType(f.at) + "' object is not iterable", nil
	}
	key = pythonKnownKey(f.at, f.want)
	if key.Kind != model.String {
		return "unhashable type: '" + pythonType(key) + "'", key
	}
	return "list indices must be integers or slices, not str", key
}

// pythonPlace returns the fields on the way to a value of the rewritten card, and protobuf's path to that value.
func pythonPlace(at *node) (fields []string, place string) {
	place = "AgentCard"
	enter := func(names ...string) {
		fields = append(fields, names...)
		place += "." + strings.Join(names, ".")
	}
	for _, n := range at.lineage() {
		parent := n.parent
		switch {
		case n.isItem():
			place += "[" + n.name() + "]"
		case parent.isItem() && parent.parent.key == "security":
			enter("schemes")
			place += "[" + n.key + "]"
			enter("list")
		case parent.field != nil && parent.field.shape.kind == aTable:
			place += "[" + n.key + "]"
			if kind := kindLabelled(n.Get("type").Str()); kind != nil && n != at {
				place += "." + kind.wrapper
			}
		case n.key == "security", parent.parent == nil && pythonRenames[n.key] != "":
			enter(strings.Fields(pythonRenames[n.key])...)
		case strings.HasSuffix(n.key, "SecurityScheme"), parent.key == "flows",
			parent.key == "capabilities" && n.key != "extensions":
			place += "." + n.key // the parser does not name a member of a oneof, which an optional flag is too
		default:
			enter(n.key)
		}
	}
	return fields, place
}

// pythonType returns the name of the Python type that json.loads makes of a value.
func pythonType(n *node) string {
	if n.Kind == model.Number && strings.ContainsAny(n.Text, ".eE") {
		return "float"
	}
	return [...]string{"NoneType", "bool", "int", "str", "list", "dict"}[n.Kind]
}

// pythonStr returns a value as Python prints it.
func pythonStr(n *node) string {
	if n.Kind == model.String {
		return n.Text
	}
	return string(appendRepr(nil, n.Value))
}

// appendRepr appends a value as Python's repr writes it. It stops once the text is too long to be quoted.
func appendRepr(out []byte, v *model.Value) []byte {
	switch v.Kind {
	case model.Null:
		return append(out, "None"...)
	case model.Bool:
		if v.True() {
			return append(out, "True"...)
		}
		return append(out, "False"...)
	case model.Number:
		return append(out, v.Text...)
	case model.String:
		return append(out, "'"+v.Text+"'"...)
	}
	brackets := "[]"
	if v.Kind == model.Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, m := range v.Members {
		if len(out) > maxQuoted {
			break
		}
		if i > 0 {
			out = append(out, ", "...)
		}
		if v.Kind == model.Object {
			out = append(out, "'"+m.Key+"': "...)
		}
		out = appendRepr(out, m.Value)
	}
	return append(out, brackets[1])
}
