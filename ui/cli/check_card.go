package cli

import (
	"context"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// A checkedSource is what check finds in one source.
type checkedSource struct {
	address string
	skipped bool // it is a file in a folder, and holds no card
	cards   iter.Seq[checkedCard]
}

// A checkedCard is one card's report, with what the totals need of it.
type checkedCard struct {
	report.Checked
	row          fleet.Row
	fixesUntried bool
	failure      error // if set, the card could not be loaded
}

// checkSource checks the cards in one source, out of this many. It runs beside the other sources, and changes nothing.
func (c *checker) checkSource(
	ctx context.Context, source fleet.Source, options load.Options, sources int,
) checkedSource {
	entries := source.Load(ctx, options)
	checkEntry := func(entry load.Entry) checkedCard {
		judged, err := fleet.Judge(entry)
		if err != nil {
			return checkedCard{failure: err}
		}
		card := checkedCard{Checked: c.forOutput(judged)}
		card.Card.Picked = withoutPointer(source.Address) != source.Address
		card.row = fleet.NewRow(judged.Name, judged.Layout, card.Report)
		if c.countsFixes(sources * len(entries)) {
			card.row.Fixes = judged.CountFixes(c.ignore...)
		} else {
			card.fixesUntried = slices.ContainsFunc(card.Report.Findings, hasRepair)
		}
		return card
	}
	cards := fleet.EachCard(ctx, entries, checkEntry)
	return checkedSource{address: source.Address, skipped: len(entries) == 0, cards: cards}
}

func hasRepair(f check.Finding) bool { return f.Repair != nil }

// countsFixes reports whether the output on a number of cards has the count of their fixes.
// Trying the fixes costs more than checking does, so for many cards only the summary counts them.
func (c *checker) countsFixes(cards int) bool {
	const few = 10
	return c.summary || cards <= few && c.output != "sarif" && c.output != "json"
}

// forOutput takes from a card what the output will need.
func (c *checker) forOutput(judged fleet.Judged) report.Checked {
	checked := report.Checked{Source: judged.Name, Layout: judged.Layout, Report: c.apply(judged.Report)}
	if fault := judged.Fault; fault != nil {
		source := withoutPointer(judged.Name)
		_, notAFile := os.Stat(source)
		checked.Card = baseline.Card{Source: source, IsFile: notAFile == nil}
		if c.showsExcerpts() {
			checked.Excerpts = view.Excerpts{fault.Position: text.Excerpt(fault.Excerpt, fault.Caret)}
		}
		return checked
	}
	source := judged.Card.Result
	checked.Card = identify(source)
	checked.Notices = analysis.NoticesBesideFindings(source)
	if c.output == "sarif" && source.File != "" {
		checked.Replacements = report.ReplacementsFor(source.Card, checked.Report)
	}
	if c.showsExcerpts() {
		checked.Excerpts = view.ExcerptsFor(source.Card, checked.Report.Findings, c.out().Width)
	}
	return checked
}

// showsExcerpts reports whether each finding is printed with the line of the card that it is about.
func (c *checker) showsExcerpts() bool {
	isText := c.output == "" || c.output == "text"
	return isText && (!c.summary || c.baselineFile != "") && isTerminal(os.Stdout)
}

// identify names a card without its pointer, which changes when the cards of a file are reordered.
func identify(source *load.Result) baseline.Card {
	card := baseline.Card{Source: source.Name, IsFile: source.File != ""}
	if container := source.Card.Container; container != nil && container.Pointer != "" {
		card.Source = withoutPointer(source.Name)
		card.Agent = source.Card.Doc.Get("name").Str()
	}
	if card.IsFile {
		card.Source = source.File
	}
	return card
}

// withoutPointer takes "#/pointer" off a source's name, unless a file has that very name.
func withoutPointer(name string) string {
	source, _, hasPointer := strings.Cut(name, "#/")
	if hasPointer {
		if _, err := os.Stat(name); err == nil {
			return name
		}
	}
	return source
}

func noCardIn(folders []string) error {
	return &model.Error{
		Source:  strings.Join(folders, ", "),
		Message: "no file here holds an Agent Card",
		Hint:    "name a file to see why it is not one",
	}
}
