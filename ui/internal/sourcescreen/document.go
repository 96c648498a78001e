// Package sourcescreen shows a card's own text, coloured by type, with the findings in the margin.
//
// Read document.go first. A document is the text with a colour for each byte, and is made once, in a job.
// The file rows.go cuts it into rows for a width, as offsets, so the screen copies only the text that is in sight.
package sourcescreen

import (
	"cmp"
	"slices"
	"sort"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/preview"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A document is the text that the screen shows. It never changes, so jobs can read it.
type document struct {
	card    *model.Card
	text    *model.Text  // the input or, where that cannot be shown, the card as JSON
	isInput bool         // the text is the card's Source, in which the positions of findings count
	content string       // the text with its secrets blanked, which keeps every offset true
	tones   []theme.Tone // one for each byte
	remarks []remark     // by offset

	minified bool   // the text is JSON that is laid out for reading, since its own lines are too long
	caption  string // says how the text relates to the input
}

// A remark is a finding at its place in the text.
type remark struct {
	offset  int
	finding *check.Finding
}

// newDocument colours a card's text and places its findings. It takes as long as the card is big.
func newDocument(card *model.Card, report *check.Report, edited bool) *document {
	d := &document{card: card, text: card.Source(), isInput: true}
	format := model.FormatJSON
	switch {
	case card.Wire != nil:
		d.isInput = false
		d.caption = "protobuf has no text, so this is what " + card.Wire.Writer.Name + " reads, as JSON"
	case edited && !card.Editable():
		// Fixes to a card in YAML or in an escaped string are made on a copy, so the input lacks them.
		d.isInput = false
		d.text = card.Text
		d.caption = "the fixed card, as JSON"
	case card.Container != nil:
		format = card.Container.Format
	}
	// A secret is blanked in the whole text at once, because half of one, cut by a row's end, would not be found.
	d.content = string(model.AllSecrets.Blank([]byte(d.text.Content)))
	d.tones = colour(d.content, format)
	isJSON := format == model.FormatJSON || format == model.FormatJSONLines
	d.minified = isJSON && d.crowded()
	if d.minified && d.caption == "" {
		d.caption = "minified, and laid out here for reading"
	}
	d.placeFindings(report)
	return d
}

// crowded reports whether the average line holds several members.
func (d *document) crowded() bool {
	const mostCommasInALine = 3
	commas := 0
	for offset := range len(d.content) {
		if d.punctuationAt(offset) == ',' {
			commas++
		}
	}
	lastLine := d.text.Position(len(d.content) - 1).Line
	return commas > mostCommasInALine*lastLine
}

// punctuationAt returns the byte at an offset if it is part of the syntax, and 0 if it is in a key or a value.
func (d *document) punctuationAt(offset int) byte {
	if offset < len(d.content) && d.tones[offset] == punctuation {
		return d.content[offset]
	}
	return 0
}

func (d *document) placeFindings(report *check.Report) {
	for i := range report.Findings {
		finding := &report.Findings[i]
		switch {
		case finding.Elsewhere:
		case d.isInput && finding.Position.Line > 0:
			d.remarks = append(d.remarks, remark{preview.Offset(d.text, finding.Position), finding})
		case finding.Path != "":
			d.remarks = append(d.remarks, remark{d.offsetOfPath(finding.Path), finding})
		}
	}
	slices.SortStableFunc(d.remarks, func(a, b remark) int { return cmp.Compare(a.offset, b.offset) })
}

// remarksIn returns the remarks from one offset up to another.
func (d *document) remarksIn(start, end int) []remark {
	firstFrom := func(offset int) int {
		return sort.Search(len(d.remarks), func(i int) bool { return d.remarks[i].offset >= offset })
	}
	return d.remarks[firstFrom(start):firstFrom(end)]
}

// offsetOf returns where the text has a value of the card, or its key.
func (d *document) offsetOf(v *model.Value) int {
	offset := int(v.Origin.KeyStart)
	if container := d.card.Container; d.isInput && container != nil && container.Locate != nil {
		return container.Locate(offset)
	}
	return offset
}

// offsetOfPath returns where the text has the value at a JSON Pointer, or its nearest ancestor.
func (d *document) offsetOfPath(path string) int { return d.offsetOf(d.card.Doc.Nearest(path)) }

// offsetOfFocus returns the place in the text of what was under the cursor on another screen.
func (d *document) offsetOfFocus(focus screen.Focus) int {
	offset := d.offsetOfPath(focus.Path)
	// The path is the more exact in a long line, but only the line tells repeated keys apart.
	if d.isInput && focus.Line > 0 && d.text.Position(offset).Line != focus.Line {
		return preview.Offset(d.text, model.Position{Line: focus.Line, Column: 1})
	}
	return offset
}

// valueIn returns a value of the card that begins between two offsets.
// If none does, it returns the last one that begins before them, or else the card itself.
func (d *document) valueIn(start, end int) *model.Value {
	value := d.card.Doc
	for {
		members := value.Members
		next := sort.Search(len(members), func(i int) bool { return d.offsetOf(members[i].Value) >= start })
		switch {
		case next < len(members) && d.offsetOf(members[next].Value) < end:
			return members[next].Value
		case next == 0:
			return value
		}
		value = members[next-1].Value
	}
}
