package report

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
)

type fixMarkdown struct{ *Printer }

func (w fixMarkdown) card(f fixed) {
	if f.isQuiet() {
		return
	}
	w.markdown("## "+markdownCode(f.Source), "")
	if len(f.gained) > 0 {
		w.markdown("**Clients gained:** "+strings.Join(f.gained, ", ")+".", "")
	}
	if len(f.lost) > 0 {
		w.markdown("**Clients lost:** "+strings.Join(f.lostExplained, ", ")+".", "")
	}
	if tallies := f.tallies(); tallies != "" {
		w.markdown("Clients that get through, "+tallies+".", "")
	}
	if f.SignAgain {
		w.markdown("**"+signAgain+"**", "")
	}
	w.list("Fixed", f.applied)
	w.list("Left for `--unsafe`", f.unsafe)
	w.list("Left for a person", f.remaining)
}

func (w fixMarkdown) list(heading string, fixes []fix.Fix) {
	if len(fixes) == 0 {
		return
	}
	w.markdown("### "+heading, "")
	for _, e := range entriesOf(fixes) {
		title := "- **" + e.Finding.Rule + "**"
		if place := e.place(markdownCode); place != "" {
			title += " at " + place
		}
		w.markdown(title+": "+markdownText(e.Finding.Message), "  - fix: "+markdownText(e.remedy()))
		if e.Doubt != "" {
			w.markdown("  - " + e.doubtLabel() + ": " + markdownText(e.Doubt))
		}
	}
	w.markdown("")
}

func (w fixMarkdown) end(totals fixTotals, failures []error) {
	if len(failures) > 0 {
		w.markdownFailures(failures)
		w.markdown("")
	}
	totals.written = true // a pull request speaks of its changes as made
	w.markdown(totals.sentence(failures) + ".")
}
