package report

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/bytesscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Show prints what Fields or, with bytes, Bytes shows, and then every problem in full.
func (p *Printer) Show(card *analysis.Analysis, readings analysis.Readings, bytes bool) {
	p.Lines(card.Caption())
	p.Lines(clients.Verdicts(card.Report(), nil, p.Width)...)
	for _, notice := range card.Notices() {
		p.Lines(findings.Notice(notice))
	}
	switch encoded := card.Card.Wire == nil; {
	case bytes:
		p.Lines(nil)
		p.All(bytesscreen.Table(readings, encoded, p.Width))
	case readings[0].Wire == nil:
		p.Lines(nil, text.Muted("Read as JSON, by name. Field numbers matter only to protobuf: see --wire and --bytes."))
		p.All(fields.Table(readings, p.Width))
	default:
		p.Lines(nil, text.Muted("Read as protobuf, by number, as "+readings[0].Wire.Writer.Name+" writes it."))
		p.All(fields.Table(readings, p.Width))
	}
	locator := newLocator(card.Card)
	for _, reading := range readings {
		if len(reading.Problems) > 0 {
			p.Lines(nil, analysis.Headline(reading))
		}
		for _, problem := range reading.Problems {
			place := problem.Path
			if line := locator.position(reading, problem).Line; line > 0 {
				place = fmt.Sprintf("line %d %s", line, place)
			}
			p.Lines(text.Join(text.Warn("  "+problem.Kind.String()).Pad(11), text.Plain(problem.Message), text.Muted("  "+phrase.Shorten(place, 200))))
		}
	}
	p.Lines(nil, text.Join(text.Muted("cardscope check finds "), findings.Tally(card.Report().Count)))
}

// A locator finds where in the text a problem's value stands.
type locator struct {
	card    *model.Card
	nearest map[string]*model.Value // so that many problems under one key look it up once
}

func newLocator(card *model.Card) locator {
	return locator{card, map[string]*model.Value{"": card.Doc}}
}

func (l locator) position(reading *model.Reading, problem *model.Problem) model.Position {
	switch {
	case reading.Wire == nil:
		return l.card.Position(problem.Offset)
	case problem.Cause == model.NoPlace:
		return l.card.Position(int(problem.Node.Offset))
	}
	return l.card.Position(int(l.find(problem.Path).Origin.KeyStart))
}

func (l locator) find(path string) *model.Value {
	if l.nearest[path] == nil {
		last := strings.LastIndex(path, "/")
		l.nearest[path] = l.find(path[:last]).Nearest(path[last:])
	}
	return l.nearest[path]
}

type showJSON struct {
	Source   string        `json:"source"`
	Encoding string        `json:"encoding"`
	Layout   model.Layout  `json:"layout"`
	Writer   string        `json:"writer,omitempty"`
	Fits     []string      `json:"fits,omitempty"`
	Bytes    hexBytes      `json:"bytes,omitempty"`
	Notes    []string      `json:"notes"`
	Clients  verdictsJSON  `json:"clients"`
	SDKs     []sdkJSON     `json:"sdks"`
	Readings []readingJSON `json:"readings"`
	Changes  []changeJSON  `json:"changes"`
}

type verdictsJSON map[schema.Generation]check.Verdict

func verdictsOf(report *check.Report) verdictsJSON {
	verdicts := verdictsJSON{}
	for _, c := range report.Clients {
		verdicts[c.Generation] = findings.Word(c)
	}
	return verdicts
}

type readingJSON struct {
	Definition string        `json:"definition"`
	Outcome    string        `json:"outcome"`
	Card       cardValue     `json:"card"`
	JSONOnly   []string      `json:"jsonOnly"`
	Problems   []problemJSON `json:"problems"`
}

type problemJSON struct {
	Kind    string `json:"kind"`
	Path    string `json:"path"`
	Number  *int   `json:"number"`
	Offset  *int   `json:"offset"`
	Line    *int   `json:"line"`
	Column  *int   `json:"column"`
	Message string `json:"message"`
}

type changeJSON struct {
	Message string            `json:"message"`
	Number  int               `json:"number"`
	Kind    schema.ChangeKind `json:"kind"`
	From    *string           `json:"from"`
	To      *string           `json:"to"`
	MovedTo string            `json:"movedTo,omitempty"`
}

// ShowJSON prints the readings for a program.
func (p *Printer) ShowJSON(card *analysis.Analysis, readings analysis.Readings, bytes bool) error {
	out := showJSON{
		Source:   card.Name,
		Encoding: string(decode.JSON),
		Layout:   card.Card.Layout,
		Notes:    textsOf(card.Notices()),
		Clients:  verdictsOf(card.Report()),
		SDKs:     sdksOf(card.Report()),
	}
	if card.Card.Wire != nil {
		out.Encoding = string(decode.Binary)
	}
	if wire := readings[0].Wire; wire != nil {
		out.Writer = wire.Writer.Name
		for _, definition := range wire.Fits {
			out.Fits = append(out.Fits, definition.Name)
		}
		if bytes {
			out.Bytes = hexBytes(hex.EncodeToString(model.UserCredentials.Blank(wire.Bytes)))
		}
	}
	for _, reading := range readings {
		entry, err := readingOf(card.Card, reading)
		if err != nil {
			return err
		}
		out.Readings = append(out.Readings, entry)
	}
	for _, change := range card.Pair.Changes() {
		out.Changes = append(out.Changes, changeOf(change))
	}
	printJSON(p, out)
	return nil
}

func readingOf(card *model.Card, reading *model.Reading) (entry readingJSON, err error) {
	entry = readingJSON{Definition: reading.Definition.Name, Outcome: reading.Outcome()}
	for _, n := range reading.JSONOnly {
		entry.JSONOnly = append(entry.JSONOnly, n.Path())
	}
	locator := newLocator(card)
	for _, problem := range reading.Problems {
		at := locator.position(reading, problem)
		out := problemJSON{problem.Kind.String(), problem.Path, positive(problem.Number), &problem.Offset, positive(at.Line), positive(at.Column), problem.Message}
		if problem.Offset < 0 {
			out.Offset = nil
		}
		entry.Problems = append(entry.Problems, out)
	}
	entry.Card, err = decode.ProtoJSON(reading)
	return entry, err
}

func changeOf(change schema.Change) changeJSON {
	out := changeJSON{Message: change.Message, Number: change.Number, Kind: change.Kind}
	if change.From != nil {
		out.From = &change.From.Name
	}
	if change.To != nil {
		out.To = &change.To.Name
	}
	if to := change.MovedTo; to != nil && to != change.To {
		out.MovedTo = to.FullName()
	}
	return out
}
