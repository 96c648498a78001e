package tour

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

const (
	narrationLines = 4
	usualWidth     = 80
	widestStrip    = 120
)

// strip draws the narration. At 80 columns it is always five lines, so the screen below stays still.
func (s *stage) strip(width int) []text.Line {
	lines := []text.Line{s.heading(width)}
	narration := text.Wrap(s.narration(), min(width, widestStrip)-2)
	lines = append(lines, text.Indent(1, narration...)...)
	for len(lines) <= narrationLines {
		lines = append(lines, nil)
	}
	return lines
}

// heading names the track and the lesson, and has a dot for each slide of the track.
func (s *stage) heading(width int) text.Line {
	badge := text.In(theme.Badge, " "+s.track.Title+" ")
	title := text.Strong(" " + s.track.lessons[s.lesson].title)
	reached := s.index() + 1
	ahead := len(s.track.positions()) - reached
	progress := text.Join(text.Accent(strings.Repeat("●", reached)), text.Muted(strings.Repeat("○", ahead)+" "))
	return text.Spread(text.Join(badge, title), progress, width)
}

// narration returns the slide's open question, or else its open task, or else what it has to say.
func (s *stage) narration() []text.Line {
	slide := s.current()
	f := s.facts
	f.now = s.Subject()
	switch {
	case s.asking() && slide.question.fitsStrip():
		return []text.Line{text.Plain(slide.question.ask), slide.question.optionRow()}
	case s.asking():
		return []text.Line{text.Plain(slide.question.ask)}
	case s.taskOpen():
		return []text.Line{text.Join(s.reminder(), text.Plain(slide.task.ask))}
	case slide.question == nil:
		return []text.Line{text.Plain(slide.say(f))}
	}
	right := slide.question.answer(f)
	if right < 0 {
		return []text.Line{text.Plain("The result below is none of the answers that were offered.")}
	}
	answer := text.Strong(slide.question.options[right].label + ". ")
	return []text.Line{text.Join(s.verdict(right), answer, text.Plain(slide.say(f)))}
}

// reminder repeats a guess whose verdict has to wait for a task.
func (s *stage) reminder() text.Line {
	if s.guess < 0 {
		return nil
	}
	return text.Join(text.Plain("Your guess: "), text.Strong(s.current().question.options[s.guess].label+". "))
}

// verdict says whether the learner chose the right option.
func (s *stage) verdict(right int) text.Line {
	switch s.guess {
	case right:
		return text.Good("✓ Yes: ")
	case skipped:
		return text.Strong("The answer: ")
	}
	return text.Join(text.Bad("✗ No. "), text.Strong("The answer: "))
}

// optionLines draws each option after its key.
func (q *question) optionLines() (lines []text.Line) {
	for index, o := range q.options {
		key := letter(index)
		line := text.Join(text.In(theme.Badge, " "+key+" "), text.Plain(" "+o.label))
		lines = append(lines, line.Presses(key))
	}
	return lines
}

// optionRow draws the options side by side.
func (q *question) optionRow() (row text.Line) {
	for _, line := range q.optionLines() {
		row = text.Join(row, line, text.Space(2))
	}
	return row
}

// fitsStrip reports whether the options fit on one line of the strip. If not, they follow the question's exhibit.
func (q *question) fitsStrip() bool { return q.optionRow().Width() <= usualWidth }
