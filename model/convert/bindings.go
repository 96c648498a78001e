package convert

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// nameBindings gives each interface's binding the key that its list uses, and the standard spelling of its value.
func nameBindings(c *conversion) {
	c.nameBindingsIn(listKey, "protocolBinding", "transport")
	c.nameBindingsIn("additionalInterfaces", "transport", "protocolBinding")
	c.doc = c.correctBinding(c.doc, "preferredTransport")
}

func (c *conversion) nameBindingsIn(list, rightKey, wrongKey string) {
	const noBinding = "it names no binding, so clients skip it until someone adds JSONRPC, GRPC or HTTP+JSON"
	// An entry that is in both lists gets the warning only once.
	warns := list == listKey || c.doc.Get(listKey) == nil
	c.editInterfaces(list, func(object *model.Value) []*model.Value {
		stray := object.Get(wrongKey)
		proper := object.Get(rightKey)
		switch {
		case stray == nil:
		case proper.Empty():
			c.note(Mended, stray, "renamed to "+rightKey)
			object = object.Without(rightKey).Renamed(wrongKey, rightKey)
		default:
			c.supersede(spellBinding(stray), spellBinding(proper), rightKey)
			object = object.Without(wrongKey)
		}
		if object.Get(rightKey).Empty() && warns {
			c.note(Warning, object, noBinding)
		}
		return []*model.Value{c.correctBinding(object, rightKey)}
	})
}

// spellBinding returns a binding in its standard spelling. If that changes nothing, it returns v itself.
func spellBinding(v *model.Value) *model.Value {
	if !v.Is(model.String) {
		return v
	}
	return v.WithScalar(model.String, meaning.Binding(v.Text))
}

func (c *conversion) correctBinding(object *model.Value, key string) *model.Value {
	written := object.Get(key)
	proper := spellBinding(written)
	if proper == written {
		return object
	}
	c.note(Mended, written, brief(written)+" is now "+proper.Text)
	return object.With(key, proper)
}
