package findings

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/preview"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A pane is the detail of one finding, with its source lines or with its fix as a diff.
type pane struct {
	above, below []text.Line
	source       preview.Preview
}

// newPane tries a finding's repair on the card, which is slow.
func newPane(ctx context.Context, card *analysis.Analysis, f *check.Finding, remedy check.Remedy, effect Effect) *pane {
	p := &pane{above: advice(f), below: particulars(f)}
	if f.Elsewhere || card.Card.Wire != nil {
		return p
	}
	p.source = preview.Around(card.Card.Source(), f.Position)
	if remedy.Repair == nil {
		if remedy.Question != nil {
			p.above = append(p.above, text.Join(text.Accent("a asks: "), text.Plain(remedy.Question.Prompt)))
		}
		return p
	}
	result, err := fix.One(ctx, card.Card, fix.Fix{Finding: *f, Repair: remedy.Repair}, fix.Options{Trail: card.Trail})
	if err != nil {
		p.above = append(p.above, text.Warn("! "+model.MessageOf(err)))
		return p
	}
	if len(result.Fixed) > 0 && result.Fixed[0].Doubt != "" {
		p.above = append(p.above, text.Join(text.Warn("not safe: "), text.Plain(result.Fixed[0].Doubt)))
	}
	p.above = append(p.above, WithThisFix(effect(card.ClientsAround(result))))
	if change := preview.OfFix(card.Card, result); !change.Empty() {
		p.source = change
		withoutJSON := *f
		withoutJSON.JSON = "" // the diff has it
		p.below = particulars(&withoutJSON)
	}
	return p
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

func (p *pane) whole(bool) []text.Line { return slices.Concat(p.above, p.source.Whole(), p.below) }
