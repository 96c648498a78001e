package check

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// Places returns, for each finding, the place of every fault that it stands for. A place stays the same when the card
// is reformatted or its lists are reordered, because it names an item by its content: /skills/[id=times]/tags.
func (r *Report) Places() [][]string {
	names := itemNames{}
	all := make([][]string, len(r.Findings))
	for i, f := range r.Findings {
		all[i] = []string{names.place(&f)}
		for _, absorbed := range f.absorbed {
			all[i] = append(all[i], names.place(absorbed))
		}
	}
	return all
}

// itemNames remembers the name of each item of a list, since many faults can lie under one.
type itemNames map[*model.Value]string

// place returns the path of a finding, and then whom it is about, if that is needed to tell it from others.
func (n itemNames) place(f *Finding) string {
	place := n.path(f.at) + strings.TrimPrefix(f.Path, f.at.Path())
	about := f.about
	for _, generation := range f.unserved {
		about = strings.TrimSpace(about + " " + string(generation))
	}
	if about != "" {
		place = strings.TrimSpace(place + " for " + about)
	}
	return model.AllSecrets.Mask(place)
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
