package convert_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_1"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// publish gives a generated document the text and the origins that a real card has.
func publish(t *rapid.T, doc *model.Value) *model.Card {
	if pick(t, true, false) {
		return parse(t, doc.JSON())
	}
	return parse(t, string(decode.Indented(doc)))
}

func anyCard(t *rapid.T) *model.Card {
	switch pick(t, "whole", "damaged", "small") {
	case "whole":
		return publish(t, drawCard(t, pick(t, layouts...), pick(t, true, false)).doc)
	case "damaged":
		return publish(t, damage(t, drawCard(t, pick(t, layouts...), pick(t, true, false)).doc))
	}
	// In the small cards of the tables, damage is likely to hit something that matters.
	rules := allRules()
	return publish(t, damage(t, parse(t, rules[anyIndex(t, len(rules))].card).Doc))
}

// forEachTarget checks every conversion of generated cards that is not refused. It fails if most are.
func forEachTarget(t *testing.T, check func(tester, *outcome)) {
	tried, converted := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		card, speaks := anyCard(t), rapid.SampledFrom(statements).Draw(t, "speaks")
		for _, target := range targets {
			tried++
			if o := attempt(t, card, convert.Options{Target: target, Speaks: speaks}); o != nil {
				converted++
				check(t, o)
			}
		}
	})
	if converted < tried/2 {
		t.Errorf("only %d of %d conversions were made, which proves little", converted, tried)
	}
}

func TestEveryValueIsInTheOutputOrListedAsLost(t *testing.T) { forEachTarget(t, checkNothingVanishes) }

func TestSecondConversionChangesNothing(t *testing.T) { forEachTarget(t, checkSettled) }

func TestStepsLeadFromTheInputToTheTargetLayout(t *testing.T) { forEachTarget(t, checkPlan) }

func TestNobodyWhoWasRefusedGetsIn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawCard(t, pick(t, layouts...), pick(t, true, false))
		card := publish(t, s.doc)
		for _, target := range targets {
			o := attempt(t, card, convert.Options{Target: target})
			for _, g := range schema.Generations() {
				if o == nil || !target.Addresses(g) {
					continue
				}
				for i, after := range gatesOf(o.output.Doc, g == schema.Gen10) {
					if c := after.intruder(s.gates[i]); c != nil {
						t.Fatalf("for %s clients, gate %d now admits %v\n%s", g, i, c, o)
					}
				}
			}
		}
	})
}

func TestCorrectCardGivesStrictProtoJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := mustConvert(t, publish(t, drawCard(t, pick(t, layouts...), false).doc), to10)
		doc := o.output.Doc
		if o.lost("/authentication") { // by the rules, that key stays
			doc = doc.Without("authentication")
		}
		if err := protojson.Unmarshal([]byte(doc.JSON()), &v1_0_1.AgentCard{}); err != nil {
			t.Fatalf("%v\n%s", err, o)
		}
	})
}

func TestRoundTripThrough10KeepsTheMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawCard(t, model.Layout03, false)
		there := mustConvert(t, publish(t, s.doc), to10)
		back := mustConvert(t, there.output, to03)
		if len(back.lostPaths()) > 0 {
			t.Fatalf("the way back loses something\n%s", back)
		}
		before, after := there.input.Doc, back.output.Doc
		if want, got := rootEndpoints(before), rootEndpoints(after); !slices.Equal(want, got) {
			t.Fatalf("the endpoints were %v and are %v", want, got)
		}
		for i, g := range gatesOf(after, false) {
			checkSameCallers(t, s.gates[i], g)
		}
		if want, got := canonical(remainder(before, there.lost)), canonical(remainder(after, func(string) bool { return false })); want != got {
			t.Fatalf("the rest was\n%s\nand is\n%s", want, got)
		}
		for _, m := range before.Get("securitySchemes").Entries() {
			if got := after.Get("securitySchemes").Get(m.Key); !got.Without("flows").Equal(m.Value.Without("flows")) {
				t.Fatalf("the scheme %s is now %s", m.Value.JSON(), got.JSON())
			}
		}
	})
}

// checkSameCallers allows one difference: a flow that does not offer a scope no longer counts for it.
func checkSameCallers(t *rapid.T, before, after gate) {
	if c := after.intruder(before); c != nil {
		t.Fatalf("%v is now admitted", c)
	}
	for _, alternative := range before.alternatives {
		if !slices.ContainsFunc(before.leastCallers(alternative), after.admits) {
			t.Fatalf("the alternative %v is gone", alternative)
		}
	}
}

// rootEndpoints lists the distinct endpoints of a 0.3 card, the preferred one first.
func rootEndpoints(doc *model.Value) []string {
	endpoints := []string{"JSONRPC " + doc.Get("url").Str()}
	if transport := doc.Get("preferredTransport"); transport != nil {
		endpoints[0] = transport.Text + " " + doc.Get("url").Str()
	}
	for _, item := range doc.Get("additionalInterfaces").Items() {
		if endpoint := item.Get("transport").Str() + " " + item.Get("url").Str(); !slices.Contains(endpoints, endpoint) {
			endpoints = append(endpoints, endpoint)
		}
	}
	return endpoints
}

// remainder is a 0.3 card without its endpoints, its security and its losses.
func remainder(v *model.Value, lost func(path string) bool) *model.Value {
	if v.Path() == "" {
		v = v.Without("url", "preferredTransport", "additionalInterfaces", "securitySchemes")
	}
	return v.Map(func(key string, child *model.Value) *model.Value {
		if key == "security" || lost(child.Path()) {
			return nil
		}
		return remainder(child, lost)
	})
}

func TestNormalIsTheSameInEveryLayout(t *testing.T) {
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		compared += compareNormals(t, publish(t, drawCard(t, pick(t, layouts...), pick(t, true, false)).doc))
	})
	if compared < 100 {
		t.Errorf("only %d conversions could be compared, which proves little", compared)
	}
}

// compareNormals converts a card, saying that it speaks what it declares, and counts the results that it could compare.
func compareNormals(t tester, card *model.Card) (compared int) {
	t.Helper()
	speaks, ok := declared(convert.Normal(card))
	for _, target := range targets {
		if !ok || target == to03 && !slices.Equal(speaks, speaks03) {
			continue
		}
		o := attempt(t, card, convert.Options{Target: target, Speaks: speaks})
		if o == nil || slices.ContainsFunc(o.lostPaths(), func(path string) bool { return path != "/signatures" }) {
			continue
		}
		checkSameNormal(t, o)
		compared++
	}
	return compared
}

// declared returns what a card's interfaces speak, if --speaks can say it: the same versions at every endpoint.
func declared(normal *model.Value) (speaks []schema.Generation, ok bool) {
	interfaces := normal.Get("supportedInterfaces").Items()
	endpoints := map[string]bool{}
	for _, item := range interfaces {
		g := schema.Generation(item.Get("protocolVersion").Str())
		// Without a binding, 0.3 fills in a default that the normal form of the input lacks.
		if !slices.Contains(speaksBoth, g) || item.Get("protocolBinding") == nil {
			return nil, false
		}
		speaks, endpoints[canonical(item.Without("protocolVersion"))] = append(speaks, g), true
	}
	slices.Sort(speaks)
	speaks = slices.Compact(speaks)
	return speaks, len(speaks) > 0 && len(interfaces) == len(endpoints)*len(speaks)
}

func TestNormalOfANormalCardIsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		card := anyCard(t)
		if attempt(t, card, convert.Options{Target: to10}) == nil {
			parse(t, convert.Normal(card).JSON()) // past a refusal it promises only a document
			return
		}
		once := convert.Normal(card).JSON()
		if twice := convert.Normal(parse(t, once)).JSON(); twice != once {
			t.Fatalf("   in: %s\n once: %s\ntwice: %s", card.Doc.JSON(), once, twice)
		}
	})
}
