package study

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Probe is what a live agent answered, and the card's findings in that light.
type Probe struct {
	Survey     *model.Survey
	Interfaces []model.Interface
	Report     *check.Report
}

// Probed judges the card together with the answers of a finished probe.
func (s *Study) Probed(survey *model.Survey, interfaces []model.Interface) *Probe {
	input := s.Input()
	input.Survey = survey
	input.Interfaces = interfaces
	return &Probe{Survey: survey, Interfaces: interfaces, Report: check.Card(input)}
}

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
