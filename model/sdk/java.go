package sdk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// jacksonCoerces takes any scalar for a string, and whole numbers and some words for a boolean.
func jacksonCoerces(n *node, want *shape) bool {
	switch {
	case want.kind == aText:
		return n.Kind < model.Array
	case want.kind != aFlag:
		return false
	case n.Kind == model.Number:
		return !strings.ContainsAny(n.Text, ".eE")
	}
	words := []string{"true", "True", "TRUE", "false", "False", "FALSE", "null", ""}
	return n.Kind == model.String && slices.Contains(words, strings.TrimSpace(n.Text))
}

// lacks reports whether a fault is a required member that is missing or null, and returns its object and key.
func (f fault) lacks() (object *node, key string, ok bool) {
	switch {
	case f.kind == missingKey:
		return f.at, f.key, true
	case f.kind == wrongType && f.at.Kind == model.Null:
		return f.at.parent, f.at.key, true
	}
	return nil, "", false
}

// jacksonOrder follows the text. A constructor checks for null at the end of its object, in alphabetical order.
func jacksonOrder(a, b fault) int {
	moment := func(f fault) (offset int32, key string) {
		if object, key, ok := f.lacks(); ok {
			return object.Origin.End, key
		}
		return f.at.Origin.Start, ""
	}
	aOffset, aKey := moment(a)
	bOffset, bKey := moment(b)
	return cmp.Or(cmp.Compare(aOffset, bOffset), cmp.Compare(aKey, bKey))
}

// jacksonWords words the first fault as Jackson does for Java 0.3.
func jacksonWords(_ *run, faults []fault) string {
	f := faults[0]
	if object, key, ok := f.lacks(); ok {
		if key == "protected" {
			key = "protectedHeader"
		}
		return fill(javaNullParameter, f.owner.name, key, referenceChain(object))
	}
	switch {
	case f.kind == noSchemeType, f.want == anyScheme:
		return fill(javaNoSchemeType, referenceChain(f.at))
	case f.kind == unknownSchemeType:
		return fill(javaUnknownSchemeType, f.at.Text, referenceChain(f.at.parent))
	case f.at.Kind == model.String && f.want.kind != aFlag:
		class, _, _ := strings.Cut(javaType(f.want), "<")
		return fill(javaFromString, class, f.at.Text, referenceChain(f.at))
	case f.at.Kind < model.Array:
		return fill(javaCannotDeserialize, javaType(f.want), "…", referenceChain(f.at))
	}
	class := javaType(f.want)
	if f.want.kind == aText && f.at.isItem() {
		class = "java.util.ArrayList<java.lang.Object>"
	}
	found := "Object value (token `JsonToken.START_OBJECT`)"
	if f.at.Kind == model.Array {
		found = "Array value (token `JsonToken.START_ARRAY`)"
	}
	return fill(javaCannotDeserialize, class, found, referenceChain(f.at))
}

// javaType returns the Java class that Jackson names for a shape.
func javaType(s *shape) string {
	switch s.kind {
	case aText:
		return "java.lang.String"
	case aFlag:
		return "boolean"
	case anything:
		return "java.lang.Object"
	case aList:
		return "java.util.ArrayList<" + javaInterface(s.item) + ">"
	case aTable:
		return "java.util.LinkedHashMap<java.lang.String," + javaInterface(s.item) + ">"
	}
	return "io.a2a.spec." + s.name
}

// javaInterface returns a type as it is declared inside another.
func javaInterface(s *shape) string {
	declared := strings.Replace(javaType(s), "ArrayList", "List", 1)
	return strings.Replace(declared, "LinkedHashMap", "Map", 1)
}

// referenceChain returns Jackson's path to a value, or "" for the card itself.
func referenceChain(at *node) string {
	var steps []string
	for _, n := range at.lineage() {
		switch {
		case n.isItem():
			steps = append(steps, "java.util.ArrayList["+n.name()+"]")
		case n.field != nil && !n.isTableKey():
			steps = append(steps, "io.a2a.spec."+n.parent.matchedTo.name+`["`+n.key+`"]`)
		default:
			steps = append(steps, `java.util.LinkedHashMap["`+n.key+`"]`)
		}
	}
	if steps == nil {
		return ""
	}
	return " (through reference chain: " + strings.Join(steps, "->") + ")"
}

// javaDials follows java.net.URI and the JDK's HTTP client.
func javaDials(url string) (Outcome, string) {
	scheme, authority := splitURL(url)
	const illegal = " \"<>\\^`{|}"
	at := strings.IndexAny(url, illegal)
	switch {
	case strings.ContainsAny(authority, illegal):
		return BadURL, fill(javaIllegalCharacter, "authority", strconv.Itoa(len(scheme+"://")), url)
	case at >= 0:
		return BadURL, fill(javaIllegalCharacter, "path", strconv.Itoa(at), url)
	case scheme == "":
		return BadURL, javaNoScheme
	case !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https"):
		return BadURL, fill(javaWrongScheme, scheme)
	}
	return "", ""
}

// javaProtoCoerces follows protobuf's Java parser, which takes any scalar for a string, and "true" for true.
func javaProtoCoerces(n *node, want *shape) bool {
	return want.kind == aText && n.Kind < model.Array || want.kind == aFlag && (n.Text == "true" || n.Text == "false")
}

// javaProtoSchemes also refuses an API key whose location it does not know.
func javaProtoSchemes(r *run, scheme *node) {
	wrappedSchemes(r, scheme)
	body := r.find(scheme, "apiKeySecurityScheme")
	if !body.is(model.Object) {
		return
	}
	location := r.member(body, "location")
	if isKeyLocation(strings.ToLower(location.text)) {
		return
	}
	refusal := fault{kind: oddity, at: location.node, error: fill(javaKeyLocation, location.text)}
	refusal.why = `takes only "cookie", "header" or "query" for "location"`
	if location.node == nil {
		refusal.at = body
		refusal.key = location.key
	}
	r.fail(refusal)
}

// javaProtoWords words the first fault as Java 1.x does. Only the start of its errors is known.
func javaProtoWords(_ *run, faults []fault) string {
	if faults[0].kind == noWrapper {
		return javaNoWrapper
	}
	return javaCannotUnmarshal
}

func javaProtoNoMatch(r *run) string {
	if len(r.endpoints) == 0 {
		return javaNoInterfaces
	}
	return javaNoTransport
}
