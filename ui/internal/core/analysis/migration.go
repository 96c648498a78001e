package analysis

import (
	"fmt"
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Migration is a conversion of a card, as far as it got.
type Migration struct {
	*convert.Plan
	From    *Analysis
	Options convert.Options
	Refusal error // why there is no result

	// Result is the output read back: what cardscope writes, it must be able to open.
	Result  func() (*Analysis, error)
	clients []func() []sdk.Result // by the number of steps that are done
}

// Convert plans a conversion.
func (a *Analysis) Convert(options convert.Options) *Migration {
	m := &Migration{From: a, Options: options}
	m.Plan, m.Refusal = convert.Card(a.Card, options)
	m.Result = sync.OnceValues(m.readBack)
	for done := range len(m.Edits) + 1 {
		run := func() []sdk.Result { return m.runClients(done) }
		m.clients = append(m.clients, sync.OnceValue(run))
	}
	return m
}

// readBack prints the converted card, and opens what it printed.
func (m *Migration) readBack() (*Analysis, error) {
	if m.Refusal != nil {
		return nil, m.Refusal
	}
	result, err := m.From.Edited(m.Doc)
	if err != nil {
		return nil, &model.Error{
			Message: "the result could not be opened again: " + model.MessageOf(err),
			Hint:    "split or trim the card first",
			Blame:   model.BlameCard,
		}
	}
	return result, nil
}

// runClients works out what each client does with the card after a number of steps.
func (m *Migration) runClients(done int) []sdk.Result {
	from := m.From
	doc := m.DocAfter(done)
	switch {
	case doc != from.Card.Doc:
		edited := &model.Card{Layout: model.LayoutOf(doc), Doc: doc}
		return sdk.Run(edited, from.Trail)
	case from.Trail == nil: // The report has run the clients on this very card.
		return from.Report().SDKs
	}
	return sdk.Run(from.Card, from.Trail)
}

// DocAfter returns the card after a number of steps.
func (m *Migration) DocAfter(done int) *model.Value {
	if done == 0 {
		return m.From.Card.Doc
	}
	return m.Edits[done-1].After
}

// AnalysisAfter returns the card after a number of steps, as it would be once saved.
func (m *Migration) AnalysisAfter(done int) (*Analysis, error) {
	if done == len(m.Edits) && m.Refusal == nil {
		return m.Result()
	}
	return m.From.Edited(m.DocAfter(done))
}

// ClientsAfter returns what each client does with the card after a number of steps.
func (m *Migration) ClientsAfter(done int) []sdk.Result { return m.clients[done]() }

// KeepsClients reports whether there is a result, and no current client fares worse with it.
func (m *Migration) KeepsClients() bool {
	if m.Refusal != nil {
		return false
	}
	changes := sdk.Changes(m.ClientsAfter(0), m.ClientsAfter(len(m.Edits)))
	lost := func(change sdk.Change) bool { return change.After.Client.Current && change.Worse() }
	return !slices.ContainsFunc(changes, lost)
}

// Route returns "0.3 → 1.0".
func (m *Migration) Route() string {
	return fmt.Sprintf("%s → %s", m.From.Card.Layout, m.Options.Target)
}

// ErrDualProtobuf is the answer to asking for a dual card as protobuf.
var ErrDualProtobuf = &model.Error{
	Message: "a dual card cannot be protobuf: fields 3, 13 and 14 can have only one meaning",
	Hint:    "write one file for 1.0 and one for 0.3",
}

// Output returns the result as JSON or protobuf, with everything that it loses.
func (m *Migration) Output(binary bool) (data []byte, lost []convert.Note, err error) {
	result, err := m.Result()
	if err != nil {
		return nil, nil, err
	}
	lost = m.Notes(convert.Lost)
	if !binary {
		return []byte(result.Card.Text.Content), lost, nil
	}
	if m.Options.Target == model.LayoutDual {
		return nil, nil, ErrDualProtobuf
	}
	// The edited document still knows its places in the input, which is where losses are reported.
	wire, err := agentcard.Protobuf(m.Doc, schema.Generation(m.Options.Target))
	if err != nil {
		return nil, nil, err
	}
	for _, p := range wire.Lost {
		lost = append(lost, convert.Note{Kind: convert.Lost, Path: p.Path, Text: p.Message})
	}
	return wire.Bytes, lost, nil
}

// Kept returns the top-level keys that the conversion left as they were.
func (m *Migration) Kept() (keys []string) {
	after := map[string]*model.Value{}
	for _, member := range m.Doc.Members {
		after[member.Key] = member.Value
	}
	for _, member := range m.From.Card.Doc.Members {
		if after[member.Key] == member.Value {
			keys = append(keys, member.Key)
		}
	}
	return keys
}

// ToSupply returns the errors that remain in the result, which only a person can mend.
func (m *Migration) ToSupply() []check.Finding {
	result, err := m.Result()
	if err != nil {
		return nil
	}
	findings := slices.Clone(result.Report().Findings)
	return slices.DeleteFunc(findings, func(f check.Finding) bool { return f.Severity != check.Error })
}
