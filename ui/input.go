package ui

import (
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/start"
)

// split undoes the merging of fast typing: "jjj" is three keys, and the letters "up" are not the arrow.
func split(key tea.KeyMsg) (keys []tea.KeyMsg) {
	if key.Type != tea.KeyRunes || key.Paste || len(key.Runes) < 2 {
		return []tea.KeyMsg{key}
	}
	for i, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: key.Alt && i == 0})
	}
	return keys
}

// wordKeys move and delete by words in a line that is being typed.
var wordKeys = []string{"alt+b", "alt+f", "alt+d", "alt+left", "alt+right", "alt+backspace", "alt+delete"}

// keyName returns the name by which an action knows a key. Bubble Tea names the space bar " ".
func keyName(key tea.KeyMsg) string { return strings.Replace(key.String(), " ", "space", 1) }

// receive queues a key, unless it must be answered whatever is running.
func (a *app) receive(key tea.KeyMsg) {
	editsWord := a.prompt != nil && slices.Contains(wordKeys, key.String())
	if key.Alt && !editsWord { // a terminal sends esc and a quick next key as that key with alt
		a.receive(tea.KeyMsg{Type: tea.KeyEsc})
		key.Alt = false
	}
	again := a.interrupted
	a.interrupted = key.Type == tea.KeyCtrlC
	name := keyName(key)
	switch {
	case name == "ctrl+c" && again: // The second one quits without asking.
		a.run(tea.Quit)
	case name == "ctrl+c":
		a.quitNow()
	case name == "ctrl+z":
		a.suspend()
	default:
		a.work.waiting = append(a.work.waiting, turn{key: name, take: func() { a.press(key) }})
		a.answerUrgentKeys()
	}
}

// answerUrgentKeys lets esc and q jump the queue once the wait is long enough to notice.
// Until then they keep their turn, so that what they mean does not depend on how fast the user types.
func (a *app) answerUrgentKeys() {
	if a.work.foreground == nil || !a.work.spinner.showing() {
		return
	}
	typing := a.prompt != nil || a.work.foreground.Prompts // A q is text if a prompt may be open by its turn.
	actions := a.actions()
	for _, waiting := range a.work.waiting {
		bound, _ := action.Lookup(actions, waiting.key)
		switch {
		case bound.Key == action.Back:
			a.cancelForeground()
			return
		case bound.Key == action.Quit && !typing:
			a.quitNow()
			return
		case bound.Key != nil && bound.Key.Prompts:
			typing = true
		}
	}
}

// dropWaitingKeys forgets the keys that were typed ahead.
func (a *app) dropWaitingKeys() {
	a.work.waiting = slices.DeleteFunc(a.work.waiting, func(waiting turn) bool { return waiting.key != "" })
}

// press gives a key to any prompt, or else to the top place. On the start screen, typing opens a prompt.
// A paste that no prompt is waiting for is opened.
func (a *app) press(key tea.KeyMsg) {
	a.status = nil
	name := keyName(key)
	keepsMeaning := action.Quit.Matches(name) || action.Help.Matches(name) || action.Menu.Matches(name)
	switch {
	case key.Paste && (a.prompt == nil || a.prompt.Question == start.Question && !start.NamesSource(key.Runes)):
		a.prompt = nil
		a.handle(a.top(), a.start.Paste(key.Runes, a.top()))
	case a.prompt != nil:
		closed, request := a.prompt.Press(key)
		if closed {
			a.prompt = nil
		}
		a.handle(a.top(), request)
	case a.atStart() && key.Type == tea.KeyRunes && !keepsMeaning:
		a.handle(a.start, a.start.Ask(string(key.Runes), a.start))
	default:
		a.act(name)
	}
}

// act does what a key is bound to, if anything. The number of a screen also closes any page.
func (a *app) act(key string) {
	if _, err := strconv.Atoi(key); err == nil {
		a.page = nil
	}
	if bound, isBound := action.Lookup(a.actions(), key); isBound {
		a.handle(a.top(), bound.Do)
	}
}
