// Package report writes results for people and for programs: text, JSON and SARIF.
package report

import (
	"bufio"
	"io"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// A Printer writes to one output. After a failed write it writes nothing, and Flush returns the error.
type Printer struct {
	Width int // for tables and prose

	out   *bufio.Writer
	theme *theme.Theme
}

// NewPrinter returns a buffered printer.
func NewPrinter(out io.Writer, colours *theme.Theme, width int) *Printer {
	return &Printer{width, bufio.NewWriterSize(out, 8<<10), colours}
}

// Lines prints lines as they are.
func (p *Printer) Lines(lines ...text.Line) { p.All(slices.Values(lines)) }

// All prints lines as they come.
func (p *Printer) All(lines iter.Seq[text.Line]) {
	for line := range lines {
		if _, err := p.out.Write(append(line.Paint(p.out.AvailableBuffer(), p.theme), '\n')); err != nil {
			return
		}
	}
}

// Raw prints bytes as they are.
func (p *Printer) Raw(data []byte) { _, _ = p.out.Write(data) }

// Flush writes what is buffered.
func (p *Printer) Flush() error { return p.out.Flush() }

// A document is one of this package's JSON shapes.
type document interface {
	showJSON | cardJSON | fixedJSON | []sourceErrorJSON | diffJSON | probeJSON | probeFailureJSON | verifyJSON |
		summaryJSON | *baselineJSON | sarifTool | sarifResult | sarifInvocation
}

// A cardValue is the card itself, as JSON. It keeps the secrets in its own URLs.
type cardValue jsontext.Value

// hexBytes are bytes in hex, whose secrets were blanked before they were encoded.
type hexBytes string

// maskers hide the secrets in every string and raw value. The names of our members, and our
// enumerations, which have types of their own, stay whole whatever word the user's password is.
var maskers = json.JoinMarshalers(
	json.MarshalToFunc(func(out *jsontext.Encoder, value string) error {
		return out.WriteToken(jsontext.String(model.AllSecrets.Mask(value)))
	}),
	json.MarshalToFunc(func(out *jsontext.Encoder, value jsontext.Value) error {
		return out.WriteValue(text.MaskJSON(value, model.AllSecrets))
	}),
	json.MarshalToFunc(func(out *jsontext.Encoder, value cardValue) error {
		if len(value) == 0 {
			return out.WriteToken(jsontext.Null)
		}
		return out.WriteValue(text.MaskJSON(value, model.UserCredentials))
	}),
)

// marshal indents a value to stand at a depth, with every secret masked and every hidden character escaped.
func marshal[T document](value T, indent string) []byte {
	data, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndentPrefix(indent), jsontext.WithIndent("  "),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.WithMarshalers(maskers))
	if err != nil {
		panic(err) // the shapes are ours, and each raw value was parsed or printed by us
	}
	return text.SafeJSON(data)
}

func printJSON[T document](p *Printer, value T) { p.Raw(append(marshal(value, ""), '\n')) }

// positive returns nil, which is null in JSON, for a number that is not known.
func positive(n int) *int {
	if n <= 0 {
		return nil
	}
	return &n
}
