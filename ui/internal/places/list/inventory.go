package list

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/sides"
)

// A card is what the list keeps of one card, or of a source that gave none. It never changes.
type card struct {
	fleet.Row
	source  fleet.Source // the file or reply that the card is in
	address string       // loads this card alone
	agent   string       // the name that the card gives its agent
	problem text.Line    // its worst fault, in a few words
	detail  []text.Line
	asks    map[fleet.Question][]string // its questions, with the suggestions for each
	failed  bool                        // there is no card to open, and the detail says why
	kept    *load.Result                // the card itself, if it did not come from a file that can be read again
	words   string                      // everything that a filter looks in, in lower case
}

// newCard checks a loaded card. It is slow.
func newCard(source fleet.Source, entry load.Entry) *card {
	const longestName, longestMessage, mostFindings = 80, 300, 8
	c := &card{source: source, address: entry.Source, Row: fleet.Row{Name: entry.Name}, failed: entry.Err != nil}
	judged, err := fleet.Judge(entry)
	if err == nil {
		c.Row = fleet.NewRow(entry.Name, judged.Layout, judged.Report)
		c.Fixes = judged.CountFixes()
	}
	if c.failed {
		c.detail = text.Error(entry.Err)
		c.problem = text.Bad(view.Sentence(model.MessageOf(entry.Err)))
	} else {
		// The texts are cloned, so that the whole file can be freed.
		c.agent = strings.Clone(phrase.Shorten(judged.Card.Card.Doc.Get("name").Str(), longestName))
		c.agent = cmp.Or(judged.Card.Card.Root.Name, c.agent)
		c.detail = []text.Line{
			text.Muted(entry.Name + " · " + view.WrittenFor(c.Layout)),
			sides.Sentence(judged.Card, judged.Report, nil).Line(),
		}
		c.problem = c.problemIn(judged.Report)
		c.asks = questionsIn(judged.Report)
		pressing, _ := view.WithoutIdle(judged.Report.Findings)
		groups := view.Groups(pressing)
		for _, group := range groups[:min(len(groups), mostFindings)] {
			fault := phrase.Shorten(view.Fault(group[0]), longestMessage)
			c.detail = append(c.detail, view.Marked(view.Mark(group[0].Severity), fault))
		}
	}
	words := []string{c.Name, c.agent, c.problem.String(), "layout:" + string(c.Layout)}
	for _, rule := range c.Rules {
		words = append(words, "rule:"+rule.Rule)
	}
	for _, client := range c.stopped() {
		words = append(words, "client:"+client)
	}
	c.words = strings.ToLower(strings.Join(words, "\n"))
	return c
}

// problemIn returns a card's worst fault. Of one whose sentence is too long for a row, it says only the kind.
func (c *card) problemIn(report *check.Report) text.Line {
	const longest = 70
	switch {
	case len(c.Rules) > 0 && c.Rules[0].Severity > check.Note:
		if fault := view.Fault(&report.Findings[0]); len(fault) <= longest {
			return text.Plain(fault)
		}
		return text.Plain(view.Gist(c.Rules[0].Rule))
	case len(c.stopped()) > 0:
		return text.Muted(view.Sentence(view.WrittenFor(c.Layout) + " only"))
	}
	return nil
}

// stopped names the clients that cannot use the card.
func (c *card) stopped() (names []string) {
	for _, client := range c.Clients {
		if !client.Through {
			names = append(names, client.Name)
		}
	}
	return names
}

// An inventory holds what has been loaded so far. It is safe for concurrent use, and its methods may be slow.
type inventory struct {
	given    []string // folders too
	excluded []string
	options  load.Options
	trusted  string // the one host that gets the credentials

	done, total atomic.Int64 // sources, in the latest scan

	mutex   sync.Mutex
	records map[string]record // by the source's address
	held    []load.Entry      // what the only source gave before the list was opened
}

// A record is the rows of one source.
type record struct {
	cards []*card // none, if the file is plainly something else
	stamp load.Stamp
	at    time.Time
}

// scan loads the sources that are new or have changed, and the servers that were last asked before a time.
// It reports whether the rows have changed.
func (v *inventory) scan(ctx context.Context, askedBefore time.Time) (changed bool) {
	sources, failures := fleet.Expand(v.given, v.excluded)
	sources = fleet.Distinct(sources)
	present := map[string]bool{}
	for _, source := range sources {
		present[source.Address] = true
	}
	v.mutex.Lock()
	for _, err := range failures { // A folder that cannot be searched has a row too.
		failure, _ := errors.AsType[*model.Error](err)
		present[failure.Source] = true
		v.records[failure.Source] = record{
			cards: []*card{newCard(fleet.Source{}, load.Entry{Name: failure.Source, Err: err})},
		}
	}
	known := len(v.records)
	maps.DeleteFunc(v.records, func(address string, _ record) bool { return !present[address] })
	changed = len(v.records) != known
	v.mutex.Unlock()

	v.done.Store(0)
	v.total.Store(int64(len(sources)))
	update := func(source fleet.Source) bool {
		defer v.done.Add(1)
		return v.update(ctx, source, askedBefore)
	}
	for updated := range fleet.Each(ctx, sources, update) {
		changed = changed || updated
	}
	return changed
}

// update replaces a source's rows if they are out of date, and reports whether they were.
func (v *inventory) update(ctx context.Context, source fleet.Source, askedBefore time.Time) bool {
	file := load.File(source.Address)
	next := record{stamp: load.StampOf(file), at: time.Now()}
	isServer := !source.InFolder && load.Host(source.Address) != ""
	v.mutex.Lock()
	last, known := v.records[source.Address]
	entries := v.held
	v.held = nil
	v.mutex.Unlock()
	// Standard input and a pipe are read only once, since a second reading would find them empty.
	fileChanged := (last.stamp.IsRegular() || next.stamp.IsRegular()) && !next.stamp.Equal(last.stamp)
	askAgain := isServer && last.at.Before(askedBefore)
	if known && !fileChanged && !askAgain {
		return false
	}
	if entries == nil {
		entries = source.Load(ctx, v.optionsFor(source))
	}
	next.cards = slices.Collect(fleet.EachCard(ctx, entries, func(entry load.Entry) *card {
		c := newCard(source, entry)
		if !next.stamp.IsRegular() {
			c.kept = entry.Result
		}
		return c
	}))
	if ctx.Err() != nil { // An entry's error may be only the cancellation.
		return false
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.records[source.Address] = next
	return true
}

// optionsFor gives the credentials to one host only, or to the practice deployments.
func (v *inventory) optionsFor(source fleet.Source) load.Options {
	options := v.options
	if !load.IsPractice(source.Address) && load.Host(source.Address) != v.trusted {
		options.Network = options.Network.WithoutCredentials()
		options.OAuth = load.OAuthClient{}
	}
	return options
}

// cards returns every row so far, and the number of files that hold something else.
func (v *inventory) cards() (cards []*card, skipped int) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, source := range v.records {
		cards = append(cards, source.cards...)
		if len(source.cards) == 0 {
			skipped++
		}
	}
	return cards, skipped
}

// reread returns the cards of a file as it is now. If the file has gone, its name is not taken for a host's.
func (v *inventory) reread(ctx context.Context, address string) []load.Entry {
	if !load.StampOf(load.File(address)).IsRegular() {
		return []load.Entry{{Err: &model.Error{Source: address, Message: "no such file", Hint: "r reloads the list"}}}
	}
	return load.Cards(ctx, address, v.options)
}
