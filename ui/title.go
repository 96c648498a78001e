package ui

import (
	"path/filepath"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

var badge = text.In(theme.Badge, " cardscope ")

// titleLine is the header's first line: the source, the agent and the format. When room is short, the source's name
// gives way first, and then the agent's name does.
func (c *openCard) titleLine(card *analysis.Analysis, width int) text.Line {
	unsaved := c.unsavedMark()
	description := card.Description()
	room := width - badge.Width() - 1 - unsaved.Width()
	source := sourceName(card, max(leastSourceWidth(card.Name, width), room-description.Width()))
	description = fitDescription(description, room-source.Width())
	return text.Join(badge, text.Space(1), source, unsaved, description)
}

// leastSourceWidth returns the room that a source keeps in a crowded line. The folders of a plain file need none.
func leastSourceWidth(name string, width int) int {
	if strings.Contains(name, "#/") || strings.Contains(name, "://") {
		return width / 3
	}
	return min(width/2, text.Plain("…/"+filepath.Base(name)).Width())
}

// fitDescription cuts the agent's name before the format, which is the description's last run.
func fitDescription(description text.Line, width int) text.Line {
	const shortestAgent = 12
	last := len(description) - 1
	agent := description[:last]
	format := description[last:]
	return text.Join(agent.Clip(max(shortestAgent, width-format.Width())), format)
}

func (c *openCard) unsavedMark() text.Line {
	if !c.subject.Unsaved() {
		return nil
	}
	return text.Warn(" ● unsaved")
}

// sourceName fits a card's source into a width. It keeps the part that tells most: a URL's host, or a file's own
// name. A pointer into the source gets the room that this part leaves.
func sourceName(card *analysis.Analysis, width int) text.Line {
	whole := text.Plain(card.Name)
	if whole.Width() <= width {
		return whole
	}
	source, pointer, hasPointer := strings.Cut(whole.String(), "#/")
	_, address, isURL := strings.Cut(source, "://")
	isURL = isURL && card.Trail != nil

	var ending text.Line
	if hasPointer {
		essential := source[strings.LastIndexAny(source, `/\`)+1:]
		if isURL {
			essential, _, _ = strings.Cut(address, "/")
		}
		room := width - text.Plain("…/"+essential+"#/").Width()
		ending = text.Join(text.Plain("#/"), text.Plain(pointer).ClipStart(max(1, room)))
	}
	room := width - ending.Width()
	if isURL {
		address = strings.Replace(address, model.WellKnown, "", 1)
		return text.Join(text.Plain(address).Clip(room), ending)
	}
	return text.Join(text.Plain(source).ClipStart(room), ending)
}
