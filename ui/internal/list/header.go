package list

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// Title names what the user opened.
func (s *Screen) Title() string { return s.title }

func titleFor(sources []string) string {
	if len(sources) == 1 {
		return load.Name(sources[0])
	}
	return phrase.Count(len(sources), "source")
}

// Header names the sources after a badge, says how far loading is, and sums up each generation.
func (s *Screen) Header(badge text.Line, size screen.Size) []text.Line {
	t := s.table
	var notes text.Line
	if t.skipped > 0 {
		notes = text.Muted(" · " + phrase.Count(t.skipped, "other file") + " skipped")
	}
	state := s.state()
	room := size.Width - badge.Width() - notes.Width() - state.Width() - 3
	name := shorten(text.Safe(s.title), max(room, size.Width/4))
	lines := []text.Line{text.Spread(text.Join(badge, text.Space(1), name, notes), state, size.Width-1)}
	asides := []text.Line{t.layoutCounts(), findings.Tally(func(s check.Severity) int { return t.totals.findings[s] })}
	for i, generation := range schema.Generations() {
		line := t.generationLine(generation, min(max(size.Width/5, 8), 30))
		if aside := asides[i]; t.totals.judged > 0 && line.Width()+aside.Width()+3 < size.Width {
			line = text.Spread(line, aside, size.Width-1)
		}
		lines = append(lines, line)
	}
	return lines
}

// state says whether the list is complete.
func (s *Screen) state() text.Line {
	p := s.table.progress
	counts := fmt.Sprintf("%d of %d", p.done, p.total)
	switch {
	case s.stopped:
		return text.Join(text.Warn("! stopped at "+counts+"  "), text.Hint("r", "reload"))
	case s.loading() && p.total > 0:
		done := bar(10, p.total, segment{p.done, theme.Accent, "■"})
		return text.Join(text.Plain("loading "+counts+" "), done, text.Space(2), text.Hint("esc", "stop"))
	case s.loading():
		return text.Plain("loading")
	case s.scanner.Watch:
		return text.Muted("watching")
	}
	return nil
}

// generationLine draws "1.0 █▒▒░░░░ 3 work, 16 degraded, 62 fail".
func (t *table) generationLine(generation schema.Generation, barWidth int) text.Line {
	var segments []segment
	var counts text.Line
	for _, verdict := range verdicts {
		style := verdictStyles[verdict]
		count := t.totals.verdicts[outcome{generation, verdict}]
		segments = append(segments, segment{count, style.tone, style.shade})
		words := fmt.Sprintf("%d %s", count, style.ofSeveral)
		switch count {
		case 0:
			style.tone = theme.Muted
		case 1:
			words = "1 " + style.ofOne
		}
		counts = text.Join(counts, text.Muted(", "), text.In(style.tone, words))
	}
	name := text.Strong(" " + string(generation) + " ")
	return text.Join(name, bar(barWidth, t.totals.judged, segments...), text.Space(1), counts[1:])
}

func (t *table) layoutCounts() text.Line {
	line := text.Muted("layouts")
	for _, layout := range slices.Sorted(maps.Keys(t.totals.layouts)) {
		count := text.Plain(fmt.Sprintf(" ×%d", t.totals.layouts[layout]))
		line = text.Join(line, text.Strong("  "+layoutName(layout)), count)
	}
	return line
}

// headline is the rule above the rows. It counts the cards, and names the settings.
func (s *Screen) headline(width int) text.Line {
	t := s.table
	dash := text.Muted(" ─ ")
	left := text.Strong(phrase.Count(t.totals.judged, "card"))
	if filter := t.settings.filter; filter != "" {
		left = text.Join(text.Strong(fmt.Sprintf("%d of %d", len(t.shown), len(t.cards))), text.Accent(" /"+filter).Presses("/"))
	}
	if unloaded := t.totals.unloaded; unloaded > 0 {
		left = text.Join(left, dash, text.Bad(fmt.Sprintf("%d not loaded", unloaded)))
	}
	if fixable := t.totals.fixable; fixable == 1 {
		left = text.Join(left, dash, text.Plain("1 has safe fixes"))
	} else if fixable > 1 {
		left = text.Join(left, dash, text.Plain(fmt.Sprintf("%d have safe fixes", fixable)))
	}
	right := text.Join(text.Muted(" sort: "), text.Plain(t.settings.order.name), text.Muted(" ─")).Presses(",")
	if t.settings.grouping.gather != nil {
		grouping := text.Join(text.Muted(" by "), text.Plain(t.settings.grouping.name), text.Muted(" ─"))
		right = text.Join(grouping.Presses("b"), right)
	}
	if left.Width()+right.Width()+len("- ") >= width {
		right = nil
	}
	return text.Join(text.Rule(left, width-right.Width()), right)
}

// A segment is one part of a bar.
type segment struct {
	count int
	tone  theme.Tone
	shade string
}

// bar draws parts of a total. A part that is not empty gets at least one cell.
func bar(width, total int, segments ...segment) (line text.Line) {
	segments = slices.DeleteFunc(segments, func(s segment) bool { return s.count == 0 })
	counted := 0
	for i, part := range segments {
		counted += part.count
		later := len(segments) - 1 - i
		end := min(counted*width/max(total, counted), width-later)
		cells := max(1, end-line.Width())
		line = text.Join(line, text.In(part.tone, strings.Repeat(part.shade, cells)))
	}
	return text.Join(line, text.Muted(strings.Repeat("·", max(0, width-line.Width()))))
}
