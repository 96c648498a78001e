package read

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A tree is a reading under construction, shared by the JSON and wire readers.
type tree struct {
	reading *model.Reading
	paths   int          // the bytes in the problems' paths
	spare   []model.Node // Nodes are made in batches, which saves a tenth of the time of a check.
}

func newTree(definition *schema.Definition, root schema.Root) tree {
	top := &model.Node{Form: model.Record}
	return tree{reading: &model.Reading{Definition: definition, Message: definition.Root(root), Root: top}}
}

// name returns the definition's name, which is the subject of most messages.
func (t *tree) name() string { return t.reading.Definition.Name }

// add appends a child to a node.
func (t *tree) add(parent *model.Node, field *schema.Field) *model.Node {
	const batch = 32
	if len(t.spare) == 0 {
		t.spare = make([]model.Node, batch)
	}
	n := &t.spare[0]
	t.spare = t.spare[1:]
	*n = model.Node{Parent: parent, Field: field, Index: int32(len(parent.Children))}
	if field != nil {
		n.Number = int32(field.Number)
	}
	parent.Children = append(parent.Children, n)
	return n
}

// flag gives a node its problem, in place of any that it had.
func flag(n *model.Node, kind model.ProblemKind, cause model.Cause, message string) *model.Problem {
	n.Problem = &model.Problem{
		Kind:    kind,
		Cause:   cause,
		Number:  int(n.Number),
		Offset:  int(n.Offset),
		Message: message,
		Node:    n,
	}
	return n.Problem
}

// missing adds a node that stands for a required field that is not there.
func (t *tree) missing(parent *model.Node, field *schema.Field, key string) {
	n := t.add(parent, field)
	n.Form = model.Absent
	n.Key = key
	n.Offset = parent.Offset
	flag(n, model.Missing, model.Required, t.name()+" requires "+key+", which is missing")
}

// finish gathers the problems, now that later values can no longer replace earlier ones.
func (t *tree) finish() *model.Reading {
	t.gather(t.reading.Root)
	slices.SortStableFunc(t.reading.Problems, func(a, b *model.Problem) int { return cmp.Compare(a.Offset, b.Offset) })
	return t.reading
}

// gather lists the problems at and under a node, and gives each node the worst of them.
func (t *tree) gather(n *model.Node) {
	if p := n.Problem; p != nil {
		// The parser has held JSON to the limit already. Bytes past it are about to be refused.
		if t.reading.Wire == nil || t.paths <= model.MaxPaths {
			p.Path = n.Path()
		}
		t.paths += len(p.Path)
		n.Worst = p.Kind
		t.reading.Problems = append(t.reading.Problems, p)
		if t.reading.Wire == nil {
			return // one cause, one problem: nothing below it was read
		}
	}
	if n.JSONOnly && n.Read() {
		t.reading.JSONOnly = append(t.reading.JSONOnly, n)
	}
	for _, child := range n.Children {
		t.gather(child)
		n.Worst = max(n.Worst, child.Worst)
	}
}

func (t *tree) readsCard() bool { return t.reading.Message == t.reading.Definition.Card }
