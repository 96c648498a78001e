package ui

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A marking is what the marks on Fields were made from, to know when they are stale.
type marking struct {
	report *check.Report
	keys   int
}

func (d *desk) marking() marking {
	if d.shown != d.study {
		return marking{report: d.shown.Report()}
	}
	m := marking{report: d.report()}
	if d.signatures != nil {
		m.keys = d.signatures.KeyCount()
	}
	return m
}

// marks gathers what the gutter of Fields shows: changes, findings, and what no signature covers.
func (d *desk) marks() *fields.Marks {
	weights := map[check.Severity]fields.Weight{check.Note: fields.Note, check.Warning: fields.Warning, check.Error: fields.Error}
	marks := new(fields.Marks)
	d.marked = d.marking()
	for _, f := range d.marked.report.Findings {
		if !f.Elsewhere && f.Path != "" {
			marks.Add(f.Path, weights[f.Severity], findings.Mark(f.Severity), f.Message)
		}
	}
	if d.shown != d.study {
		return marks
	}
	if d.signatures != nil {
		for _, path := range d.signatures.Uncovered() {
			marks.Add(path, fields.Uncovered, text.Warn("°"), "clients use this, and the signature does not cover it")
		}
	}
	for _, path := range d.changed {
		marks.Add(path, fields.Changed, text.Good("*"), "this changed in the last reload")
	}
	return marks
}

// changedPaths lists where two versions of a document differ.
func changedPaths(before, after *model.Value) (paths []string) {
	var walk func(path string, before, after *model.Value)
	walk = func(path string, before, after *model.Value) {
		if before == nil || after == nil || before.Kind != after.Kind || before.Text != after.Text {
			paths = append(paths, path)
			return
		}
		pairs := map[string][2]*model.Value{}
		for side, v := range []*model.Value{before, after} {
			for i, m := range v.Members {
				if v.Kind == model.Array {
					m.Key = strconv.Itoa(i)
				}
				pair := pairs[m.Key]
				pair[side] = m.Value
				pairs[m.Key] = pair
			}
		}
		for key, pair := range pairs {
			if !pair[0].Equal(pair[1]) {
				walk(model.JoinPath(path, key), pair[0], pair[1])
			}
		}
	}
	walk("", before, after)
	return paths
}
