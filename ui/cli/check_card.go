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

// A judgedSource is what check found in one source. A file that was skipped has neither cards nor failures.
type judgedSource struct {
	address  string
	cards    []judged
	failures []error
}

// A judged card is one that was checked.
type judged struct {
	report.Checked
	row      fleet.Row
	mendable report.Mendable
}

// judgeSource checks the cards in one of a number of sources. It runs beside the others, and changes nothing.
func (c *checker) judgeSource(
	ctx context.Context, source fleet.Source, options load.Options, sources int,
) judgedSource {
	result := judgedSource{address: source.Address}
	entries := source.Load(ctx, options)
	for _, entry := range entries {
		var card judged
		failure, _ := errors.AsType[*model.Error](entry.Err)
		switch {
		case entry.Err == nil:
			card = c.judge(ctx, entry.Result, sources*len(entries))
		case failure != nil && failure.Blame == model.BlameInput:
			card = c.judgeUnreadable(entry, failure)
		default:
			result.failures = append(result.failures, entry.Err)
			continue
		}
		card.row = fleet.NewRow(card.Source, card.Layout, card.Report)
		result.cards = append(result.cards, card)
	}
	return result
}

// judge checks one of about a number of cards, and takes from the card what the output will need.
func (c *checker) judge(ctx context.Context, source *load.Result, cards int) judged {
	input := analysis.New(source, schema.DefaultPair()).Input()
	input.For = c.served.generations
	input.ForClients = c.served.clients
	card := judged{Checked: report.Checked{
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

func withoutPointer(name string) string {
	if _, err := os.Stat(name); err == nil {
		return name
	}
	source, _, _ := strings.Cut(name, "#/")
	return source
}

func (c *checker) judgeUnreadable(entry load.Entry, failure *model.Error) judged {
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
	return judged{Checked: checked}
}

func noCardIn(folders []string) error {
	return &model.Error{
		Source:  strings.Join(folders, ", "),
		Message: "no file here holds an Agent Card",
		Hint:    "name a file to see why it is not one",
	}
}
