package tour

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Track is a few lessons on one subject, which take about five minutes together.
type Track struct {
	Name  string // as the command line takes it
	Title string
	About string // says what the track teaches, and whom it is for

	lessons []*lesson
}

// tracks lists the tracks in the order of the menu. A new track needs a file, and an entry here.
var tracks = []*Track{&numbers, &migrating, &debugging}

// numbered lists the lessons that a number opens. Their numbers are promised, so a new one goes at the end.
var numbered = []*lesson{
	&namesAgainstNumbers,
	&field3,
	&field14,
	&field13,
	&otherDirection,
	&securityChangesShape,
	&optionalAndSigning,
	&cardIsNotAServer,
}

// A lesson is a few slides that make one point.
type lesson struct {
	title  string
	slides []slide
}

// A slide is one scene with its narration. Any question comes first, then any task, and then what the slide says.
type slide struct {
	scene    Scene
	question *question
	task     *task
	say      func(facts) string
	exhibit  func(facts) exhibit // stands in the place of the scene's screens; it may be nil
}

// words returns a narration that holds no figure.
func words(narration string) func(facts) string {
	return func(facts) string { return narration }
}

// Tracks lists the tracks.
func Tracks() []*Track { return slices.Clone(tracks) }

// Titles lists the lessons that have a number, from lesson 1 on.
func Titles() (titles []string) {
	for _, l := range numbered {
		titles = append(titles, l.title)
	}
	return titles
}

// A Start says where the tour opens. The zero Start is the menu of tracks.
type Start struct {
	Track  string // the name of a track
	Lesson int    // the number of a lesson, from 1; it wins over Track
}

// ParseStart reads the name of a track, or the number of a lesson.
func ParseStart(word string) (Start, error) {
	start := Start{Track: word}
	number, err := strconv.Atoi(word)
	if err == nil && number > 0 {
		start = Start{Lesson: number}
	}
	return start, start.Check()
}

// Check returns an error if the start names a track or a lesson that does not exist.
func (s Start) Check() error {
	if s == (Start{}) || s.position().track != nil {
		return nil
	}
	var names []string
	for _, track := range tracks {
		names = append(names, track.Name)
	}
	return fmt.Errorf("the tracks are %s; the lessons are 1 to %d", strings.Join(names, ", "), len(numbered))
}

// position returns the first slide of the start's lesson or track. It has no track if the start names neither.
func (s Start) position() position {
	for _, track := range tracks {
		if s.Lesson == 0 && track.Name == s.Track {
			return track.at(0, 0)
		}
		for index, l := range track.lessons {
			number := slices.Index(numbered, l) + 1
			if number > 0 && number == s.Lesson {
				return track.at(index, 0)
			}
		}
	}
	return position{}
}

// A position is one slide of a track, and the learner's answer to its question.
type position struct {
	track  *Track
	lesson int
	slide  int
	guess  int // the index of the chosen option, or unanswered, or skipped
}

// The guesses that are no option.
const (
	unanswered = -1
	skipped    = -2
)

func (t *Track) at(lesson, slide int) position {
	return position{track: t, lesson: lesson, slide: slide, guess: unanswered}
}

// positions lists every slide of the track, in order.
func (t *Track) positions() (all []position) {
	for index, l := range t.lessons {
		for slide := range l.slides {
			all = append(all, t.at(index, slide))
		}
	}
	return all
}

// index returns the number of slides that come before this one in its track.
func (p position) index() int {
	return slices.Index(p.track.positions(), p.track.at(p.lesson, p.slide))
}

func (p position) current() slide { return p.track.lessons[p.lesson].slides[p.slide] }

// asking reports whether the slide has a question that is still open.
func (p position) asking() bool { return p.current().question != nil && p.guess == unanswered }
