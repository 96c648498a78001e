package check

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// An occurrence is one of the faults that a finding stands for.
type occurrence struct {
	at    *model.Value // nil for a fault of the whole deployment
	path  string       // if not the value's own
	about string       // the client or generation, where several faults have one place
}

func (f fault) occurrence() occurrence {
	o := occurrence{at: f.at, path: f.path, about: f.about}
	for _, generation := range f.unserved {
		o.about = strings.TrimSpace(o.about + " " + string(generation))
	}
	return o
}

// Places returns, for each finding, the place of every fault that it stands for. A place stays the same when the card
// is reformatted or its lists are reordered, because it names an item by its content: /skills/[id=times]/tags.
func (r *Report) Places() [][]string {
	names := itemNames{}
	all := make([][]string, len(r.Findings))
	for i, f := range r.Findings {
		for _, o := range r.draftOf(f).occurrences {
			all[i] = append(all[i], model.AllSecrets.Mask(names.place(o)))
		}
		if all[i] == nil {
			all[i] = []string{f.Path}
		}
	}
	return all
}

// itemNames remembers the name of each item of a list, since many faults can lie under one.
type itemNames map[*model.Value]string

// place returns the path of an occurrence, and then whom it is about, if that is needed to tell it from others.
func (n itemNames) place(o occurrence) string {
	place := n.path(o.at)
	if o.path != "" {
		place += strings.TrimPrefix(o.path, o.at.Path())
	}
	if o.about != "" {
		place = strings.TrimSpace(place + " for " + o.about)
	}
	return place
}

// path returns a value's path, with each item of a list named by its content and not by its index.
func (n itemNames) path(v *model.Value) string {
	if v == nil || v.Origin.Parent == nil {
		return ""
	}
	parent := v.Origin.Parent
	if parent.Kind == model.Object {
		return model.JoinPath(n.path(parent), v.InputKey())
	}
	if n[v] == "" {
		n[v] = "/[" + itemName(v) + "]"
	}
	return n.path(parent) + n[v]
}

// namingKeys are the keys that tell the items of a card's lists apart, the best first.
var namingKeys = []string{"id", "name", "uri", "protocolBinding", "transport", "url"}

// itemName returns a scalar's own text, or an object's first naming key with its value. For anything else it returns
// "".
func itemName(item *model.Value) string {
	const longest = 120
	if item.Kind < model.Array {
		return phrase.Shorten(model.AllSecrets.Mask(item.Text), longest)
	}
	for _, key := range namingKeys {
		if name := item.Get(key).Str(); name != "" {
			return key + "=" + phrase.Shorten(model.AllSecrets.Mask(name), longest)
		}
	}
	return ""
}
