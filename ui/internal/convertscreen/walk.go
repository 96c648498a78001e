package convertscreen

import (
	"context"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A walk is a planned conversion and a place in it. Its pages are the overview, each step, and the result.
// Its methods return new walks and change nothing that a walk points to, so a job can work on a copy.
type walk struct {
	migration *analysis.Migration
	labels    []text.Line // one for each page
	pages     []*page     // nil for a page that has not been visited
	at        int         // the index of the current page
}

// newWalk returns a walk through a conversion. It has no page until [walk.turnedTo] makes one.
func newWalk(m *analysis.Migration) walk {
	labels := []text.Line{text.Plain("     Overview")}
	for i, edit := range m.Edits {
		number := text.Muted(fmt.Sprintf("%3d ", i+1))
		labels = append(labels, text.Join(stepMark(edit), number, text.Plain(edit.Step.Title)))
	}
	if m.Refusal != nil {
		labels = append(labels, text.Bad("✗    Refused"))
	} else {
		labels = append(labels, text.Strong("     Result"))
	}
	return walk{migration: m, labels: labels, pages: make([]*page, len(labels))}
}

// targets is the order in which t offers the layouts: that of a migration, and then the way back.
var targets = []model.Layout{model.LayoutDual, model.Layout10, model.Layout03}

// firstConversion returns the conversion that keeps today's clients working: to dual, or else to the card's own layout.
// The repair comes first for a 1.0 card with errors that a step can mend.
func firstConversion(card *analysis.Analysis) *analysis.Migration {
	layout := card.Card.Layout
	candidates := []model.Layout{model.LayoutDual}
	if layout == model.Layout03 || layout == model.Layout10 {
		candidates = append(candidates, layout)
	}
	repairable := func(f check.Finding) bool { return f.Severity == check.Error && f.Step != "" && f.Target == "" }
	if layout == model.Layout10 && slices.ContainsFunc(card.Report().Findings, repairable) {
		slices.Reverse(candidates)
	}
	first := card.Convert(convert.Options{Target: candidates[0]})
	if len(candidates) == 1 || first.KeepsClients() {
		return first
	}
	if second := card.Convert(convert.Options{Target: candidates[1]}); second.KeepsClients() {
		return second
	}
	return first
}

// walkToStep returns the walk that stands on the named step, in the first conversion that has that step.
// It tries the target in the options before the others.
func walkToStep(ctx context.Context, card *analysis.Analysis, preferred convert.Options, name string) (walk, bool) {
	others := slices.DeleteFunc(convert.Targets(preferred.Target), func(target model.Layout) bool {
		return target == preferred.Target
	})
	for _, target := range append([]model.Layout{preferred.Target}, others...) {
		if ctx.Err() != nil {
			break
		}
		options := preferred
		options.Target = target
		if target != model.Layout10 && len(options.Speaks) > 0 && !slices.Contains(options.Speaks, schema.Gen03) {
			options = convert.Options{Target: target} // the conversion would only be refused
		}
		w := newWalk(card.Convert(options)) // the steps before a refusal can be shown
		index := slices.IndexFunc(w.migration.Edits, func(e convert.Edit) bool { return e.Step.Name == name })
		if index >= 0 {
			return w.turnedTo(ctx, index+1), true
		}
	}
	return walk{}, false
}

// replanned returns the walk through another conversion, at the same place. A refused one opens on its refusal.
func (w walk) replanned(ctx context.Context, m *analysis.Migration) walk {
	next := newWalk(m)
	if w.atResult() || next.migration.Refusal != nil {
		return next.turnedTo(ctx, next.last())
	}
	return next.turnedTo(ctx, min(w.at, next.last()))
}

// turnedTo returns the walk at a page. It is slow if that page has not been visited.
func (w walk) turnedTo(ctx context.Context, index int) walk {
	w.at = index
	if w.page() == nil {
		w.pages = slices.Clone(w.pages)
		w.pages[index] = w.newPage(ctx)
	}
	return w
}

// page returns the page at which the walk stands.
func (w walk) page() *page { return w.pages[w.at] }

// last returns the index of the result's page.
func (w walk) last() int { return len(w.pages) - 1 }

func (w walk) atResult() bool { return w.at == w.last() }

// done returns how many steps have been made.
func (w walk) done() int { return min(w.at, len(w.migration.Edits)) }

// edit returns the current step, or nil on the first and last pages.
func (w walk) edit() *convert.Edit {
	if w.at == 0 || w.atResult() {
		return nil
	}
	return &w.migration.Edits[w.at-1]
}

// newStage returns the point that the walk has reached, or nil where the card stands as it was loaded.
func (w walk) newStage() *analysis.Stage {
	if w.atResult() && w.migration.Refusal != nil {
		return nil
	}
	return w.migration.Stage(w.done())
}
