// Package list is the place that lists many cards, to be filtered, grouped, fixed and converted as a whole.
//
// Start with list.go. An inventory (inventory.go) loads the sources, and keeps only a summary of each card.
// A job arranges those into rows (rows.go), so no key does work that grows with the number of cards.
// edit.go previews, writes and undoes an edit of all the cards that are shown, and questions.go asks what they share.
package list

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// A List is many cards. A card that is opened from it lies over it.
type List struct {
	session   *places.Session
	inventory *inventory
	settings  settings
	listing   listing
	view      *table.View
	undo      [][]edit // each takes one write back, the latest last
	loading   bool
	stopped   bool // the user stopped the latest scan before its end
}

// New returns an empty list of some sources. The credentials in the options go to the trusted host alone.
// If the only source has been loaded already, its entries are not loaded again.
func New(session *places.Session, sources []string, options load.Options, trusted string, loaded []load.Entry) *List {
	l := &List{session: session, settings: settings{grouping: groupings[0]}, loading: true}
	l.inventory = &inventory{
		given:    sources,
		excluded: session.Exclude,
		options:  options,
		trusted:  trusted,
		held:     loaded,
		records:  map[string]record{},
	}
	l.listing = l.arrange(l.settings)
	l.view = table.View{}.Showing(context.Background(), l.listing.table, "")
	return l
}

// Name names what the user opened.
func (l *List) Name() string {
	if given := l.inventory.given; len(given) > 1 {
		return phrase.Count(len(given), "source")
	}
	return load.Name(l.inventory.given[0])
}

// Header names the sources, and sums the cards up in a sentence.
func (l *List) Header(width int) []text.Line {
	counts := " · " + phrase.Count(l.listing.total, "card")
	if filter := l.settings.filter; filter != "" {
		counts = fmt.Sprintf(
			" · %d of %s match %q", len(l.listing.shown), phrase.Count(l.listing.total, "card"), filter,
		)
	}
	if l.listing.skipped > 0 {
		counts += " · " + phrase.Count(l.listing.skipped, "other file")
	}
	if l.session.Watch && !l.loading && !l.stopped {
		counts += " · watching"
	}
	room := width - places.Badge.Width() - len(counts)
	title := text.Join(places.Badge, view.SourceName(l.Name(), max(room, width/4)), text.Muted(counts))
	sentence := l.listing.sentence
	switch {
	case l.stopped:
		sentence = text.Warn("! Loading was stopped, so cards may be missing: press r to load them.")
	case l.loading && l.listing.total == 0:
		sentence = text.Muted("Looking for cards…")
	}
	return append([]text.Line{title}, text.Indent(1, sentence.Wrap(width-1)...)...)
}

// View returns the rows.
func (l *List) View() *table.View { return l.view }

// Serve knows no request of its own.
func (*List) Serve(action.Request) action.Request { return nil }

// Unsaved is false, since the list writes its edits at once.
func (*List) Unsaved() bool { return false }

// Actions lists what can be done with the cursor's card, and with all that are shown.
func (l *List) Actions() []action.Action {
	filter := action.Prompt{Question: filterQuestion, Text: l.settings.filter, Typed: l.filterBy, Changed: l.filterBy}
	fixAll := action.FixAll.Does("Preview the safe fixes of the cards that are shown", action.Call(l.fixAll))
	if l.listing.summary.Fixable > 0 {
		fixAll.Hint = "fix all"
	}
	answer := action.Fix.Does("Answer a question that the cards share", action.Call(l.chooseQuestion))
	if l.listing.questions != nil {
		answer.Hint = "answer"
	}
	undo := action.Undo.Does("", action.Tell("There is no write to undo."))
	if last := len(l.undo) - 1; last >= 0 {
		undo = action.Undo.Does("Undo the last write", l.write(l.undo[last], true)).Hinted("undo")
	}
	convertAll := convertKey.Does("Preview converting the cards that are shown", action.Call(l.convertAll))
	actions := slices.Concat(
		[]action.Action{undo, action.Find.Does("Filter the cards", filter).Hinted("filter")},
		[]action.Action{fixAll, convertAll.Hinted("convert"), answer},
		l.view.Actions(),
		[]action.Action{
			places.Explain(l.view.Focus(), l.session.Pair),
			action.Reload.Does("Reload", action.Call(func() action.Request { return l.scan(time.Now()) })),
		},
	)
	for _, option := range groupings {
		if option != l.settings.grouping {
			actions = append(actions, action.Named(option.name, l.groupBy(option)))
		}
	}
	return actions
}

// convertKey is the key that opens Convert on a single card.
var convertKey = &action.Key{Binding: action.Bind("3").Binding, Prompts: true}

const filterQuestion = "Show the cards with all these words; also rule:… client:… layout:… -word"

func (l *List) filterBy(typed string) action.Request {
	return l.show(settings{filter: typed, grouping: l.settings.grouping})
}

func (l *List) groupBy(chosen *grouping) action.Request {
	return l.show(settings{filter: l.settings.filter, grouping: chosen})
}

// Back clears the filter, or else ends the grouping.
func (l *List) Back() action.Request {
	switch {
	case l.settings.filter != "":
		return l.filterBy("")
	case l.settings.grouping != groupings[0]:
		return l.groupBy(groupings[0])
	}
	return nil
}

// show returns the work of arranging the inventory under some settings. Other settings start again at the top.
func (l *List) show(chosen settings) action.Request {
	return action.Call(func() action.Request {
		var last table.View
		if chosen == l.settings || chosen.grouping == l.settings.grouping && chosen.filter == "" {
			last = *l.view
		}
		return action.Work{Job: func(ctx context.Context) action.Request {
			listing := l.arrange(chosen)
			view := last.Showing(ctx, listing.table, "")
			return action.Change(func() {
				l.settings = chosen
				l.listing = listing
				l.view = view
			})
		}}
	})
}

func (l *List) refresh() action.Request { return l.show(l.settings) }

// Resume loads what is missing or has changed, such as a card that was saved. Keys go on working meanwhile.
func (l *List) Resume() action.Request { return l.scan(time.Time{}) }

// scan returns the work of bringing the rows up to date. It shows them as they come, ever less often.
func (l *List) scan(askedBefore time.Time) action.Request {
	const firstPause, longestPause = 10 * time.Millisecond, time.Second
	l.loading = true
	l.stopped = false
	ended := func(stopped bool) func() {
		return func() {
			l.loading = false
			l.stopped = stopped
		}
	}
	run := func(ctx context.Context, send func(action.Request)) {
		finished := make(chan bool, 1)
		go func() { finished <- l.inventory.scan(ctx, askedBefore) }()
		for pause := firstPause; ctx.Err() == nil; pause = min(2*pause, longestPause) {
			select {
			case <-finished:
				send(action.All{action.Call(l.refresh), action.Change(ended(false)), action.Call(l.watch)})
				return
			case <-time.After(pause):
				send(action.Call(l.refresh))
			}
		}
	}
	progress := func() string { return fmt.Sprintf("%d of %d", l.inventory.done.Load(), l.inventory.total.Load()) }
	return action.Stream{Doing: "loading", Progress: progress, Run: run, Cancelled: ended(true)}
}

// watch follows the sources, if that was asked for. It rests longer between the looks at a large folder.
func (l *List) watch() action.Request {
	const (
		shortestRest   = 300 * time.Millisecond
		serverInterval = 10 * time.Second // A list may name hundreds of servers.
		restPerWork    = 10
	)
	if !l.session.Watch {
		return nil
	}
	return action.Stream{Run: func(ctx context.Context, send func(action.Request)) {
		for rest := shortestRest; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(rest):
			}
			began := time.Now()
			changed := l.inventory.scan(ctx, began.Add(-serverInterval))
			rest = min(max(shortestRest, restPerWork*time.Since(began)), serverInterval/2)
			if changed {
				send(action.Call(l.refresh))
			}
		}
	}}
}

// open returns the work of opening a card as it is now, on one of its screens.
func (l *List) open(c *card, tab screens.Tab) action.Request {
	switch {
	case c.failed:
		return action.Read{Title: "This card cannot be opened", Lines: c.detail}
	case c.kept != nil:
		return screens.Inspect{Card: c.kept, Over: true, Tab: tab}
	}
	return action.Slow("loading "+c.Name, func(ctx context.Context) action.Request {
		entry := l.inventory.reread(ctx, c.address)[0]
		if entry.Err != nil {
			return action.Fail("It could not be loaded", entry.Err)
		}
		return screens.Inspect{Card: entry.Result, Over: true, Tab: tab}
	})
}
