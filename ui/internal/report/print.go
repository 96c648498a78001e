// Package report writes results for people and for programs: text, JSON, Markdown and SARIF.
//
// Read print.go first: everything goes through a [Printer]. json.go masks the secrets in every JSON string.
// Commands that take many cards use a [CheckWriter] or a [FixWriter], which prints each card as it comes and the
// totals at the end. The other files are named after the command and the format. The members of the types whose
// names end in JSON are promises to programs.
package report

import (
	"bufio"
	"io"
	"iter"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// A Printer writes to one output. After a failed write it writes nothing, and Flush returns the error.
type Printer struct {
	Width int  // for tables and prose
	Wraps bool // prose is broken at the width; a pipe gets each message on one line, for grep

	out   *bufio.Writer
	theme *theme.Theme
}

// NewPrinter returns a buffered printer.
func NewPrinter(out io.Writer, colours *theme.Theme, width int) *Printer {
	return &Printer{Width: width, out: bufio.NewWriterSize(out, 8<<10), theme: colours}
}

// Lines prints lines as they are.
func (p *Printer) Lines(lines ...text.Line) { p.All(slices.Values(lines)) }

// Prose prints lines, which a terminal gets broken between their words.
func (p *Printer) Prose(lines ...text.Line) {
	if p.Wraps {
		lines = text.Wrap(lines, p.Width)
	}
	p.Lines(lines...)
}

// Summary prints what the explorer's header says.
func (p *Printer) Summary(summary view.Summary) {
	if p.Wraps {
		p.Lines(summary.Fit(p.Width)...)
	} else {
		p.Lines(summary.Line())
	}
}

// All prints lines as they come.
func (p *Printer) All(lines iter.Seq[text.Line]) {
	for line := range lines {
		painted := line.Paint(p.out.AvailableBuffer(), p.theme)
		painted = append(text.SafeInLog(painted), '\n')
		if _, err := p.out.Write(painted); err != nil {
			return // Flush reports the error
		}
	}
}

// Raw prints bytes as they are.
func (p *Printer) Raw(data []byte) { _, _ = p.out.Write(data) }

// Flush writes what is buffered.
func (p *Printer) Flush() error { return p.out.Flush() }
