package study

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Probe is what a live agent answered, and the card's findings in that light.
type Probe struct{ *probe.Result }

// Spoken returns the generations that the server was seen to speak, if all its interfaces agree.
func (p *Probe) Spoken() (agreed []schema.Generation) {
	for _, i := range p.Interfaces {
		switch spoken := i.Spoken(); {
		case spoken == nil:
		case agreed != nil && !slices.Equal(agreed, spoken):
			return nil
		default:
			agreed = spoken
		}
	}
	return agreed
}
