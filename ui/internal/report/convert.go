package report

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Conversions returns the writer of the account of converting many cards. The format is "markdown", "json",
// or else text.
func (p *Printer) Conversions(format string, target model.Layout) EditWriter {
	w := &conversions{Printer: p, format: format, target: target}
	if format == "json" {
		w.cards = p.startCards()
	}
	return w
}

type conversions struct {
	*Printer
	format  string
	target  model.Layout
	cards   stream
	all     fleet.Accounts
	written bool
}

type convertedJSON struct {
	Source  string       `json:"source"`
	Changed bool         `json:"changed"`
	Written bool         `json:"written"`
	Gained  []clientName `json:"gained"`
	Lost    []clientName `json:"lost"`
	Remarks []remarkJSON `json:"remarks"`
}

type remarkJSON struct {
	Kind fleet.RemarkKind `json:"kind"`
	Text string           `json:"message"`
	Fix  string           `json:"fix,omitzero"`
}

func (w *conversions) Card(card fleet.EditedCard, written bool) {
	w.all.Add(card)
	w.written = w.written || written
	if w.format != "json" {
		return
	}
	out := convertedJSON{
		Source:  card.Name,
		Changed: card.Change != nil,
		Written: written,
		Gained:  clientNames(card.Account.Gained),
		Lost:    clientNames(card.Account.Lost),
	}
	for _, remark := range card.Account.Remarks {
		out.Remarks = append(out.Remarks, remarkJSON(remark))
	}
	w.cards.item(marshal(out, w.cards.indent))
}

func (w *conversions) End(failures []error) {
	switch w.format {
	case "json":
		w.cards.endCards(failures)
	case "markdown":
		w.pullRequest(failures)
	default:
		w.text(failures)
	}
}

func (w *conversions) text(failures []error) {
	if lines := view.Accounts(&w.all); lines != nil {
		w.Lines(append(lines, nil)...)
	}
	if w.written || w.all.Changed == 0 {
		w.Lines(text.Plain(view.ConversionsSentence(&w.all, "converted") + andFailures(failures)))
		return
	}
	w.Lines(text.Plain(view.ConversionsSentence(&w.all, "can be converted") + andFailures(failures)))
	w.Lines(text.Muted("Nothing was written. --in-place converts the files."))
}

// pullRequest speaks of the changes as made, and names every card of each remark.
func (w *conversions) pullRequest(failures []error) {
	w.markdown("# Convert the Agent Cards to "+string(w.target), "")
	w.markdown(view.ConversionsSentence(&w.all, "converted") + andFailures(failures) + ".")
	if gained := view.ClientCounts(w.all.Gained); gained != "" {
		w.markdown("", "**Clients gained:** "+gained+".")
	}
	if lost := view.ClientCounts(w.all.Lost); lost != "" {
		w.markdown("", "**Clients lost:** "+lost+".")
	}
	for _, kind := range fleet.RemarkKinds() {
		for i, reason := range w.all.Reasons(kind) {
			if i == 0 {
				w.markdown("", "## "+view.RemarkTitles[kind], "")
			}
			w.markdown("- " + markdownText(reason.Text))
			if reason.Fix != "" {
				w.markdown("  - fix: " + markdownText(reason.Fix))
			}
			for _, name := range reason.Cards {
				w.markdown("  - " + markdownCode(name))
			}
		}
	}
	if len(failures) > 0 {
		w.markdown("")
		w.markdownFailures(failures)
	}
}
