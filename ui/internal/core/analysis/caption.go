package analysis

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Caption names the source and the agent, and says how the card is written.
func (a *Analysis) Caption() text.Line {
	return text.Join(text.Plain(a.Name), a.Description())
}

// Description is the caption without the source.
func (a *Analysis) Description() (line text.Line) {
	const longestName, longestVersion = 80, 30
	name := phrase.Shorten(a.Card.Doc.Get("name").Str(), longestName)
	version := phrase.Shorten(a.Card.Doc.Get("version").Str(), longestVersion)
	agent := strings.TrimSpace(name + " " + version)
	if agent != "" {
		line = text.Join(text.Muted(" · "), text.Strong(agent))
	}
	return text.Join(line, text.Muted(" · "+a.format()))
}

// format says how the card is written, as in "JSON in the 0.3 layout".
func (a *Analysis) format() string {
	language := string(model.FormatJSON)
	if container := a.Card.Container; container != nil {
		language = string(container.Format)
	}
	wire := a.Card.Wire
	switch {
	case wire == nil && a.Card.Layout == model.LayoutUnknown:
		return language + " in no known layout"
	case wire == nil:
		return language + " in the " + string(a.Card.Layout) + " layout"
	case slices.ContainsFunc(wire.Lost, func(p *model.Problem) bool { return p.Kind == model.Fails }):
		return "protobuf that every definition rejects"
	case slices.Contains(wire.Fits, a.Pair[0]) && slices.Contains(wire.Fits, a.Pair[1]):
		return "protobuf that fits both definitions"
	default:
		return "protobuf written by " + wire.Writer.Name
	}
}
