package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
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

// promptKeys are the keys that can open a prompt. A q that waits behind one of them is text, and does not quit.
var promptKeys = []string{"/", "o", "C", "s", "a", "K", "J", loginKey}

// keyName returns the name by which an action knows a key. Bubble Tea names the space bar " ".
func keyName(key tea.KeyMsg) string { return strings.Replace(key.String(), " ", "space", 1) }

// receive queues a key, unless it must be answered whatever is running.
func (a *app) receive(key tea.KeyMsg) {
	typing := a.prompt != nil || a.atStart()
	editsWord := typing && slices.Contains(wordKeys, key.String())
	if key.Alt && !editsWord { // a terminal sends esc and a quick next key as that key with alt
		a.receive(tea.KeyMsg{Type: tea.KeyEsc})
		key.Alt = false
	}
	again := a.interrupted
	a.interrupted = key.Type == tea.KeyCtrlC
	name := keyName(key)
	switch name {
	case "ctrl+c":
		a.interrupt(again)
	case "ctrl+z":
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
	// A q is text while a prompt is open, or will be by its turn: the running job may end in one.
	typing := a.prompt != nil || slices.Contains(promptKeys, a.lastKey)
	// A login has several prompts, so there enter does not end the typing.
	loggingIn := a.lastKey == loginKey
	for _, waiting := range a.work.waiting {
		switch {
		case waiting.key == "esc":
			a.cancelForeground()
			return
		case waiting.key == "q" && !typing:
			a.quitNow()
			return
		case slices.Contains(promptKeys, waiting.key):
			loggingIn = loggingIn || !typing && waiting.key == loginKey
			typing = true
		case waiting.key == "enter":
			typing = loggingIn
		}
	}
}

// dropWaitingKeys forgets the keys that were typed ahead.
func (a *app) dropWaitingKeys() {
	a.work.waiting = slices.DeleteFunc(a.work.waiting, func(waiting turn) bool { return waiting.key != "" })
}

// press gives a key to whatever takes typing, or else to the top place.
func (a *app) press(key tea.KeyMsg) {
	a.lastKey = ""
	a.status = nil
	switch {
	case a.prompt != nil:
		a.answerPrompt(key)
	case a.atStart() && a.start.takes(key):
		a.start.input.press(key)
	default:
		a.act(keyName(key))
	}
}

func (a *app) answerPrompt(key tea.KeyMsg) {
	asked := a.prompt
	done, request := asked.press(key)
	if done {
		a.prompt = nil
	}
	a.handle(asked.owner, request)
}

// act does what a key is bound to, if anything. Both the keyboard and a click on a button come here.
func (a *app) act(key string) {
	a.status = nil
	owner := a.top().owner()
	if a.copying {
		a.copying = false
		a.handle(owner, a.copy(key))
		return
	}
	action, bound := screen.Lookup(a.actions(), key)
	if bound {
		a.lastKey = key
		a.handle(owner, action.Do())
	}
}
