package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An inspection is one card going through the rules.
type inspection struct {
	Input
	card       *model.Card
	doc        *model.Value
	recipients []schema.Generation // who is served this card
	audience   []schema.Generation // whom the card is written for
	readings   []*model.Reading    // one for each of those
	endpoints  []*endpoint
	listed     []*endpoint // those in supportedInterfaces
	declared   map[string]*model.Value
	schemes    []scheme
	owners     []owner

	rule     *Rule
	findings []Finding
	// claimed values have been explained, so that one cause gives one finding.
	claimed  map[*model.Value]bool
	degraded map[schema.Generation]Finding
	stranded []schema.Generation // a finding says why these have no endpoint
}

func inspect(in Input, card *model.Card, recipients []schema.Generation) *inspection {
	c := &inspection{
		Input: in, card: card, doc: card.Doc, recipients: recipients, declared: meaning.Declared(card.Doc),
		claimed: map[*model.Value]bool{}, degraded: map[schema.Generation]Finding{},
	}
	for _, g := range schema.Generations() {
		if card.Layout.Addresses(g) || card.Layout == model.LayoutUnknown && g == likelyGeneration(card.Doc) {
			c.audience, c.readings = append(c.audience, g), append(c.readings, in.Read(card, g.Definition()))
		}
	}
	c.endpoints, c.schemes, c.owners = endpointsOf(card), schemesOf(c.doc, c.declared), ownersOf(c.doc, c.declared)
	c.listed = slices.DeleteFunc(slices.Clone(c.endpoints), func(e *endpoint) bool { return !e.listed })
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
	severity           Severity     // if not the rule's own
	path               string       // if not the value's own, as for a field that is missing
	step               string       // if not the rule's own
	target             model.Layout // of the step, if not the card's own layout
	manual             bool         // no step mends this one
	degrades           []schema.Generation
}

var (
	only03 = []schema.Generation{schema.Gen03}
	only10 = []schema.Generation{schema.Gen10}
)

// report adds a finding of the current rule. A nil value stands for the deployment as a whole.
func (c *inspection) report(at *model.Value, a advice) {
	if c.harmsNobody(a) {
		return
	}
	f := Finding{
		Rule: c.rule.Name, Severity: cmp.Or(a.severity, c.rule.Severity), Path: cmp.Or(a.path, at.Path()),
		Message: model.AllSecrets.Mask(a.message), Fix: model.AllSecrets.Mask(a.fix), JSON: a.json,
	}
	if !a.manual {
		f.Step, f.Target = cmp.Or(a.step, c.rule.Step), a.target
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

// harmsNobody is true of a fault in the half of a dual card whose clients are served another card.
func (c *inspection) harmsNobody(a advice) bool {
	return c.card.Layout == model.LayoutDual && c.rule.Group != GroupProbing && len(a.degrades) == 1 && !slices.Contains(c.recipients, a.degrades[0])
}

func (c *inspection) fired(rule string) bool {
	return slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Rule == rule })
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
