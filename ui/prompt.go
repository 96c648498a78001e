package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A prompt is a question in the footer: for a line of text, or for a yes.
type prompt struct {
	owner   place // the one that asks
	ask     screen.Ask
	editor  *lineEditor
	confirm *screen.Confirm // set in place of ask and editor, if the answer is yes or no
	subject string          // what a [screen.Consent] is about
}

func newPrompt(owner place, ask screen.Ask) *prompt {
	editor := newLineEditor(ask.Initial)
	editor.hidden = ask.Hidden
	return &prompt{owner: owner, ask: ask, editor: editor}
}

func newConsent(owner place, consent screen.Consent) *prompt {
	confirm := &screen.Confirm{Question: consent.Question, Then: consent.Then}
	return &prompt{owner: owner, confirm: confirm, subject: consent.Subject}
}

// press gives a key to the prompt, and reports whether that has closed it.
func (p *prompt) press(key tea.KeyMsg) (done bool, request screen.Request) {
	if p.confirm != nil {
		return true, p.decide(key)
	}
	return p.edit(key)
}

// decide takes every key but y for a no. Esc is not even that: it gives up whatever asked the question.
func (p *prompt) decide(key tea.KeyMsg) screen.Request {
	switch {
	case strings.EqualFold(key.String(), "y"):
		return p.confirm.Then()
	case p.confirm.Otherwise != nil && key.Type != tea.KeyEsc:
		return p.confirm.Otherwise()
	}
	return say("left as it was")
}

func (p *prompt) edit(key tea.KeyMsg) (done bool, request screen.Request) {
	switch {
	case key.Type == tea.KeyEsc && p.ask.Changed != nil:
		return true, p.ask.Changed(p.ask.Initial)
	case key.Type == tea.KeyEsc, key.Type == tea.KeyEnter && p.editor.typed() == "":
		return true, nil
	case key.Type == tea.KeyEnter:
		return true, p.ask.Then(p.editor.typed())
	}
	before := p.editor.typed()
	p.editor.press(key)
	typed := p.editor.typed()
	if typed != before && p.ask.Changed != nil {
		return false, p.ask.Changed(typed)
	}
	return false, nil
}

func (p *prompt) draw(width int) text.Line {
	if p.subject != "" {
		return p.drawConsent(width)
	}
	if p.confirm != nil {
		return text.Join(text.Warn(" "+p.confirm.Question).Clip(width-len(" y/N  ")), text.Accent(" y/N"))
	}
	label := text.Accent(" " + p.ask.Label + ": ").Clip(width * 2 / 3)
	return text.Join(label, p.editor.draw(width-label.Width()))
}

// drawConsent cuts the question and then the subject's start, since the end of a host's name says whose it is.
func (p *prompt) drawConsent(width int) text.Line {
	answers := text.Join(text.Warn("?"), text.Accent(" y/N"))
	room := width - answers.Width() - 1
	subject := text.Join(text.Space(1), text.Strong(p.subject).ClipStart(room-1))
	question := text.Warn(" " + p.confirm.Question).Clip(max(0, room-subject.Width()))
	return text.Join(question, subject, answers)
}
