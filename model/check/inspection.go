package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An inspection is one card going through the rules.
type inspection struct {
	Input
	card      *model.Card
	doc       *model.Value
	audience  []schema.Generation // whom the card is written for
	readings  []*model.Reading    // one for each of those
	endpoints []*endpoint
	declared  map[string]*model.Value
	owners    []owner

	rule     *Rule
	findings []Finding
	// claimed values have been explained, so that one cause gives one finding.
	claimed  map[*model.Value]bool
	degraded map[schema.Generation]Finding
}

func inspect(in Input, card *model.Card) *inspection {
	c := &inspection{
		Input: in, card: card, doc: card.Doc, declared: meaning.Declared(card.Doc),
		claimed: map[*model.Value]bool{}, degraded: map[schema.Generation]Finding{},
	}
	for _, g := range schema.Generations() {
		if card.Layout.Addresses(g) || card.Layout == model.LayoutUnknown && g == likelyGeneration(card.Doc) {
			c.audience, c.readings = append(c.audience, g), append(c.readings, in.Read(card, g.Definition()))
		}
	}
	c.endpoints, c.owners = endpointsOf(card), ownersOf(c.doc, c.declared)
	for _, c.rule = range rules {
		if c.rule.find(c); c.claimed[c.doc] {
			break
		}
	}
	return c
}

// likelyGeneration guesses whom a card without an endpoint was written for.
func likelyGeneration(doc *model.Value) schema.Generation {
	if doc.Get("securityRequirements") != nil || strings.HasPrefix(doc.Get("protocolVersion").Str(), "1") {
		return schema.Gen10
	}
	return schema.Gen03
}

func (c *inspection) addresses(g schema.Generation) bool { return slices.Contains(c.audience, g) }

// An advice is the part of a finding that a rule words.
type advice struct {
	message, fix, json string
	severity           Severity // if not the rule's own
	degrades           []schema.Generation
	path               string // if not the value's own, as for a field that is missing
}

var (
	only03 = []schema.Generation{schema.Gen03}
	only10 = []schema.Generation{schema.Gen10}
)

// report adds a finding of the current rule. A nil value stands for the deployment as a whole.
func (c *inspection) report(at *model.Value, a advice) {
	f := Finding{Rule: c.rule.Name, Severity: c.rule.Severity, Path: a.path, Message: a.message, Fix: a.fix, JSON: a.json, Step: c.rule.Step}
	if a.severity != 0 {
		f.Severity = a.severity
	}
	if a.path == "" {
		f.Path = at.Path()
	}
	if at != nil {
		f.Position = c.card.Position(int(at.Origin.KeyStart))
	}
	c.findings = append(c.findings, f)
	for _, g := range a.degrades {
		if f.Severity > c.degraded[g].Severity {
			c.degraded[g] = f
		}
	}
}

// explain reports a value and keeps later rules away from it.
func (c *inspection) explain(at *model.Value, a advice) {
	c.report(at, a)
	c.claimed[at] = true
}

func (c *inspection) explained(v *model.Value) bool {
	for ; v != nil; v = v.Origin.Parent {
		if c.claimed[v] {
			return true
		}
	}
	return false
}

// member returns corrected JSON for one key.
func member(key string, value *model.Value) string {
	return model.Shorten(string(model.AppendQuoted(nil, key))+": "+value.JSON(), 2000)
}

func stringMember(key, text string) string { return member(key, model.NewString(text)) }

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = model.Quote(word)
	}
	return model.Enumerate(quoted)
}

// clientsOf returns "0.3 clients", or "clients" for both generations.
func clientsOf(generations []schema.Generation) string {
	if len(generations) == 1 {
		return string(generations[0]) + " clients"
	}
	return "clients"
}

// distinct collects words in the order in which they first come.
type distinct struct {
	words []string
	seen  map[string]bool
}

func (d *distinct) add(word string) (isNew bool) {
	if d.seen[word] {
		return false
	}
	if d.seen == nil {
		d.seen = map[string]bool{}
	}
	d.seen[word], d.words = true, append(d.words, word)
	return true
}
