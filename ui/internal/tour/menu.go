package tour

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// trackMenu offers the tracks, with the cursor on the first that the learner has not finished.
func (t *Tour) trackMenu(title string) screen.Request {
	menu := screen.Choose{Title: title}
	for _, track := range tracks {
		menu.Entries = append(menu.Entries, t.trackEntry(track))
	}
	menu.Initial = slices.IndexFunc(tracks, func(track *Track) bool { return !t.finished[track] })
	if menu.Initial < 0 {
		menu.Initial = len(tracks)
	}
	if t.track != nil {
		menu.Entries = append(menu.Entries, t.endEntry())
	}
	return menu
}

func (t *Tour) trackEntry(track *Track) screen.Entry {
	const titleWidth = 21
	mark := text.Space(2)
	if t.finished[track] {
		mark = text.Good("✓ ")
	}
	detail := []text.Line{text.Join(text.Accent("cardscope learn "+track.Name), text.Plain(" has these lessons:"))}
	for _, l := range track.lessons {
		detail = append(detail, text.Plain("  "+l.title))
	}
	return screen.Entry{
		Line:  text.Join(mark, text.Strong(track.Title)).Pad(titleWidth),
		Prose: text.Plain(track.About),
		Focus: screen.Focus{Detail: screen.Details(detail...)},
		Enter: func() screen.Request { return t.moveTo(track.at(0, 0)) },
	}
}

func (t *Tour) endEntry() screen.Entry {
	farewell := text.Good("That was the tour. Now try a card of your own.")
	return screen.Entry{
		Line:  text.Plain("  End the tour"),
		Enter: func() screen.Request { return t.stage.End(farewell) },
	}
}

// lessonMenu offers the lessons of the current track, and the ways out of it.
func (t *Tour) lessonMenu() screen.Request {
	menu := screen.Choose{Title: t.track.Title, Initial: t.lesson}
	for index, l := range t.track.lessons {
		menu.Entries = append(menu.Entries, screen.Entry{
			Line:  text.Plain("  " + l.title),
			Enter: func() screen.Request { return t.moveTo(t.track.at(index, 0)) },
		})
	}
	another := screen.Entry{
		Line:  text.Plain("  Take another track"),
		Enter: func() screen.Request { return t.trackMenu("Choose a track") },
	}
	menu.Entries = append(menu.Entries, screen.Heading(nil), another, t.endEntry())
	return menu
}
