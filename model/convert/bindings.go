package convert

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

func nameBindings(w *work) {
	for _, names := range [][3]string{{listKey, "protocolBinding", "transport"}, {"additionalInterfaces", "transport", "protocolBinding"}} {
		list, right, wrong := names[0], names[1], names[2]
		warns := list == listKey || w.doc.Get(listKey) == nil // once, for an entry that is in both lists
		w.editInterfaces(list, func(object *model.Value) []*model.Value {
			switch stray, proper := object.Get(wrong), object.Get(right); {
			case stray == nil:
			case proper.Empty():
				w.note(Mended, stray, "now "+right)
				object = object.Without(right).Renamed(wrong, right)
			default:
				w.supersede(spellBinding(stray), spellBinding(proper), right)
				object = object.Without(wrong)
			}
			if object.Get(right).Empty() && warns {
				w.note(Warning, object, "it names no binding, so clients skip it until someone adds JSONRPC, GRPC or HTTP+JSON")
			}
			return []*model.Value{w.correctBinding(object, right)}
		})
	}
	w.doc = w.correctBinding(w.doc, "preferredTransport")
}

func spellBinding(v *model.Value) *model.Value {
	if !v.Is(model.String) {
		return v
	}
	return v.WithScalar(model.String, meaning.Binding(v.Text))
}

func (w *work) correctBinding(object *model.Value, key string) *model.Value {
	written := object.Get(key)
	proper := spellBinding(written)
	if proper == written {
		return object
	}
	w.note(Mended, written, brief(written)+" is now "+proper.Text)
	return object.With(key, proper)
}
