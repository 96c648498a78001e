package tour

import (
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
)

// trackMenu offers the tracks, with the cursor on the first that the learner has not finished.
func (t *Tour) trackMenu(question string) action.Request {
	menu := action.Prompt{Question: question, Initial: len(tracks)}
	for index, track := range tracks {
		title := track.Title
		if t.finished[track] {
			title += " ✓"
		} else {
			menu.Initial = min(menu.Initial, index)
		}
		menu.Choices = append(menu.Choices, action.Option(title, track.About, t.moveTo(track.at(0, 0))))
	}
	if t.track != nil {
		menu.Choices = append(menu.Choices, t.ending())
	}
	return menu
}

// ending closes the tour. Whatever was open before comes back.
func (t *Tour) ending() action.Choice {
	end := action.Call(func() action.Request {
		t.position = position{}
		return action.All{action.Say(text.Good("That was the tour. Now try a card of your own.")), t.show(nil)}
	})
	return action.Choice{Label: "End the tour", Then: places.Discard{From: t.showing, And: "end the tour", Then: end}}
}

// lessonMenu offers the lessons of the current track, and the ways out of it.
func (t *Tour) lessonMenu() action.Request {
	menu := action.Prompt{Question: t.track.Title, Initial: t.lesson}
	for index, l := range t.track.lessons {
		menu.Choices = append(menu.Choices, action.Choice{Label: l.title, Then: t.moveTo(t.track.at(index, 0))})
	}
	another := action.Choice{Label: "Take another track", Then: t.trackMenu("Choose a track")}
	menu.Choices = append(menu.Choices, another, t.ending())
	return menu
}
