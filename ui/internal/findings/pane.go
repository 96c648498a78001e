package findings

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/preview"
)

// A pane is the detail of one finding, with its source lines or with its fix as a diff.
type pane struct {
	above  []text.Line // what is wrong, and what to do
	source preview.Preview
	below  []text.Line // whom the finding hurts, and where it is
	// blocked is set if the repair was tried and would do harm.
	blocked bool
}

// newPane tries a finding's repair on the card, which is slow.
func newPane(ctx context.Context, card *analysis.Analysis, f *check.Finding, effect Effect) *pane {
	p := &pane{above: advice(f), below: background(f)}
	if f.Elsewhere || card.Card.Wire != nil {
		return p
	}
	p.source = preview.Around(card.Card.Source(), f.Position)
	if f.Repair == nil {
		if f.Question != nil {
			prompt := text.Plain(f.Question.Prompt)
			p.above = append(p.above, text.Join(text.Key("a"), text.Accent(" asks: "), prompt))
		}
		return p
	}
	repair := fix.Fix{Finding: *f, Repair: f.Repair}
	result, err := fix.One(ctx, card.Card, repair, fix.Options{Trail: card.Trail, Report: card.Report()})
	if err != nil {
		p.blocked = true
		p.above = append(p.above, text.Warn("! "+model.MessageOf(err)))
		return p
	}
	p.showRepair(card, f, result, effect)
	return p
}

// showRepair adds what a repair would do: any doubt about it, its effect on the clients, and its diff.
func (p *pane) showRepair(card *analysis.Analysis, f *check.Finding, result *fix.Result, effect Effect) {
	if len(result.Fixed) > 0 && result.Fixed[0].Doubt != "" {
		p.above = append(p.above, text.Join(text.Warn("not safe: "), text.Plain(result.Fixed[0].Doubt)))
	}
	p.above = append(p.above, WithThisFix(effect(result.Before.SDKs, result.After.SDKs)))
	if change := preview.OfFix(card.Card, result); !change.Empty() {
		p.source = change
		withoutJSON := *f
		withoutJSON.JSON = "" // The diff already shows the corrected JSON.
		p.below = background(&withoutJSON)
	}
}

// WithThisFix labels what a fix does for the clients.
func WithThisFix(effect text.Line) text.Line {
	return text.Join(text.Accent("With this fix: "), effect)
}

// fit gives the source lines the room that the words leave. The lines below them give way first.
func (p *pane) fit(width, height int) []text.Line {
	const leastSource = 4
	room := height - len(text.Wrap(p.above, width))
	room = max(room-len(text.Wrap(p.below, width)), min(room, leastSource))
	return slices.Concat(p.above, p.source.Fit(width, room), p.below)
}

// whole returns the pane with all of its source lines, for a page of its own.
func (p *pane) whole(bool) []text.Line { return slices.Concat(p.above, p.source.Whole(), p.below) }
