package ui

import (
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// A driver runs the root model without a terminal, and finishes all background work after each key.
type driver struct {
	*app
	t    testing.TB
	quit bool
	held []tea.Cmd // background work, while holding is set

	// inbox is set while a source is watched. That job never ends, so commands then run side by side, as in Bubble Tea.
	inbox chan tea.Msg

	holding bool
	observe func(time.Duration) // is told how long each message took, with its frame
}

func drive(t testing.TB, options Options) *driver {
	t.Helper()
	return driveAt(t, options, 80, 24)
}

func driveAt(t testing.TB, options Options, width, height int) *driver {
	t.Helper()
	d := &driver{app: newApp(t.Context(), options, new(theme.Theme)), t: t}
	if options.Watch {
		d.inbox = make(chan tea.Msg)
	}
	d.terminal.output = io.Discard
	d.work.spinner.after = func(spinnerTick) tea.Cmd { return nil } // see waits
	d.resize(width, height).dispatch(d.Init())
	return d
}

func explore(t testing.TB, sources ...string) *driver {
	t.Helper()
	return drive(t, Options{Sources: sources})
}

func (d *driver) dispatch(command tea.Cmd) {
	if d.holding && command != nil {
		d.held = append(d.held, command)
	} else {
		d.execute(command)
	}
}

func (d *driver) execute(command tea.Cmd) {
	switch {
	case command == nil:
	case d.inbox == nil:
		d.deliver(command())
	default:
		go func() {
			select {
			case d.inbox <- command():
			case <-d.ctx.Done():
			}
		}()
	}
}

func (d *driver) deliver(message tea.Msg) {
	switch message := message.(type) {
	case tea.BatchMsg:
		for _, part := range message {
			d.execute(part)
		}
	case tea.QuitMsg:
		d.quit = true
	case nil:
	default:
		d.send(message)
	}
}

// awaits takes messages from the inbox until the screen shows a text.
func (d *driver) awaits(want string) *driver {
	for !strings.Contains(d.View(), want) {
		d.deliver(<-d.inbox)
	}
	return d
}

// release finishes the oldest piece of held work.
func (d *driver) release() *driver {
	command := d.held[0]
	d.held = d.held[1:]
	d.execute(command)
	return d
}

// waits lets the spinner's delay pass.
func (d *driver) waits() *driver { return d.send(spinnerTick{period: d.work.spinner.period}) }

// releaseAll stops holding work back, and finishes what was held.
func (d *driver) releaseAll() *driver {
	d.holding = false
	for len(d.held) > 0 {
		d.release()
	}
	return d
}

// touring reports whether a slide of the tour is in sight.
func (d *driver) touring() bool {
	_, bound := action.Lookup(d.top().Actions(), "space")
	return bound && d.prompt == nil
}

func (d *driver) send(message tea.Msg) *driver {
	began := time.Now()
	_, command := d.Update(message)
	d.View() // Bubble Tea draws after every message
	if d.observe != nil {
		d.observe(time.Since(began))
	}
	d.dispatch(command)
	return d
}

func (d *driver) resize(width, height int) *driver {
	return d.send(tea.WindowSizeMsg{Width: width, Height: height})
}

var namedKeys = func() map[string]tea.KeyType {
	keys := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		keys[key.String()] = key
	}
	return keys
}()

func keyNamed(name string) tea.KeyMsg {
	if key, named := namedKeys[name]; named {
		return tea.KeyMsg{Type: key}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keys presses keys that are separated by spaces. A word that names no key is typed.
func (d *driver) keys(keys string) *driver {
	for _, name := range strings.Fields(keys) {
		d.send(keyNamed(name))
	}
	return d
}

func (d *driver) sees(wanted ...string) *driver {
	d.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(d.View(), want) {
			d.t.Fatalf("the screen lacks %q:\n%s", want, d.View())
		}
	}
	return d
}

func (d *driver) lacks(unwanted string) *driver {
	d.t.Helper()
	if strings.Contains(d.View(), unwanted) {
		d.t.Fatalf("the screen has %q:\n%s", unwanted, d.View())
	}
	return d
}

// at checks the cursor's row: that of a prompt if one is open, and otherwise that of the table.
func (d *driver) at(wanted ...string) *driver {
	d.t.Helper()
	rows := cursorRow.FindAllString(d.View(), -1)
	for _, want := range wanted {
		if rows == nil || !strings.Contains(rows[len(rows)-1], want) {
			d.t.Fatalf("the cursor's row lacks %q:\n%s", want, d.View())
		}
	}
	return d
}

var cursorRow = regexp.MustCompile(`(?m)^[│├]>.*`)

// says checks the words of the screen, wherever its lines break.
func (d *driver) says(wanted ...string) *driver {
	d.t.Helper()
	words := strings.Join(strings.Fields(strings.ReplaceAll(d.View(), "│", " ")), " ")
	for _, want := range wanted {
		if !strings.Contains(words, want) {
			d.t.Fatalf("the screen does not say %q:\n%s", want, d.View())
		}
	}
	return d
}

func (d *driver) pastes(content string) *driver {
	return d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(content), Paste: true})
}

// answers replaces a prompt's text, and takes the answer or the first choice that matches.
func (d *driver) answers(typed string) *driver { return d.keys("ctrl+u").pastes(typed).keys("enter") }

// menu does the first thing in the menu that has some words.
func (d *driver) menu(words string) *driver {
	d.t.Helper()
	return d.keys(":").pastes(words).at(words).keys("enter")
}

func (d *driver) finds(query string) *driver { return d.keys("/").answers(query) }

// clicks presses and releases the left button on the first place where the screen shows a text.
func (d *driver) clicks(label string) *driver {
	d.t.Helper()
	for y, line := range strings.Split(d.View(), "\n") {
		if before, _, found := strings.Cut(line, label); found {
			return d.clicksAt(ansi.StringWidth(before), y)
		}
	}
	d.t.Fatalf("there is no %q to click:\n%s", label, d.View())
	return d
}

func (d *driver) clicksAt(x, y int) *driver {
	d.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
	return d.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft, Action: tea.MouseActionRelease})
}

// clipboard returns what some keys put on the clipboard.
func (d *driver) clipboard(keys string) string {
	var terminal strings.Builder
	d.terminal.output = &terminal
	d.keys(keys)
	encoded := strings.TrimSuffix(strings.TrimPrefix(terminal.String(), "\x1b]52;c;"), "\a")
	copied, _ := base64.StdEncoding.DecodeString(encoded)
	return string(copied)
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func cardFile(t testing.TB, content string) string {
	t.Helper()
	return write(t, filepath.Join(t.TempDir(), "card.json"), content)
}
