package ui

import (
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// practiceNotices gives the real address of a practice deployment, and the keys that lead on from here.
func (c *openCard) practiceNotices() []text.Line {
	source := c.subject.Served().Card.Result
	if source.Trail == nil || !load.IsPractice(source.Source) {
		return nil
	}
	running := text.Join(text.Muted("runs at "), text.Plain(source.Trail.Typed), text.Muted(" until you quit  "))
	switch probed := c.subject.Served().Probe != nil; {
	case !probed && c.tab.title == screen.Deployment:
		return []text.Line{text.Join(running, text.Accent("p"), text.Muted(" probes it"))}
	case !probed:
		keys := tabTitled(screen.Deployment).key + " p"
		return []text.Line{text.Join(running, text.Accent(keys), text.Muted(" probes it"))}
	case source.FreshToken != "":
		cure := text.Join(text.Accent(loginKey), text.Muted(" logs in: a fresh token is "))
		return []text.Line{running, text.Join(cure, text.Plain(source.FreshToken))}
	}
	return []text.Line{running}
}
