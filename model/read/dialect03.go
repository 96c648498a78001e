package read

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// dialect03 reads the messages that 0.3 JSON writes in a shape of its own. It
// reports false for anything that is ProtoJSON, which 0.3 servers also send.
func (r *jsonReader) dialect03(n *model.Node, message *schema.Message) bool {
	switch {
	case message.Role == "SecurityScheme" && n.Value.Get("type").Set():
		r.typedScheme(n, message)
	case message.Role == "SecurityRequirement" && isFlatRequirement(n.Value) && hasScopeLists(message):
		r.flatRequirement(n, message.ByKey("schemes"))
	case message.Role == "DataPart" && message.Tagged: // The object stands directly under the part's "data".
		r.verbatim(r.implied(n, message.ByKey("data")))
	default:
		return false
	}
	return true
}

// isFlatRequirement reports whether a requirement names its schemes directly, without ProtoJSON's "schemes".
func isFlatRequirement(requirement *model.Value) bool {
	return !requirement.Get("schemes").Is(model.Object)
}

// hasScopeLists is false only for a fork that reshaped its requirements.
func hasScopeLists(requirement *schema.Message) bool {
	schemes := requirement.ByKey("schemes")
	if schemes == nil || schemes.Shape != schema.Map {
		return false
	}
	list := schemes.Message.ByKey("list")
	return list != nil && list.Shape == schema.List && list.Type == schema.String
}

// implied adds a level that the proto has and the JSON leaves out.
func (r *jsonReader) implied(parent *model.Node, field *schema.Field) *model.Node {
	return r.member(parent, field, model.Member{Value: parent.Value})
}

// typedScheme reads {"type": "http", "scheme": …} as {"httpAuthSecurityScheme": {"scheme": …}}.
func (r *jsonReader) typedScheme(n *model.Node, message *schema.Message) {
	kind := n.Value.Get("type")
	var wrapper *schema.Field
	for _, k := range schema.SchemeKinds() {
		if k.Type == kind.Str() {
			wrapper = message.ByKey(k.Wrapper)
		}
	}
	if wrapper == nil || wrapper.Type != schema.Nested || wrapper.Shape != schema.Single {
		r.unknownSchemeType(n, kind)
		return
	}
	body := r.implied(n, wrapper)
	body.Form = model.Record
	var set fieldSet
	for _, m := range n.Value.Members {
		field := fieldByKey03(wrapper.Message, m.Key)
		switch {
		case field != nil:
			set = set.put(r.field(body, field, m))
		case m.Key != "type":
			r.unknown(n, message, m, true)
		case m.Value != kind: // a "type" that a later one replaces
			earlier := r.member(n, nil, m)
			r.verbatim(earlier)
			flagRepeated(earlier)
		}
	}
	r.require(body, wrapper.Message, set, (*schema.Field).Key03)
}

// fieldByKey03 returns the field that a key names in 0.3 JSON, or nil.
// Where that JSON has a key of its own, such as "in", the proto's key does not count.
func fieldByKey03(message *schema.Message, key string) *schema.Field {
	for _, field := range message.Fields {
		if field.Key03() == key {
			return field
		}
	}
	if field := message.ByKey(key); field != nil && field.Key03() == field.JSONName {
		return field
	}
	return nil
}

// unknownSchemeType fails a scheme at its "type", and keeps the other members for display.
func (r *jsonReader) unknownSchemeType(n *model.Node, kind *model.Value) {
	for _, m := range n.Value.Members {
		child := r.member(n, nil, m)
		r.verbatim(child)
		if m.Value == kind {
			message := r.name() + " has no kind of scheme called " + phrase.Shorten(kind.JSON(), 60)
			p := flag(child, model.Fails, model.WrongType, message)
			p.Offset = int(kind.Origin.Start)
		}
	}
}

// inTypedScheme reports whether a flow belongs to a "type" scheme, which may hold several.
func inTypedScheme(flow *model.Node) bool {
	// The wrapper that typedScheme implies was read from the same JSON object as the scheme above it.
	flows := flow.Parent
	return flows.Parent != nil && flows.Parent.Parent != nil && flows.Parent.Value == flows.Parent.Parent.Value
}

// flatRequirement reads {"x": ["read"]} as {"schemes": {"x": {"list": ["read"]}}}.
func (r *jsonReader) flatRequirement(n *model.Node, schemes *schema.Field) {
	r.children(r.implied(n, schemes), model.Table, schemes, func(entry *model.Node) {
		if r.expect(entry, model.Array) {
			entry.Form = model.Record
			scopes := r.implied(entry, schemes.Message.ByKey("list"))
			scopes.Key = entry.Key
			r.collection(scopes, model.Array, model.List)
		}
	})
}
