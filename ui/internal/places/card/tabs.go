package card

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/comparison"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/conversion"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/signing"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/source"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/wire"
)

// A tab is one of an open card's screens.
type tab struct {
	key    *action.Key // nil for a screen that only the menu opens
	title  screens.Tab
	screen screens.Screen
	doing  string // stands beside the spinner while the screen is made
	// follows says that the cursor goes to the field that the user comes from.
	follows bool
	// has reports whether a card has this screen, and missing says why one has not. Without has, every card has it.
	has     func(*screens.Subject) bool
	missing string
}

// tabs lists the screens in the order of the header. A new screen needs one entry here.
var tabs = []*tab{
	{key: action.Bind("1"), title: screens.Fields, screen: fields.Screen, doing: "reading the fields"},
	{key: action.Bind("2"), title: screens.Bytes, screen: wire.Screen, doing: "reading the bytes", follows: true},
	{key: action.Bind("3"), title: screens.Convert, screen: conversion.Screen, doing: "converting"},
	{key: action.Bind("4"), title: screens.Findings, screen: findings.Screen, doing: "trying the fixes"},
	{key: action.Bind("5"), title: screens.Clients, screen: clients.Screen, doing: "listing the clients"},
	{
		key:     action.Bind("6"),
		title:   screens.Signatures,
		screen:  signing.Screen,
		doing:   "listing the signatures",
		has:     func(subject *screens.Subject) bool { return subject.Signatures.Signed() },
		missing: "This card has no signatures.",
	},
	{
		key:     action.Bind("7"),
		title:   screens.Compare,
		screen:  comparison.Screen,
		doing:   "comparing",
		has:     func(subject *screens.Subject) bool { return subject.Older != nil },
		missing: "There is no second card. Press : to compare with one.",
	},
	{title: screens.Source, screen: source.Screen, doing: "reading the source", follows: true},
}

func tabTitled(title screens.Tab) *tab {
	return tabs[slices.IndexFunc(tabs, func(t *tab) bool { return t.title == title })]
}

// whyMissing says why a card does not have this screen, or returns "" if it does.
func (t *tab) whyMissing(subject *screens.Subject) string {
	if !subject.Card.IsCard() && !t.follows && t.title != screens.Fields {
		return "Only a whole card has that screen."
	}
	if t.has == nil || t.has(subject) {
		return ""
	}
	return t.missing
}

// present lists the screens that the tab bar has.
func (c *Card) present() []*tab {
	isAbsent := func(t *tab) bool { return t != c.tab && (t.key == nil || t.whyMissing(c.subject) != "") }
	return slices.DeleteFunc(slices.Clone(tabs), isAbsent)
}

// tabActions lists the keys that go to another screen.
func (c *Card) tabActions() []action.Action {
	cycle := func(direction int) action.Request {
		present := c.present()
		next := (slices.Index(present, c.tab) + direction + len(present)) % len(present)
		return screens.Goto{Tab: present[next].title}
	}
	actions := []action.Action{action.NextTab.Does("", cycle(1)), action.PreviousTab.Does("", cycle(-1))}
	for _, t := range tabs {
		if t.key != nil {
			actions = append(actions, t.key.Does("", screens.Goto{Tab: t.title}))
		}
	}
	return actions
}

// TabBar draws the titles of the screens. When room is short, they lose their gaps, and then their last titles.
func (c *Card) TabBar(width int) (line text.Line) {
	present := c.present()
	for gap, titled := 2, len(present); titled >= 0; {
		var labels []text.Line
		for i, t := range present {
			labels = append(labels, t.label(t == c.tab, i < titled))
		}
		line = text.Join(text.Space(1), text.JoinWith(text.Space(gap), labels...))
		switch {
		case line.Width() <= width:
			return line
		case gap > 1:
			gap--
		default:
			titled--
		}
	}
	return line
}

// label draws a tab. The one in sight has its title inside the brackets, so that it stands out without colour too.
func (t *tab) label(inSight, titled bool) text.Line {
	switch {
	case t.key == nil:
		return text.Strong("[" + string(t.title) + "]").Selected()
	case inSight:
		return text.Strong("[" + t.key.Name() + " " + string(t.title) + "]").Selected()
	case titled:
		return text.Join(text.Accent("["+t.key.Name()+"]"), text.Plain(" "+string(t.title))).Presses(t.key.Name())
	}
	return text.Accent("[" + t.key.Name() + "]").Presses(t.key.Name())
}
