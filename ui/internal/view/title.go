package view

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Title names a card's source and its agent, and says what the card is written for.
// When room is short, the source's name gives way first, then the agent's version, and then its name.
func Title(card *analysis.Analysis, width int) text.Line {
	const longestName, longestVersion, shortestAgent, nameRuns = 80, 30, 12, 2
	name := phrase.Shorten(card.Card.Doc.Get("name").Str(), longestName)
	version := phrase.Shorten(card.Card.Doc.Get("version").Str(), longestVersion)
	var agent text.Line
	if name != "" {
		agent = text.Join(text.Muted(" · "), text.Strong(name))
	}
	if !card.Card.Root.IsCard() {
		agent = text.Join(text.Muted(" · "), text.Strong(card.Card.Root.Name))
	}
	if name != "" && version != "" {
		agent = text.Join(agent, text.Strong(" "+version))
	}
	written := text.Muted(" · " + writtenFor(card))
	room := width - written.Width()
	source := SourceName(card.Name, max(room/2, room-agent.Width()))
	room = max(shortestAgent, room-source.Width())
	return text.Join(source, agent.Shed(room, nameRuns).Clip(room), written)
}

// SourceName fits a source's name into a width. It keeps the part that tells most: a URL's host, or a file's own name.
func SourceName(name string, width int) text.Line {
	if whole := text.Plain(name); whole.Width() <= width {
		return whole
	}
	name = text.Safe(name) // A secret is recognised only in a whole URL.
	if _, address, isURL := strings.Cut(name, "://"); isURL {
		return text.Plain(strings.Replace(address, model.WellKnown, "", 1)).Clip(width)
	}
	file, _, hasPointer := strings.Cut(name, "#/")
	if !hasPointer {
		return text.Plain(name).ClipStart(width)
	}
	return text.Plain(name[strings.LastIndexAny(file, `/\`)+1:]).ClipMiddle(width)
}

func writtenFor(card *analysis.Analysis) string {
	wire := card.Card.Wire
	switch {
	case wire == nil:
		return WrittenFor(card.Card.Layout)
	case card.Card.Cut:
		return "protobuf that is cut"
	case slices.ContainsFunc(wire.Lost, func(p *model.Problem) bool { return p.Kind == model.Fails }):
		return "protobuf that every definition rejects"
	case slices.Contains(wire.Fits, card.Pair[0]) && slices.Contains(wire.Fits, card.Pair[1]):
		return "protobuf that fits both definitions"
	}
	return "protobuf written by " + wire.Writer.Name
}

// WrittenFor says which versions a layout is for.
func WrittenFor(layout model.Layout) string {
	switch layout {
	case model.LayoutDual:
		return "written for 0.3 and 1.0"
	case model.LayoutLegacy:
		return "written before 0.3"
	case model.LayoutUnknown:
		return "written for no known version"
	}
	return "written for " + string(layout)
}
