package report

import (
	"encoding/hex"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

type showJSON struct {
	Source   string        `json:"source"`
	Encoding string        `json:"encoding"`
	Layout   model.Layout  `json:"layout"`
	Message  string        `json:"message,omitzero"` // unless it is a card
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
		verdicts[c.Generation] = view.Word(c)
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
		Message:  card.Card.Root.Name,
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
	for _, change := range card.Pair.Changes(card.Card.Root) {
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
		out := problemJSON{
			Kind:    problem.Kind.String(),
			Path:    problem.Path,
			Number:  positive(problem.Number),
			Line:    positive(at.Line),
			Column:  positive(at.Column),
			Message: problem.Message,
		}
		if problem.Offset >= 0 {
			out.Offset = &problem.Offset
		}
		entry.Problems = append(entry.Problems, out)
	}
	entry.Card, err = read.ProtoJSON(reading)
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
