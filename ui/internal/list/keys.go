package list

import (
	"context"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

// Actions lists the keys that work on the cursor's row, and on the whole list.
func (s *Screen) Actions() []screen.Action {
	fixHint := ""
	if s.table.totals.fixable > 0 {
		fixHint = "fix all shown"
	}
	own := []screen.Action{
		screen.Bind("enter", "open the card, or fold or unfold a group", s.enterHint(), s.enter),
		screen.Bind("/", "filter the cards as you type", "filter", s.askForFilter),
		screen.Bind("b", "group by rule or by client", "group", s.askForGrouping),
		screen.Bind(",", "sort the cards", "sort", s.askForOrder),
		screen.Bind("A", "preview all the safe fixes, to apply them", fixHint, s.fixAll),
	}
	studying := screen.Studying.Group(
		screen.Bind("x", "explain this row", "explain", s.explain),
		screen.Bind("z", "zoom the detail pane", "", s.zoom),
	)
	reload := screen.Opening.Group(screen.Bind("r", "reload", "reload", s.reload))
	return slices.Concat(own, studying, reload, s.foldActions(), s.cursor.Actions())
}

func (s *Screen) enterHint() string {
	r := s.current()
	switch {
	case r.card != nil || r.group == nil:
		return "open"
	case s.settings.unfolded[r.group.name]:
		return "fold"
	}
	return "unfold"
}

// foldActions lists the keys that work only while the cards are grouped.
func (s *Screen) foldActions() []screen.Action {
	if s.table.groups == nil {
		return nil
	}
	return []screen.Action{
		screen.Bind("l right", "unfold the group", "", func() screen.Request { return s.fold(false) }),
		screen.Bind("h left", "fold the group", "", func() screen.Request { return s.fold(true) }),
		screen.Bind("e", "unfold all", "", func() screen.Request { return s.foldAll(false) }),
		screen.Bind("c", "fold all", "", func() screen.Request { return s.foldAll(true) }),
	}
}

// enter opens the cursor's card, or folds or unfolds its group.
func (s *Screen) enter() screen.Request {
	r := s.current()
	switch {
	case r.card == nil && r.group == nil: // the list is empty
		return nil
	case r.card == nil:
		return s.fold(s.settings.unfolded[r.group.name])
	case r.card.failure != nil:
		return screen.Read{Title: "This card cannot be opened", Lines: r.card.failure}
	}
	s.chosen = true
	s.opened = r.card.source
	tab := s.settings.grouping.tab
	job := func(ctx context.Context) screen.Finish {
		loaded, err := s.scanner.open(ctx, r.card)
		if err != nil {
			return screen.Send(screen.Fail("Could not load it; r reloads the list", err))
		}
		return screen.Send(screen.Inspect{Card: loaded, Over: true, Tab: tab})
	}
	return screen.Work{Doing: "loading " + r.card.Name, Job: job}
}

func (s *Screen) zoom() screen.Request {
	if len(s.table.rows) == 0 {
		return nil
	}
	return screen.Read{Title: "Detail", Lines: s.table.detail(s.current(), unbounded)}
}

// explain opens the page about the rule or the client of the cursor's group, or else about the card's worst finding.
func (s *Screen) explain() screen.Request {
	var topic string
	r := s.current()
	switch {
	case r.group != nil && (r.group.kind == ofRule || r.group.kind == ofClient):
		topic = r.group.name
	case r.card != nil && len(r.card.Rules) > 0:
		topic = r.card.Rules[0].Rule
	default:
		return screen.Say(text.Plain("this row has no finding to explain"))
	}
	job := func(context.Context) screen.Finish {
		lines, err := explain.Topic(topic, schema.DefaultPair())
		if err != nil {
			return screen.Send(screen.Fail("Explain", err))
		}
		return screen.Send(screen.Read{Title: "Explain", Lines: lines})
	}
	return screen.Work{Doing: "writing the page", Job: job}
}

func (s *Screen) askForFilter() screen.Request {
	return screen.Ask{Label: "filter", Initial: s.settings.filter, Changed: s.filterBy, Then: s.filterBy}
}

// filterBy keeps the cursor on the user's row if that passes the filter, and otherwise moves it to the top.
func (s *Screen) filterBy(typed string) screen.Request {
	next := *s.settings
	next.filter = typed
	before := s.current().key()
	return s.rearrange(&next, nil, func() {
		if s.current().key() != before {
			s.toTop()
		}
	})
}

// toTop moves the cursor to the first row, where it stays while further rows arrive.
func (s *Screen) toTop() {
	s.chosen = false
	s.cursor.To(0)
}

func menuEntry(name, about string, choose func() screen.Request) screen.Entry {
	return screen.Entry{Line: text.Strong(name).Pad(len("worst first  ")), Prose: text.Plain(about), Enter: choose}
}

func (s *Screen) askForOrder() screen.Request {
	menu := screen.Choose{Title: "Sort the cards", Initial: slices.Index(orders, s.settings.order)}
	for _, option := range orders {
		menu.Entries = append(menu.Entries, menuEntry(option.name, option.about, func() screen.Request {
			next := *s.settings
			next.order = option
			return s.rearrange(&next, nil, s.toTop)
		}))
	}
	return menu
}

func (s *Screen) askForGrouping() screen.Request {
	menu := screen.Choose{Title: "Group the cards by", Initial: slices.Index(groupings, s.settings.grouping)}
	for _, option := range groupings {
		choose := func() screen.Request { return s.groupBy(option) }
		menu.Entries = append(menu.Entries, menuEntry(option.name, option.about, choose))
	}
	return menu
}

func (s *Screen) groupBy(chosen *grouping) screen.Request {
	next := *s.settings
	next.grouping = chosen
	next.unfolded = nil
	return s.rearrange(&next, nil, s.toTop)
}

// fold folds or unfolds the group that the cursor is in.
func (s *Screen) fold(folded bool) screen.Request {
	current := s.current().group
	if current == nil {
		return nil
	}
	unfolded := map[string]bool{}
	maps.Copy(unfolded, s.settings.unfolded)
	unfolded[current.name] = !folded
	return s.unfoldOnly(unfolded)
}

func (s *Screen) foldAll(folded bool) screen.Request {
	unfolded := map[string]bool{}
	for _, g := range s.table.groups {
		unfolded[g.name] = !folded
	}
	return s.unfoldOnly(unfolded)
}

// unfoldOnly changes the folds. If they hide the cursor's row, the cursor goes to that row's heading.
func (s *Screen) unfoldOnly(unfolded map[string]bool) screen.Request {
	next := *s.settings
	next.unfolded = unfolded
	heading := rowKey{group: s.current().key().group}
	s.chosen = true
	return s.rearrange(&next, nil, func() {
		if !unfolded[heading.group] {
			s.cursor.To(s.table.index[heading])
		}
	})
}
