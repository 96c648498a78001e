package decode

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/a2a-cardscope/cardscope/model"
)

// A yamlBuilder turns YAML nodes into JSON values. An alias is counted as all that it stands for, but never copied.
type yamlBuilder struct {
	source        *model.Text
	cursor        yamlCursor
	anchors       map[*yaml.Node]anchored
	total         extent
	forKubernetes bool // the document is a Kubernetes object
	deepest       int  // the deepest level reached in the value that is being built

	mergedEntries int // all that "<<" has brought in so far
}

// An extent is how much JSON a value stands for.
type extent struct{ values, objects, bytes int }

// An anchored value is one that aliases may repeat.
type anchored struct {
	value  *model.Value
	size   extent
	levels int // of nesting; 0 for a scalar
}

func newYAMLBuilder(source *model.Text) *yamlBuilder {
	return &yamlBuilder{source: source, cursor: newYAMLCursor(source.Content), anchors: map[*yaml.Node]anchored{}}
}

// count adds to the total, and fails once that is past a limit.
func (b *yamlBuilder) count(size extent) error {
	b.total.values += size.values
	b.total.objects += size.objects
	b.total.bytes += size.bytes
	switch {
	case b.total.values > maxValues:
		return model.OverLimit("the input holds more than the limit of %d values, with any aliases expanded", maxValues)
	case b.total.objects > model.MaxObjects:
		return objectsOverLimit()
	case b.total.bytes > model.MaxInput:
		return model.OverLimit("as JSON, the input is larger than the limit of %d MiB", model.MaxInput>>20)
	}
	return nil
}

// value builds a node. For one with an anchor, it also measures what each alias will add.
func (b *yamlBuilder) value(node *yaml.Node, depth int) (*model.Value, error) {
	if node.Anchor == "" {
		return b.build(node, depth)
	}
	before := b.total
	deepestBefore := b.deepest
	b.deepest = depth - 1
	v, err := b.build(node, depth)
	size := extent{
		values:  b.total.values - before.values,
		objects: b.total.objects - before.objects,
		bytes:   b.total.bytes - before.bytes,
	}
	b.anchors[node] = anchored{value: v, size: size, levels: b.deepest - (depth - 1)}
	b.deepest = max(b.deepest, deepestBefore)
	return v, err
}

// build returns the JSON value of a node, with its place in the YAML.
func (b *yamlBuilder) build(node *yaml.Node, depth int) (v *model.Value, err error) {
	start := b.cursor.contentOf(node)
	v = new(model.Value)
	switch node.Kind {
	case yaml.AliasNode:
		err = b.alias(v, node, start, depth)
	case yaml.ScalarNode:
		v.Kind, v.Text = scalarAsJSON(node)
		if truth, isOld := oldBooleans[node.Value]; isOld && b.forKubernetes && node.Style == 0 {
			v.Kind, v.Text = model.Bool, strconv.FormatBool(truth)
		}
		v.Origin.End = int32(scalarEnd(b.source.Content, start, node))
		err = b.count(extent{values: 1, bytes: sizeAsJSON(v.Text)})
	default:
		err = b.collection(v, node, start, depth)
	}
	v.Origin.Start = int32(start)
	v.Origin.KeyStart = v.Origin.Start
	return v, err
}

// alias makes v share the content of the anchored value.
func (b *yamlBuilder) alias(v *model.Value, node *yaml.Node, start, depth int) error {
	target, built := b.anchors[node.Alias]
	if !built {
		return faultAt(b.source, start, "this alias stands inside the value that it names, which JSON cannot express",
			"remove the alias, or move the anchor")
	}
	*v = *target.value
	v.Origin.End = int32(min(start+len("*")+len(node.Value), len(b.source.Content)))
	b.deepest = max(b.deepest, depth-1+target.levels)
	if b.deepest > model.MaxDepth {
		return model.TooDeep()
	}
	return b.count(target.size)
}

// collection fills v from a map or a sequence. The library gives no end for either, so that is worked out here.
func (b *yamlBuilder) collection(v *model.Value, node *yaml.Node, start, depth int) (err error) {
	b.deepest = max(b.deepest, depth)
	if depth > model.MaxDepth {
		return model.TooDeep()
	}
	size := extent{values: 1}
	if node.Kind == yaml.MappingNode {
		size.objects = 1
	}
	if err := b.count(size); err != nil {
		return err
	}
	if node.Kind == yaml.MappingNode {
		v.Kind = model.Object
		v.Members, err = b.entries(node, depth)
	} else {
		v.Kind = model.Array
		v.Members, err = b.items(node, depth)
	}
	end := start
	if len(v.Members) > 0 {
		end = max(end, int(v.Members[len(v.Members)-1].Value.Origin.End))
	}
	if node.Style&yaml.FlowStyle != 0 {
		end = flowEnd(b.source.Content, max(end, start+1))
	}
	v.Origin.End = int32(end)
	return err
}

func (b *yamlBuilder) items(node *yaml.Node, depth int) ([]model.Member, error) {
	members := make([]model.Member, 0, len(node.Content))
	for _, item := range node.Content {
		v, err := b.value(item, depth+1)
		if err != nil {
			return nil, err
		}
		members = append(members, model.Member{Value: v})
	}
	return members, nil
}

// entries keeps a repeated key, as the JSON reader does, so that the rules can report it.
func (b *yamlBuilder) entries(node *yaml.Node, depth int) ([]model.Member, error) {
	members := make([]model.Member, 0, len(node.Content)/2)
	var merged []*model.Value
	for i := 0; i+1 < len(node.Content); i += 2 {
		keyNode := node.Content[i]
		key, keyStart, err := b.key(keyNode, depth)
		if err != nil {
			return nil, err
		}
		v, err := b.value(node.Content[i+1], depth+1)
		if err != nil {
			return nil, err
		}
		v.Origin.KeyStart = int32(keyStart)
		switch {
		case keyNode.Kind != yaml.ScalarNode || keyNode.ShortTag() != "!!merge":
			members = append(members, model.Member{Key: key, Value: v})
		case v.Kind == model.Array:
			merged = append(merged, v.Items()...)
		default:
			merged = append(merged, v)
		}
	}
	return b.merge(members, merged)
}

// key returns the text and the offset of a map's key.
func (b *yamlBuilder) key(node *yaml.Node, depth int) (key string, start int, err error) {
	v, err := b.value(node, depth+1)
	if err != nil {
		return "", 0, err
	}
	start = int(v.Origin.Start)
	switch {
	case v.Kind == model.Object || v.Kind == model.Array:
		return "", 0, faultAt(b.source, start, "this key is "+v.Kind.String()+", and JSON allows only text as a key",
			"put it in quotes")
	case strings.HasPrefix(b.source.Content[start:], noBreakSpace): // it was meant as indentation
		return "", 0, noBreakSpaceError(b.source, start)
	case node.Kind == yaml.ScalarNode:
		b.total.values-- // a key is no value of its own
		return node.Value, start, nil
	}
	return v.Text, start, nil
}

// merge puts the entries that "<<" brings in before a map's own. Its own keys win, and then the earlier source.
func (b *yamlBuilder) merge(own []model.Member, sources []*model.Value) ([]model.Member, error) {
	if len(sources) == 0 {
		return own, nil
	}
	taken := make(map[string]bool, len(own))
	for _, m := range own {
		taken[m.Key] = true
	}
	var members []model.Member
	for _, source := range sources {
		if source.Kind != model.Object {
			return nil, faultAt(b.source, int(source.Origin.Start), "<< merges maps, and this is "+source.Kind.String(),
				"give it the alias of a map, or a list of such aliases")
		}
		first := len(members)
		for _, m := range source.Members {
			if !taken[m.Key] {
				members = append(members, m)
			}
		}
		for _, m := range members[first:] {
			taken[m.Key] = true
		}
		// Merges can be nested, and each one handles all the entries again.
		b.mergedEntries += len(source.Members)
		if b.mergedEntries > maxValues {
			return nil, model.OverLimit("the input merges more than the limit of %d entries", maxValues)
		}
	}
	return append(members, own...), nil
}

// oldBooleans holds the words that are booleans in YAML 1.1, which Kubernetes reads.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

// scalarAsJSON follows YAML 1.2, in which yes and no are strings. So is whatever JSON has no type for, such as a date.
func scalarAsJSON(node *yaml.Node) (model.Kind, string) {
	switch node.ShortTag() {
	case "!!null":
		return model.Null, "null"
	case "!!bool":
		if word := strings.ToLower(node.Value); word == "true" || word == "false" {
			return model.Bool, word
		}
	case "!!int", "!!float":
		if number, ok := numberAsJSON(node.Value); ok {
			return model.Number, number
		}
	}
	return model.String, node.Value
}

// numberAsJSON keeps a number's spelling if JSON allows it.
func numberAsJSON(number string) (string, bool) {
	raw := jsontext.Value(number)
	if raw.Kind() == '0' && raw.IsValid() {
		return strings.TrimSpace(number), true
	}
	if whole, err := strconv.ParseInt(number, 0, 64); err == nil {
		return strconv.FormatInt(whole, 10), true
	}
	fraction, err := strconv.ParseFloat(strings.ReplaceAll(number, "_", ""), 64)
	return strconv.FormatFloat(fraction, 'g', -1, 64), err == nil && !math.IsInf(fraction, 0) && !math.IsNaN(fraction)
}

// sizeAsJSON returns the most bytes that JSON takes for a text. An escaped invisible character takes six.
func sizeAsJSON(text string) int {
	size := len(text)
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t' || r == '"' || r == '\\':
			size++
		case r < ' ' || isHidden(r):
			size += len(`\u0000`)
		}
	}
	return size
}
