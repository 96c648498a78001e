package action

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
)

// A Key is a binding, which has one meaning everywhere.
type Key struct {
	key.Binding
	// Prompts says that the key may open a prompt, so that what is typed after it may be text.
	Prompts bool
}

// The keys. One without help is explained together with the one before it.
var (
	Down     = explained("↑ ↓", "move; so do j k, PgUp PgDn, g G and the wheel", "down", "j")
	Up       = Bind("up", "k")
	PageDown = Bind("pgdown", "ctrl+d")
	PageUp   = Bind("pgup", "ctrl+u")
	Top      = Bind("home", "g")
	Bottom   = Bind("end", "G")
	Unfold   = explained("→ ←", "unfold or fold the row; so do l h", "right", "l")
	Fold     = Bind("left", "h")
	Open     = explained("enter", "open the row", "enter")
	Back     = explained("esc", "cancel, or go back", "esc")

	NextTab     = explained("1 to 7", "go to a screen; tab goes to the next", "tab")
	PreviousTab = Bind("shift+tab")

	Next         = explained("] [", "go to the next or previous change or problem", "]")
	Previous     = Bind("[")
	Find         = prompting(explained("/", "find; n N go to the next or previous match", "/"))
	FindNext     = Bind("n")
	FindPrevious = Bind("N")
	Explain      = explained("x", "explain the row, with all its detail", "x")
	Copy         = explained("y", "copy the row's value", "y")

	Fix    = prompting(explained("f F", "apply this row's fix, or all the safe fixes", "f"))
	FixAll = Bind("F")
	Undo   = explained("u", "undo", "u")
	Save   = prompting(explained("s", "save", "s"))
	Probe  = explained("p m", "probe the running agent, or send it a test message", "p")
	Send   = prompting(Bind("m"))
	Reload = explained("r", "reload", "r")

	Menu = prompting(explained(":", "everything else that can be done here", ":"))
	Help = explained("?", "this page", "?")
	Quit = explained("q", "quit", "q")
)

// Explained lists the keys that have help, in the order of the help page.
func Explained() []*Key {
	return []*Key{
		Down, Unfold, Open, Back, NextTab, Next, Find, Explain, Copy,
		Fix, Undo, Save, Probe, Reload, Menu, Help, Quit,
	}
}

// Bind returns a binding without help, for keys that the screen itself explains.
func Bind(keys ...string) *Key { return &Key{Binding: key.NewBinding(key.WithKeys(keys...))} }

func explained(label, meaning string, keys ...string) *Key {
	bound := Bind(keys...)
	bound.SetHelp(label, meaning)
	return bound
}

func prompting(bound *Key) *Key {
	bound.Prompts = true
	return bound
}

// Name returns the first of the binding's keys.
func (k *Key) Name() string { return k.Keys()[0] }

// Matches reports whether a pressed key is one of the binding's.
func (k *Key) Matches(pressed string) bool { return slices.Contains(k.Keys(), pressed) }

// Does returns the key's action. One without a name is not in the menu.
func (k *Key) Does(name string, do Request) Action { return Action{Key: k, Name: name, Do: do} }
