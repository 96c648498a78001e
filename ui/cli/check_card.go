package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A checkedSource is what check found in one source. A file that was skipped has neither cards nor failures.
type checkedSource struct {
	address  string
	cards    []checkedCard
	failures []error
}

// A checkedCard is one card's report, with what the totals need of it.
type checkedCard struct {
	report.Checked
	row      fleet.Row
	mendable report.Mendable
}

// checkSource checks the cards in one source, out of this many. It runs beside the other sources, and changes nothing.
func (c *checker) checkSource(
	ctx context.Context, source fleet.Source, options load.Options, sources int,
) checkedSource {
	result := checkedSource{address: source.Address}
	entries := source.Load(ctx, options)
	for _, entry := range entries {
		var card checkedCard
		failure, _ := errors.AsType[*model.Error](entry.Err)
		switch {
		case entry.Err == nil:
			card = c.checkCard(ctx, entry.Result, sources*len(entries))
		case failure != nil && failure.Blame == model.BlameInput:
			card = c.checkUnreadable(entry, failure)
		default:
			result.failures = append(result.failures, entry.Err)
			continue
		}
		card.row = fleet.NewRow(card.Source, card.Layout, card.Report)
		result.cards = append(result.cards, card)
	}
	return result
}

// checkCard checks one card, and takes from it what the output will need.
// The number of cards in the whole run is an estimate, which decides whether fixes are tried.
func (c *checker) checkCard(ctx context.Context, source *load.Result, cards int) checkedCard {
	input := analysis.New(source, schema.DefaultPair()).Input()
	input.For = c.served.generations
	input.ForClients = c.served.clients
	card := checkedCard{Checked: report.Checked{
		Source:  source.Name,
		Card:    identify(source),
		Layout:  source.Card.Layout,
		Notices: analysis.NoticesBesideFindings(source),
		Report:  check.Card(input),
	}}
	c.dropIgnored(card.Report)
	switch {
	case c.output == "sarif" && source.File != "":
		card.Replacements = report.ReplacementsFor(source.Card, card.Report)
	case c.summary:
		card.mendable = countMendable(ctx, source, card.Report, cards <= mostCardsTriedForSummary)
	case c.output != "sarif" && c.output != "json":
		card.mendable = countMendable(ctx, source, card.Report, cards <= mostCardsTried)
	}
	if c.showsExcerpts() {
		card.Excerpts = findings.ExcerptsFor(source.Card, card.Report.Findings, c.out().Width)
	}
	return card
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
	if _, err := os.Stat(name); err == nil {
		return name
	}
	source, _, _ := strings.Cut(name, "#/")
	return source
}

// checkUnreadable turns the error for an input that is no readable card into a report with one finding.
func (c *checker) checkUnreadable(entry load.Entry, failure *model.Error) checkedCard {
	source := withoutPointer(entry.Name)
	_, notAFile := os.Stat(source)
	checked := report.Checked{
		Source: entry.Name,
		Card:   baseline.Card{Source: source, IsFile: notAFile == nil},
		Layout: model.LayoutUnknown,
		Report: check.Unreadable(failure),
	}
	if c.showsExcerpts() {
		checked.Excerpts = findings.Excerpts{failure.Position: text.Excerpt(failure.Excerpt, failure.Caret)}
	}
	c.dropIgnored(checked.Report)
	return checkedCard{Checked: checked}
}

func noCardIn(folders []string) error {
	return &model.Error{
		Source:  strings.Join(folders, ", "),
		Message: "no file here holds an Agent Card",
		Hint:    "name a file to see why it is not one",
	}
}
