package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// actions lists all that can be done now: on the page or in the top place, and then anywhere.
// Of two actions for one key, the first wins.
func (a *app) actions() []action.Action {
	own := []action.Action{
		action.Back.Does("", action.Call(a.back)),
		action.Named("Turn the mouse off or on, to select text", action.Call(a.toggleMouse)),
		action.Menu.Does("", action.Call(a.menu)),
		action.Help.Does("Show the keys and the marks", action.Call(help)),
		action.Quit.Does("Quit", action.Call(a.quit)),
	}
	if a.page == nil {
		return slices.Concat(a.top().Actions(), places.Everywhere(), own)
	}
	closing := []action.Action{
		action.Back.Does("", action.Close{}).Hinted("back"),
		action.Explain.Does("", action.Close{}),
	}
	return slices.Concat(a.page.actions, closing, a.page.view.Actions(), own)
}

// menu offers everything that can be done here, with the key of any action that has one.
func (a *app) menu() action.Request {
	actions := a.actions()
	menu := action.Prompt{Question: "What would you like to do?"}
	var keyed []action.Choice // They come last, since the menu is there for the others.
	for _, offered := range actions {
		choice := action.Choice{Label: offered.Name, Then: offered.Do}
		switch {
		case offered.Name == "":
		case offered.Key == nil:
			menu.Choices = append(menu.Choices, choice)
		default:
			if first, _ := action.Lookup(actions, offered.Key.Name()); first.Name == offered.Name {
				choice.About = text.Accent(offered.Key.Name())
			}
			keyed = append(keyed, choice)
		}
	}
	menu.Choices = append(menu.Choices, keyed...)
	return menu
}

// help explains the keys, which are the same everywhere, and the marks.
func help() action.Request {
	const labelWidth = 8
	var lines []text.Line
	for _, key := range action.Explained() {
		lines = append(lines, text.Join(text.Accent(key.Help().Key).Pad(labelWidth), text.Plain(key.Help().Desc)))
	}
	results := []text.Line{
		view.Marked(view.Works, "works"),
		view.Marked(view.Degraded, "partly"),
		view.Marked(view.Fails, "fails"),
		view.Marked(view.Unconfirmed, "unconfirmed"),
		view.Marked(view.NotTried, "not tried"),
		view.Marked(view.Changed, "changed"),
	}
	var numbers []text.Line
	for _, kind := range []schema.ChangeKind{
		schema.Reused,
		schema.Renamed,
		schema.Moved,
		schema.Added,
		schema.Removed,
	} {
		numbers = append(numbers, view.Marked(view.ChangeMark(kind), string(kind)))
	}
	gap := text.Space(2)
	lines = append(lines,
		text.Join(text.Muted("marks").Pad(labelWidth), text.JoinWith(gap, results...)),
		text.Join(text.Muted("numbers").Pad(labelWidth), text.JoinWith(gap, numbers...)),
	)
	return action.Read{Title: "Help", Lines: lines}
}
