package signature_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

var (
	seed   = flag.Uint64("seed", 1, "for the property tests")
	rounds = flag.Int("rounds", 500, "of each property test")
)

// A tamperer makes random edits to real cards.
type tamperer struct {
	*rand.Rand
	t     *testing.T
	cards []*model.Card
}

func newTamperer(t *testing.T) *tamperer {
	m := &tamperer{Rand: rand.New(rand.NewPCG(*seed, 0)), t: t}
	for _, path := range fixture.Glob(t, corpus+"*.go.es256.json", "decode/load/examples/tide*.json") {
		m.cards = append(m.cards, fixture.Parse(t, fixture.Card(t, path).Doc.Without("signatures").JSON()))
	}
	return m
}

func pick[T any](m *tamperer, from []T) T { return from[m.IntN(len(from))] }

func valuesIn(v *model.Value) []*model.Value {
	values := []*model.Value{v}
	for _, m := range v.Members {
		values = append(values, valuesIn(m.Value)...)
	}
	return values
}

// replaced returns the card with one of its values replaced, or removed by nil.
func (m *tamperer) replaced(old, with *model.Value) *model.Card {
	for ; old.Origin.Parent != nil; old = old.Origin.Parent {
		with = old.Origin.Parent.Map(func(_ string, v *model.Value) *model.Value {
			if v == old {
				return with
			}
			return v
		})
	}
	return fixture.Parse(m.t, with.JSON())
}

// altered returns a scalar of the same type that says something else.
func altered(v *model.Value) *model.Value {
	switch v.Kind {
	case model.Bool:
		return model.NewBool(!v.True())
	case model.Number:
		return v.WithScalar(model.Number, "4242")
	}
	return model.NewString(v.Text + "x")
}

// grown adds what pruning and the other generation's keys make easy to overlook.
func (m *tamperer) grown(card *model.Card) *model.Card {
	containers := slices.DeleteFunc(valuesIn(card.Doc), func(v *model.Value) bool { return v.Kind < model.Array })
	at := pick(m, containers)
	added := fixture.Parse(m.t, `{"v":`+pick(m, []string{
		`""`,
		`{}`,
		`[]`,
		`null`,
		`false`,
		`true`,
		`"x"`,
		`[{}]`,
		`[""]`,
		`{"x":[]}`,
		`[{"x":[]}]`,
		`{"schemes":{"x":{}}}`,
		`{"mtlsSecurityScheme":{}}`,
	})+`}`).Doc.Get("v")
	if at.Kind == model.Array {
		return m.replaced(at, at.WithItems(append(at.Items(), added)))
	}
	key := pick(m, []string{
		"x",
		"x",
		"url",
		"security",
		"securityRequirements",
		"additionalInterfaces",
		"tenant",
		"required",
		"iconUrl",
		"scopes",
		"params",
		"in",
		"implicit",
		"supportsAuthenticatedExtendedCard",
		"extendedAgentCard",
		"stateTransitionHistory",
		"description",
		"examples",
		"provider",
	})
	return m.replaced(at, at.With(key, added))
}

// signed returns a card, perhaps an odd one, that is signed under one form.
func (m *tamperer) signed() (*model.Card, *signature.Payload) {
	card := pick(m, m.cards)
	for range m.IntN(3) {
		card = m.grown(card)
	}
	form := pick(m, setOf(m.t, card).Payloads).Form
	card, _ = sign(m.t, card, signature.Options{Key: ourKey(), Form: form})
	return card, setOf(m.t, card).Get(form)
}

func underAny(path string, ancestors []string) bool {
	return slices.ContainsFunc(ancestors, func(ancestor string) bool { return model.Under(path, ancestor) })
}

func TestChangingAnyCoveredValueBreaksTheSignature(t *testing.T) {
	m := newTamperer(t)
	for range *rounds {
		card, payload := m.signed()
		omitted := []string{"/signatures"}
		for _, o := range payload.Omitted {
			omitted = append(omitted, o.Value.Path())
		}
		covered := slices.DeleteFunc(
			valuesIn(card.Doc)[1:],
			func(v *model.Value) bool { return underAny(v.Path(), omitted) },
		)
		victim := pick(m, covered)
		var with *model.Value
		if victim.Kind < model.Array && m.IntN(3) > 0 {
			with = altered(victim)
		}
		if before, after := verify(t, card, ourKey())[0], verify(t, m.replaced(victim, with), ourKey())[0]; before.Status != signature.Valid ||
			after.Status != signature.Invalid {
			t.Fatalf(
				"under %s it is %s, and with %s as %q it is %s:\n%s",
				payload.Form,
				before.Status,
				victim.Path(),
				with.JSON(),
				after.Status,
				card.Doc.JSON(),
			)
		}
	}
}

// held returns, by path, what clients of either generation hold of a card. It comes from the
// readers and knows nothing of forms. A field at its default is as good as absent; an entry never is.
func held(card *model.Card) map[string]string {
	facts := map[string]string{}
	var visit func(*model.Node)
	visit = func(n *model.Node) {
		if !n.Read() {
			return
		}
		isEntry := n.Parent != nil && n.Parent.Form != model.Record
		if isEntry ||
			n.Form == model.Scalar && n.Text != "" && (n.Text != "false" || n.Field != nil && n.Field.Optional) {
			facts[n.Path()] = strconv.Quote(n.Text)
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	for _, g := range schema.Generations() {
		if card.Layout.Addresses(g) {
			visit(decode.ReadJSON(card, g.Definition()).Root)
		}
	}
	return facts
}

func TestWhatIsSlippedInUnnoticedAndMattersIsUncovered(t *testing.T) {
	m, mattered := newTamperer(t), 0
	for range 3 * *rounds {
		card, payload := m.signed()
		changed := m.grown(fixture.Parse(t, card.Doc.Without("signatures").JSON()))
		changed = fixture.Parse(t, changed.Doc.With("signatures", card.Doc.Get("signatures")).JSON())
		result := verify(t, changed, ourKey())[0]
		if result.Status != signature.Valid {
			continue
		}
		before, after := held(card), held(changed)
		maps.DeleteFunc(after, func(path, text string) bool { return before[path] == text })
		for path := range after {
			// A url makes 0.3 clients read the whole card, which the other values have no part in.
			if changed.Layout != card.Layout && path != "/url" {
				continue
			}
			if mattered++; !underAny(path, result.Uncovered) {
				t.Fatalf(
					"under %s, %s changed unnoticed and only %q is uncovered:\n%s",
					payload.Form,
					path,
					result.Uncovered,
					changed.Doc.JSON(),
				)
			}
		}
	}
	if t.Logf("%d unnoticed changes mattered", mattered); mattered < *rounds/20 {
		t.Error("that is too few to prove anything")
	}
}

func TestWhatCanBeRemovedUnnoticedAndMattersWasUncovered(t *testing.T) {
	m, mattered := newTamperer(t), 0
	for range *rounds {
		card, payload := m.signed()
		if len(payload.Omitted) == 0 {
			continue
		}
		victim := pick(m, valuesIn(pick(m, payload.Omitted).Value))
		// These two say what a 0.3 client assumes without them.
		assumed := payload.Form == signature.Python03 &&
			slices.Contains([]string{"/protocolVersion", "/preferredTransport"}, victim.Path())
		if _, matters := held(card)[victim.Path()]; !matters || assumed ||
			verify(t, m.replaced(victim, nil), ourKey())[0].Status != signature.Valid {
			continue
		}
		if mattered++; !underAny(victim.Path(), payload.Uncovered()) {
			t.Fatalf(
				"under %s, %s goes unnoticed and only %q is uncovered:\n%s",
				payload.Form,
				victim.Path(),
				payload.Uncovered(),
				card.Doc.JSON(),
			)
		}
	}
	if t.Logf("%d unnoticed removals mattered", mattered); mattered < *rounds/20 {
		t.Error("that is too few to prove anything")
	}
}
