package list

import (
	"fmt"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// The widths of the bar that sums up a generation.
const (
	narrowestBar = 8
	widestBar    = 30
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
	countFindings := func(severity check.Severity) int { return t.totals.findings[severity] }
	asides := []text.Line{t.layoutCounts(), findings.Tally(countFindings)} // one beside each generation, if it fits
	barWidth := min(max(size.Width/5, narrowestBar), widestBar)
	for i, generation := range schema.Generations() {
		line := t.generationLine(generation, barWidth)
		aside := asides[i]
		if t.totals.judged > 0 && line.Width()+aside.Width()+3 < size.Width {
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
		done := bar(10, p.total, segment{count: p.done, tone: theme.Accent, shade: "■"})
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
		segments = append(segments, segment{count: count, tone: style.tone, shade: style.shade})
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

// headline is the rule above the rows. It counts the cards, and names the settings if there is room.
func (s *Screen) headline(width int) text.Line {
	counts := s.table.counts()
	settings := s.table.settings.draw()
	if counts.Width()+settings.Width()+len("- ") >= width {
		settings = nil
	}
	return text.Join(text.Rule(counts, width-settings.Width()), settings)
}

// counts says how many cards are shown, how many failed to load, and how many have safe fixes.
func (t *table) counts() text.Line {
	dash := text.Muted(" ─ ")
	line := text.Strong(phrase.Count(t.totals.judged, "card"))
	if filter := t.settings.filter; filter != "" {
		shown := text.Strong(fmt.Sprintf("%d of %d", len(t.shown), len(t.cards)))
		line = text.Join(shown, text.Accent(" /"+filter).Presses("/"))
	}
	if unloaded := t.totals.unloaded; unloaded > 0 {
		line = text.Join(line, dash, text.Bad(fmt.Sprintf("%d not loaded", unloaded)))
	}
	switch t.totals.fixable {
	case 0:
		return line
	case 1:
		return text.Join(line, dash, text.Plain("1 has safe fixes"))
	}
	return text.Join(line, dash, text.Plain(fmt.Sprintf("%d have safe fixes", t.totals.fixable)))
}

// draw names the grouping and the order. A click on either opens its menu.
func (s *settings) draw() text.Line {
	button := func(label, value, key string) text.Line {
		return text.Join(text.Muted(label), text.Plain(value), text.Muted(" ─")).Presses(key)
	}
	order := button(" sort: ", s.order.name, ",")
	if s.grouping.gather == nil {
		return order
	}
	return text.Join(button(" by ", s.grouping.name, "b"), order)
}
