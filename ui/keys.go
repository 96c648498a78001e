package ui

import (
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/explain"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// actions lists every key that works now. Of two with one key, the first wins.
func (a *app) actions() []screen.Action {
	switch {
	case len(a.overlays) > 0:
		return slices.Concat([]screen.Action{screen.Bind("esc z x ?", "back", "back", screen.Local(a.back))}, a.top().Actions(), a.readingActions(), a.lastActions())
	case a.desk == nil:
		return slices.Concat(a.start.Actions(), a.lastActions())
	case a.touring:
		return slices.Concat(a.tour.Actions(), a.top().Actions(), a.cardActions(), a.readingActions(), a.lastActions())
	}
	return slices.Concat(a.top().Actions(), a.cardActions(), a.readingActions(), a.lastActions())
}

func (a *app) cardActions() []screen.Action {
	d := a.desk
	var actions []screen.Action
	for tab := range screen.TabCount {
		actions = append(actions, screen.Bind(strconv.Itoa(int(tab)+1), "", "", func() screen.Request { return d.switchTo(tab) }))
	}
	return append(actions,
		screen.Bind("tab", "next screen; 1 to 7 go straight to one", "", func() screen.Request { return d.cycle(1) }),
		screen.Bind("shift+tab", "previous screen", "", func() screen.Request { return d.cycle(-1) }),
		screen.Bind("x", "explain what is under the cursor", "explain", a.explain),
		screen.Bind("z", "zoom the detail pane", "", a.zoom),
		screen.Bind("d", "pick the two definitions", "", func() screen.Request { return a.pickDefinition(d.study.Pair, 0) }),
		screen.Bind("o", "open another file or URL", "", func() screen.Request { return screen.AskPath("open", "", a.open) }),
		screen.Bind("C", "compare with another file or URL", "", a.askForComparison),
		screen.Bind("V", "open the card that the server gives the other generation", "", a.otherVariant),
		screen.Bind("r", "reload", "", a.reload),
		screen.Bind("v", "edit the file in $EDITOR, at this line", "", a.edit),
		screen.Bind("L", "take the tour, or return to it", "", screen.Send(screen.Learn{})),
		screen.Bind("m", "mouse off, to select text, or on", "", a.toggleMouse),
	)
}

func (a *app) readingActions() []screen.Action {
	return []screen.Action{
		screen.Bind("/", "find, inside folds too", "find", screen.Send(screen.Ask{Label: "find", Then: func(query string) screen.Request {
			a.query = screen.Query(strings.ToLower(query))
			return a.find(1)
		}})),
		screen.Bind("n", "next match", "", func() screen.Request { return a.find(1) }),
		screen.Bind("N", "previous match", "", func() screen.Request { return a.find(-1) }),
		screen.Bind("y", "copy: yy the value, yp the path", "", func() screen.Request {
			a.copying = true
			return screen.Say(text.Join(text.Plain("copy  "), text.Accent("y"), text.Plain(" the value  "), text.Accent("p"), text.Plain(" the path")))
		}),
	}
}

func (a *app) lastActions() []screen.Action {
	return []screen.Action{
		screen.Bind("esc", "back; it never quits", "", screen.Local(a.back)),
		screen.Bind("?", "help", "", a.help),
		screen.Bind("q", "quit", "", screen.Local(func() { a.run(tea.Quit) })),
	}
}

func (a *app) back() {
	switch {
	case len(a.overlays) > 0:
		a.overlays = a.overlays[:len(a.overlays)-1]
	case a.desk == nil:
		a.start.failure = nil
		a.start.input.Reset()
	case a.desk.staged():
		a.desk.convert.Rewind()
	default:
		a.desk.switchTo(screen.Fields)
	}
}

func (a *app) find(direction int) screen.Request {
	switch {
	case a.query == "":
		return screen.Say(text.Plain("/ says what to find"))
	case a.top().Find(a.query, direction):
		return screen.Say(text.Join(text.Plain("found \""+string(a.query)+"\"  "), text.Accent("n"), text.Muted(" next  "), text.Accent("N"), text.Muted(" previous")))
	}
	return screen.Say(text.Warn("no match for \"" + string(a.query) + "\""))
}

func (a *app) zoom() screen.Request {
	if detail := a.top().Focus().Detail; detail != nil {
		return screen.Read{Title: "Detail", Lines: detail(true)}
	}
	return nil
}

func (a *app) explain() screen.Request {
	pair := a.desk.study.Pair
	lines, err := explain.Topic(a.top().Focus().Topic, pair)
	if err != nil { // nothing in particular is under the cursor
		lines = explain.Overview(pair)
	}
	return screen.Read{Title: "Explain", Lines: lines}
}

// pickDefinition asks for the left side, then the right.
func (a *app) pickDefinition(pair schema.Pair, side int) screen.Request {
	if side == len(pair) {
		a.options.Pair = pair
		a.desk.replace(study.New(a.desk.study.Result, pair))
		return nil
	}
	all := schema.All()
	for _, own := range a.options.Load.Definitions {
		if !slices.Contains(all, own) {
			all = append(all, own)
		}
	}
	choose := screen.Choose{Title: [...]string{"The definition on the left", "The definition on the right"}[side], Initial: slices.Index(all, pair[side])}
	for _, definition := range all {
		choose.Entries = append(choose.Entries, screen.Entry{
			Line: text.Join(text.Strong(definition.Name+" ").Pad(12), text.Plain(definition.About)),
			Enter: func() screen.Request {
				pair[side] = definition
				return a.pickDefinition(pair, side+1)
			},
		})
	}
	return choose
}

func (a *app) askForComparison() screen.Request {
	open := a.desk.study.Result
	return screen.AskPath("compare with the older card", "", func(source string) screen.Request {
		return a.loadSource(source, a.laterOptions(), func(older *load.Result) screen.Request { return screen.Compare{Old: older, New: open} })
	})
}

func (a *app) otherVariant() screen.Request {
	trail := a.desk.trail()
	if trail == nil || trail.Other == nil || trail.Other.Card == nil {
		return screen.Say(text.Plain("no other card is known; for a server, p on Deployment asks both ways"))
	}
	surveyed := *a.desk.study.Result
	surveyed.Trail = trail
	return screen.Inspect{Card: surveyed.With(trail.Other)}
}
