package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// An entry is a line being typed.
type entry struct {
	textinput.Model
	hidden bool
}

func newEntry(initial string) *entry {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // it would run an outside program; the terminal's own paste works
	input.Cursor.SetMode(cursor.CursorStatic)
	input.SetValue(initial)
	input.Focus()
	return &entry{Model: input}
}

func (e *entry) press(key tea.KeyMsg) {
	if e.hidden && key.Paste { // the line break after a copied secret would become a space
		key.Runes = []rune(strings.TrimRight(string(key.Runes), "\r\n"))
	}
	e.Model, _ = e.Update(key)
}

// typed returns the text without the spaces or quotes that pasting a path brings along. A secret keeps them.
func (e *entry) typed() string {
	if e.hidden {
		return e.Value()
	}
	return strings.Trim(e.Value(), ` '"`)
}

// draw keeps the cursor in sight.
func (e *entry) draw(width int) text.Line {
	runes := []rune(e.Value())
	if e.hidden {
		runes = slices.Repeat([]rune{'•'}, len(runes))
	}
	at := min(e.Position(), len(runes))
	before := runes[max(0, at-max(0, width)):at]
	for len(before) > 0 && text.Plain(string(before)).Width() >= width {
		before = before[1:]
	}
	return text.Join(text.Plain(string(before)), text.In(theme.Accent, "▏"), text.Plain(string(runes[at:]))).Clip(width)
}

// A prompt is a question in the footer: for a line of text, or for a yes.
type prompt struct {
	owner   place // the one that asks
	ask     screen.Ask
	entry   *entry
	confirm *screen.Confirm
	subject string // of a [screen.Consent]
}

func newPrompt(owner place, ask screen.Ask) *prompt {
	entry := newEntry(ask.Initial)
	entry.hidden = ask.Hidden
	return &prompt{owner: owner, ask: ask, entry: entry}
}

func (p *prompt) press(key tea.KeyMsg) (done bool, request screen.Request) {
	switch {
	case p.confirm != nil && slices.Contains([]string{"y", "Y"}, key.String()):
		return true, p.confirm.Then()
	case p.confirm != nil && p.confirm.Otherwise != nil && key.Type != tea.KeyEsc:
		return true, p.confirm.Otherwise()
	case p.confirm != nil:
		return true, screen.Say(text.Plain("left as it was"))
	case key.Type == tea.KeyEsc && p.ask.Changed != nil:
		return true, p.ask.Changed(p.ask.Initial)
	case key.Type == tea.KeyEsc, key.Type == tea.KeyEnter && p.entry.typed() == "":
		return true, nil
	case key.Type == tea.KeyEnter:
		return true, p.ask.Then(p.entry.typed())
	}
	before := p.entry.typed()
	p.entry.press(key)
	if typed := p.entry.typed(); typed != before && p.ask.Changed != nil {
		return false, p.ask.Changed(typed)
	}
	return false, nil
}

func (p *prompt) draw(width int) text.Line {
	if p.subject != "" {
		return p.drawConsent(width)
	}
	if p.confirm != nil {
		return text.Join(text.Warn(" "+p.confirm.Question).Clip(width-6), text.Accent(" y/N"))
	}
	label := text.Accent(" " + p.ask.Label + ": ").Clip(width * 2 / 3)
	return text.Join(label, p.entry.draw(width-label.Width()))
}

// drawConsent cuts the question and then the subject's start, since the end of a host's name says whose it is.
func (p *prompt) drawConsent(width int) text.Line {
	answers := text.Join(text.Warn("?"), text.Accent(" y/N"))
	room := width - answers.Width() - 1
	subject := text.Strong(" " + p.subject)
	runes := []rune(p.subject)
	for rest := runes[max(0, len(runes)-max(0, room)):]; subject.Width() > room && len(rest) > 0; rest = rest[1:] {
		subject = text.Strong(" …" + string(rest))
	}
	question := text.Warn(" " + p.confirm.Question).Clip(max(0, room-subject.Width()))
	return text.Join(question, subject, answers)
}
