package ui

import (
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// practiceNotices gives the real address of a practice deployment, and the keys that lead on from here.
func (c *openCard) practiceNotices() []text.Line {
	source := c.subject.Served().Card.Result
	if source.Trail == nil || !load.IsPractice(source.Source) {
		return nil
	}
	running := text.Join(text.Muted("runs at "), text.Plain(source.Trail.Typed), text.Muted(" until you quit"))
	probed := c.subject.Served().Probe != nil
	switch {
	case !probed && c.tab.title == screen.Deployment:
		return []text.Line{withHint(running, "p", "probes it")}
	case !probed:
		tabKey := text.Key(tabTitled(screen.Deployment).key)
		return []text.Line{text.Join(running, text.Space(2), tabKey, text.Accent(" p"), text.Muted(" probes it"))}
	case source.FreshToken != "":
		logIn := text.Hint(loginKey, "logs in: a fresh token is ")
		return []text.Line{running, text.Join(logIn, text.Plain(source.FreshToken))}
	}
	return []text.Line{running}
}
