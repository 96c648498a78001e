// Package action is what the user can do, and what doing it asks of the explorer.
//
// An [Action] has a name in the menu, and perhaps one of the few [Key]s (keys.go). Doing it makes a [Request]
// (request.go), which the root model carries out. Anything slow is [Work] (work.go), so that Update never waits.
package action

import "slices"

// An Action is one thing that the user can do. The footer, the menu and the keys all come from the same actions.
type Action struct {
	Key  *Key   // nil if only the menu has the action
	Name string // in the menu; "" keeps the action out of it
	Hint string // a word or two for the footer; "" keeps the action out of it
	Do   Request
}

// Named returns an action that has no key.
func Named(name string, do Request) Action { return Action{Name: name, Do: do} }

// Hinted returns the action with a hint for the footer.
func (a Action) Hinted(hint string) Action {
	a.Hint = hint
	return a
}

// Lookup returns the first action for a key, which is named as Bubble Tea names it.
func Lookup(actions []Action, pressed string) (Action, bool) {
	i := slices.IndexFunc(actions, func(a Action) bool { return a.Key != nil && a.Key.Matches(pressed) })
	if i < 0 {
		return Action{}, false
	}
	return actions[i], true
}
