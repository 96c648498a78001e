// Package layout writes JSON in the style of a card's own text: its indentation, line endings and spacing.
//
// [Print] in print.go writes a whole edited document. [Splices] in splice.go uses the same printer, but returns only
// the ranges of the text that change.
package layout

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

const (
	whitespace = " \t\r\n"
	// A wider indent is an accident, and would be repeated on every line.
	widestIndent = 16
	// lookBack is how far before a value its spacing is sought, since a value can be printed many times.
	lookBack = 4 << 10
)

// Print writes an edit of the card's document. Whatever was not edited keeps its bytes.
func Print(card *model.Card, doc *model.Value) []byte {
	source := card.Text.Content
	p := printerFor(card)
	size := card.Doc.Origin.End - card.Doc.Origin.Start
	p.out = make([]byte, 0, size+size/8)
	p.value(doc, "", p.spread(card.Doc))
	trailingSpace := source[len(strings.TrimRight(source, whitespace)):]
	if card.Container != nil || strings.ContainsAny(trailingSpace, "\r\n") {
		p.out = append(p.out, p.newline...)
	}
	return p.result(doc)
}

// Indent returns the indentation of the line on which a card starts.
func Indent(card *model.Card) string {
	p := printer{source: card.Text.Content}
	return p.indentAt(card.Doc.Origin.Start)
}

// printerFor returns a printer that has learnt the style of a card's text.
func printerFor(card *model.Card) printer {
	root := card.Doc
	p := printer{source: card.Text.Content, newline: "\n", colon: ": ", comma: ", "}
	// The line break just after the card counts too, since a card on one line has no other.
	end := min(int(root.Origin.End)+len("\r\n"), len(p.source))
	own := p.source[root.Origin.Start:end]
	switch {
	case strings.Contains(own, "\r\n"):
		p.newline = "\r\n"
	case strings.Contains(own, "\r"):
		p.newline = "\r"
	}
	if len(root.Members) == 0 {
		return p
	}
	first := root.Members[0].Value
	p.unit = strings.TrimPrefix(p.indentAt(first.Origin.KeyStart), p.indentAt(root.Origin.Start))
	if len(p.unit) > widestIndent {
		p.unit = "  "
	}
	if p.spaceBefore(first.Origin.Start) == "" {
		p.colon = ":"
		p.comma = ","
	}
	return p
}

// Indented writes a value with one member on each line, whatever its source looked like.
func Indented(v *model.Value) []byte {
	p := printer{newline: "\n", unit: "  ", colon: ": "}
	p.value(v, "", true)
	p.out = append(p.out, '\n')
	return p.result(v)
}

// A printer writes JSON, and copies from the source whatever was not edited.
type printer struct {
	out     []byte
	source  string // empty to ignore origins
	newline string
	unit    string // one level of indentation
	colon   string // with the space after it, if the source has one
	comma   string // likewise
	full    bool   // the text would be too large, so the rest is not printed
}

// hasRoom reports whether the text can take this many more bytes.
func (p *printer) hasRoom(size int64) bool {
	p.full = p.full || int64(len(p.out))+size > model.MaxInput
	return !p.full
}

// result returns the printed text, or the value as compact JSON if the text grew too large.
func (p *printer) result(v *model.Value) []byte {
	if !p.hasRoom(0) {
		return []byte(v.JSON())
	}
	return p.out
}

// before returns the source that leads up to an offset.
func (p *printer) before(offset int32) string { return p.source[max(0, offset-lookBack):offset] }

func (p *printer) hasSource(v *model.Value) bool { return p.source != "" && v.FromInput() }

// spaceBefore returns the whitespace that ends at an offset of the source.
func (p *printer) spaceBefore(offset int32) string {
	before := p.before(offset)
	return before[len(strings.TrimRight(before, whitespace)):]
}

// indentAt returns the indentation of the source line that holds the offset.
func (p *printer) indentAt(offset int32) string {
	before := p.before(offset)
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// spread reports whether a container stood on several lines in the source.
func (p *printer) spread(v *model.Value) bool {
	return strings.ContainsAny(p.source[v.Origin.Start:v.Origin.End], "\r\n")
}

// value prints a value at an indentation. If spread is set, a new container gets a line for each member.
func (p *printer) value(v *model.Value, indent string, spread bool) {
	switch {
	case p.hasSource(v) && !v.Edited:
		text := p.source[v.Origin.Start:v.Origin.End]
		if p.spread(v) { // a JSON string holds no line break, so this touches only spacing
			from := p.newline + p.indentAt(v.Origin.Start)
			to := p.newline + indent
			growth := int64(strings.Count(text, from)) * int64(len(to)-len(from))
			if !p.hasRoom(int64(len(text)) + growth) {
				return
			}
			text = strings.ReplaceAll(text, from, to)
		}
		p.out = append(p.out, text...)
	case v.Kind == model.String:
		p.out = model.AppendQuoted(p.out, v.Text)
	case v.Kind == model.Array || v.Kind == model.Object:
		// An edited container keeps its own layout, unless it was empty and so had none.
		if p.hasSource(v) && v.Origin.End-v.Origin.Start > int32(len("{ }")) {
			spread = p.spread(v)
		}
		p.container(v, indent, spread)
	default:
		p.out = append(p.out, v.Text...)
	}
}

// container prints an array or an object member by member.
func (p *printer) container(v *model.Value, indent string, spread bool) {
	opening, closing := v.Brackets()
	padding := ""
	if p.hasSource(v) && !spread && len(v.Members) > 0 {
		padding = p.spaceBefore(v.Origin.End - 1)
	}
	p.out = append(p.out, opening+padding...)
	inner := indent + p.unit
	for i, m := range v.Members {
		if !p.hasRoom(0) {
			return
		}
		// A member that is still where it was keeps its key's spelling and the blank lines above it.
		origin := m.Value.Origin
		inPlace := p.hasSource(v) && origin.Parent != nil && origin.Parent.Origin.Start == v.Origin.Start
		switch {
		case spread:
			breaks := 1
			if inPlace {
				breaks = max(1, strings.Count(p.spaceBefore(origin.KeyStart), p.newline))
			}
			if i > 0 {
				p.out = append(p.out, ',')
			}
			p.out = append(p.out, strings.Repeat(p.newline, breaks)...)
			p.out = append(p.out, inner...)
		case i > 0:
			p.out = append(p.out, p.comma...)
		}
		if v.Kind != model.Array {
			p.key(m, inPlace)
		}
		p.value(m.Value, inner, spread)
	}
	if spread && len(v.Members) > 0 {
		padding = p.newline + indent
	}
	p.out = append(p.out, padding+closing...)
}

// key prints a member's key and colon, as the source spells them if the member has been neither moved nor renamed.
func (p *printer) key(m model.Member, inPlace bool) {
	if inPlace && m.Key == m.Value.InputKey() {
		origin := m.Value.Origin
		p.out = append(p.out, p.source[origin.KeyStart:origin.Start]...)
		return
	}
	p.out = model.AppendQuoted(p.out, m.Key)
	p.out = append(p.out, p.colon...)
}
