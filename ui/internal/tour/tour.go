// Package tour is the guided tour: a strip of narration above the live explorer.
package tour

import (
	"context"
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// A Scene is what the explorer shows under one beat of a lesson.
type Scene struct {
	Example  string
	Without  string // a key to take out of the example
	Tab      screen.Tab
	Protobuf bool
	Filtered bool   // to the rows that differ
	Path     string // where the cursor goes
	Step     string // on Convert
	Target   model.Layout
	Veiled   [2]bool
}

// facts loads the scene's card under the usual pair of definitions, and decodes it.
func (s Scene) facts(ctx context.Context) (facts, error) {
	source, err := load.Card(ctx, "example:"+s.Example, load.Options{})
	if err != nil {
		return facts{}, err
	}
	card := study.New(source, schema.DefaultPair())
	if s.Without != "" {
		if card, err = card.Edited(card.Card.Doc.Without(s.Without)); err != nil {
			return facts{}, err
		}
		card.Name += " without " + s.Without
	}
	return factsOf(card)
}

type lesson struct {
	title string
	beats []beat
}

// A beat is one screenful. With a question, what it says comes after the answer.
type beat struct {
	scene    Scene
	say      func(facts) string
	question *question
}

type question struct {
	ask     string
	side    int // the one to hide
	options []string
	answer  func(facts) int
}

// A Stage is the explorer, as the tour needs it.
type Stage interface {
	// Perform returns the work of showing a scene. It calls shown when the scene appears.
	Perform(scene Scene, card *study.Study, shown func()) screen.Request
	// Pause hides the narration, and leaves the scene's card open.
	Pause() screen.Request
	// End closes the tour for good, and says the last words, which may be nil.
	End(farewell text.Line) screen.Request
}

// A Tour is a learner's place in the lessons.
type Tour struct {
	position
	stage Stage
	facts facts
}

// A position is one beat of one lesson, and the learner's answer to its question.
type position struct {
	lesson, beat int
	guess        int // unanswered, the option chosen, or the number of options if the question was skipped
}

const unanswered = -1

// Titles lists the lessons.
func Titles() (titles []string) {
	for _, l := range lessons {
		titles = append(titles, l.title)
	}
	return titles
}

// New returns a tour at the start of a lesson, counted from 0. Resume shows it.
func New(stage Stage, lesson int) *Tour {
	return &Tour{stage: stage, position: position{lesson: lesson, guess: unanswered}}
}

func (p position) current() beat { return lessons[p.lesson].beats[p.beat] }

func (p position) asking() bool { return p.current().question != nil && p.guess == unanswered }

// Resume sets the explorer up for the current beat.
func (t *Tour) Resume() screen.Request { return t.moveTo(t.position) }

// moveTo returns the work of showing a position. The narration changes together with the scene.
func (t *Tour) moveTo(next position) screen.Request {
	scene := next.current().scene
	if next.asking() {
		scene.Veiled[next.current().question.side] = true
	}
	job := func(ctx context.Context) screen.Finish {
		found, err := scene.facts(ctx)
		if err != nil {
			return screen.Send(screen.Fail("The tour cannot go on", err))
		}
		shown := func() {
			t.position = next
			t.facts = found
		}
		return func() screen.Request { return t.stage.Perform(scene, found.Study, shown) }
	}
	return screen.Work{Doing: "preparing the lesson", Job: job}
}

func (t *Tour) turnTo(lesson, beat int) screen.Request {
	return t.moveTo(position{lesson: lesson, beat: beat, guess: unanswered})
}

func (t *Tour) next() screen.Request {
	switch {
	case t.asking():
		return t.answer(len(t.current().question.options))
	case t.beat+1 < len(lessons[t.lesson].beats):
		return t.turnTo(t.lesson, t.beat+1)
	case t.lesson+1 < len(lessons):
		return t.turnTo(t.lesson+1, 0)
	}
	return t.stage.End(text.Good("That was the tour. Now try a card of your own."))
}

func (t *Tour) back() screen.Request {
	switch {
	case t.beat > 0:
		return t.turnTo(t.lesson, t.beat-1)
	case t.lesson > 0:
		return t.turnTo(t.lesson-1, len(lessons[t.lesson-1].beats)-1)
	}
	return t.turnTo(0, 0)
}

func (t *Tour) answer(guess int) screen.Request {
	answered := t.position
	answered.guess = guess
	return t.moveTo(answered)
}

func (t *Tour) menu() screen.Request {
	choose := screen.Choose{Title: "Lessons", Initial: t.lesson}
	for i, title := range Titles() {
		choose.Entries = append(choose.Entries, screen.Entry{Line: text.Plain(fmt.Sprintf("%d  %s", i+1, title)), Enter: func() screen.Request { return t.turnTo(i, 0) }})
	}
	choose.Entries = append(choose.Entries, screen.Entry{Line: text.Muted("   End the tour"), Enter: func() screen.Request {
		return t.stage.End(nil)
	}})
	return choose
}

// Actions lists the tour's keys, which come before the screen's.
func (t *Tour) Actions() (actions []screen.Action) {
	forward := "next"
	if t.asking() {
		forward = "show me"
		for i, option := range t.current().question.options {
			actions = append(actions, screen.Bind(letter(i), "answer: "+option, "", func() screen.Request { return t.answer(i) }))
		}
	}
	return append(actions,
		screen.Bind("space", "go on with the tour", forward, t.next),
		screen.Bind("backspace", "go back in the tour", "back", t.back),
		screen.Bind("L", "jump to a lesson", "lessons", t.menu),
		screen.Bind("esc", "leave the tour to explore", "explore", func() screen.Request {
			howToReturn := screen.Say(text.Join(text.Accent("L"), text.Plain(" returns to the tour")))
			return screen.All{t.stage.Pause(), howToReturn}
		}))
}

func letter(option int) string { return string(rune('a' + option)) }

// Strip draws the narration. At 80 columns it is always five lines, so the screen below stays still.
func (t *Tour) Strip(width int) []text.Line {
	const narrationLines = 4
	l, b := lessons[t.lesson], t.current()
	progress := text.Join(text.Accent(strings.Repeat("●", t.beat+1)), text.Muted(strings.Repeat("○", len(l.beats)-t.beat-1)+" "))
	title := text.Join(text.In(theme.Badge, fmt.Sprintf(" Lesson %d of %d ", t.lesson+1, len(lessons))), text.Strong(" "+l.title))
	lines := []text.Line{text.Spread(title, progress, width)}
	for _, line := range text.Wrap(t.narration(b), min(width, 120)-2) {
		lines = append(lines, text.Join(text.Space(1), line))
	}
	return append(lines, make([]text.Line, max(0, narrationLines+1-len(lines)))...)
}

func (t *Tour) narration(b beat) []text.Line {
	q := b.question
	if q == nil {
		return []text.Line{text.Plain(b.say(t.facts))}
	}
	if t.asking() {
		var options text.Line
		for i, option := range q.options {
			options = text.Join(options, text.In(theme.Badge, " "+letter(i)+" "), text.Plain(" "+option+"  "))
		}
		return []text.Line{text.Plain(q.ask), options}
	}
	right := q.answer(t.facts)
	verdict := text.Strong("The answer: ")
	if t.guess == right {
		verdict = text.Good("✓ Yes: ")
	} else if t.guess < len(q.options) {
		verdict = text.Bad("✗ No: ")
	}
	return []text.Line{text.Join(verdict, text.Strong(q.options[right]+". "), text.Plain(b.say(t.facts)))}
}
