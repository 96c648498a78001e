package screen

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// An Action is what some keys do. The footer and the help page are made from the same actions that handle the keys.
type Action struct {
	Keys  []string // the keys, as Bubble Tea names them
	Help  string   // the text on the help page; without it, the action is left out there
	Hint  string   // a word or two for the footer; without it, the action is left out there
	Label string   // what the help page shows in place of the keys, if one row explains several actions
	Task  Task     // the heading on the help page; without one, the action stands under its screen's name
	Do    func() Request
}

// A Task is a heading of the help page.
type Task string

// The tasks whose keys are the same on every screen.
const (
	Moving    Task = "Move"
	Searching Task = "Find and copy"
	Studying  Task = "Look closer"
	Fixing    Task = "Fix and save"
	Opening   Task = "Open"
	General   Task = "General"
)

// Bind returns an action for keys that are separated by spaces.
func Bind(keys, help, hint string, do func() Request) Action {
	return Action{Keys: strings.Fields(keys), Help: help, Hint: hint, Do: do}
}

// Labelled returns the action with a label for the help page.
func (a Action) Labelled(label string) Action {
	a.Label = label
	return a
}

// Group returns the actions under this task, except those that have a task already.
func (t Task) Group(actions ...Action) []Action {
	actions = slices.Clone(actions)
	for i := range actions {
		if actions[i].Task == "" {
			actions[i].Task = t
		}
	}
	return actions
}

// Local returns the function of an action that changes only the screen itself, and so makes no request.
func Local(do func()) func() Request {
	return func() Request {
		do()
		return nil
	}
}

// Send returns the function of an action whose request is known in advance.
func Send(request Request) func() Request { return func() Request { return request } }

// Lookup returns the first action for a key.
func Lookup(actions []Action, key string) (Action, bool) {
	i := slices.IndexFunc(actions, func(a Action) bool { return slices.Contains(a.Keys, key) })
	if i < 0 {
		return Action{}, false
	}
	return actions[i], true
}

// Choice draws a switch between two options, with the chosen one in brackets. A click on the other presses the key.
func Choice(label string, options [2]string, chosen int, key string) text.Line {
	line := text.Muted(label + " ")
	for i, option := range options {
		if i == chosen {
			line = text.Join(line, text.Strong("["+option+"] "))
		} else {
			line = text.Join(line, text.Muted(option+" ").Presses(key))
		}
	}
	return text.Join(line, text.Accent("("+key+")").Presses(key))
}

// ShorterChoices returns a line that [Choice] made, and then its forms for a narrow header:
// without its label, and with the chosen option alone.
func ShorterChoices(choice text.Line) []text.Line {
	if choice == nil {
		return nil
	}
	unlabelled := choice[1:]
	options := unlabelled[:2]
	key := unlabelled[2:]
	chosen := options[:1]
	if !strings.HasPrefix(chosen.String(), "[") {
		chosen = options[1:]
	}
	return []text.Line{choice, unlabelled, text.Join(chosen, key)}
}
