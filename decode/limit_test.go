package decode_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func wantLimit(t *testing.T, err error, name string) {
	t.Helper()
	if failure := namedCause(t, err); failure.Blame != model.BlameLimit || !strings.Contains(failure.Message, name) {
		t.Errorf("got %+v, want the limit of %s", failure, name)
	}
}

func TestLimitsFallExactlyWhereTheyAreStated(t *testing.T) {
	for _, test := range []struct {
		name  string
		limit int
		build func(size int) string
	}{
		{"16 MiB", model.MaxInput, func(n int) string { return `{"name":"` + strings.Repeat("a", n-len(`{"name":""}`)) + `"}` }},
		{"100 levels", model.MaxDepth, func(n int) string { return `{"a":` + strings.Repeat("[", n-1) + strings.Repeat("]", n-1) + "}" }},
		{"JSON values", 400_000, func(n int) string { return `{"a":[` + strings.Repeat("0,", n-3) + "0]}" }},
		{"objects", model.MaxObjects, func(n int) string { return `{"a":[` + strings.Repeat("[{}],", n-2) + "{}]}" }},
		{"side by side", 20_000, func(n int) string { return `{"a":[` + strings.Repeat("{},", n-1) + "{}]}" }},
		{"mistyped values", 60_000, func(n int) string {
			others := len(decode.ReadJSON(fixture.Parse(t, `{"skills":[{"tags":[]}]}`), schema.Gen03.Definition()).Problems)
			return `{"skills":[{"tags":[` + strings.Repeat("0,", n-others-1) + "0]}]}"
		}},
		{"invisible characters", 500_000, func(n int) string { return `{"name":"` + strings.Repeat("\x7f", n) + `"}` }},
		{"scopes", 100_000, func(n int) string { return `{"security":[{"a":[` + strings.Repeat(`"s",`, n-1) + `"s"]}]}` }},
		{"protobuf fields", model.MaxFields, func(n int) string { return string(slices.Repeat(text(10, ""), n)) }},
	} {
		t.Run(test.name, func(t *testing.T) {
			fixture.Parse(t, test.build(test.limit))
			_, err := decode.Card([]byte(test.build(test.limit+1)), "")
			wantLimit(t, err, test.name)
		})
	}
}

func TestBytesNestedTooDeepAreRefused(t *testing.T) {
	var value []byte
	for range 2 * model.MaxDepth {
		value = nested(6, nested(1, value)) // a Value that is a list of one Value
	}
	_, err := decode.Card(nested(7, nested(3, nested(4, nested(1, text(1, "k"), nested(2, value))))), "")
	wantLimit(t, err, "100 levels")
}

func TestAHugeKeyAboveManyValuesIsRefused(t *testing.T) {
	key := strings.Repeat("k", 1<<20)
	for name, input := range map[string]string{
		"JSON":     `{"securitySchemes":{"` + key + `":{` + strings.Repeat(`"a":0,`, 1000) + `"a":0}}}`,
		"protobuf": string(nested(8, text(1, key), nested(2, slices.Repeat(varint(9, 0), 1000)))),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := decode.Card([]byte(input), "")
			wantLimit(t, err, "paths")
		})
	}
}

func TestAStringMisreadAsEndlessFieldsIsRefused(t *testing.T) {
	pair := schema.DefaultPair()
	card := fixture.Parse(t, `{"url":"`+strings.Repeat("ht", 500_000)+`"}`)
	_, err := read.Wire(encode(t, card, pair[0]), pair[1])
	wantLimit(t, err, "protobuf fields")
}

func TestBytesThatGrowPastTheLimitAsJSONAreRefused(t *testing.T) {
	_, err := decode.Card(text(1, strings.Repeat("\x01", 3<<20)), decode.Binary)
	wantLimit(t, err, "16 MiB")
}

func TestProblemsOfEveryKindCountTowardsTheLimit(t *testing.T) {
	for shape, count := range map[string]int{
		"wrong-tags": 61_000, "unknown-keys": 61_000, "repeated-keys": 61_000,
	} {
		t.Run(shape, func(t *testing.T) {
			_, err := decode.Card([]byte(fixture.ShapeNamed(shape).Build(count)), "")
			wantLimit(t, err, "60000 missing")
		})
	}
}

func TestEightyThousandSkillsAreRefused(t *testing.T) {
	for shape, limit := range map[string]string{"wrong-types": "20000 objects", "empty-skills": "20000 objects", "binary-skills": "20000 objects"} {
		_, err := decode.Card([]byte(fixture.ShapeNamed(shape).Build(80_000)), "")
		wantLimit(t, err, limit)
	}
}

func TestMissingFieldsCountAsProblems(t *testing.T) {
	skills := strings.Repeat("{},", 19_999) + "{}"
	_, err := decode.Card([]byte(`{"skills":[`+skills+`],"signatures":[`+skills+`]}`), "")
	wantLimit(t, err, "60000 missing")
}

func TestTenThousandRichSkillsAreWithinEveryLimit(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("rich-skills").Build(10_000))
	for _, target := range []model.Layout{model.Layout10, model.LayoutDual} {
		plan, err := convert.Card(card, convert.Options{Target: target})
		if err != nil {
			t.Fatal(err)
		}
		fixture.Parse(t, string(decode.Print(card, plan.Doc)))
	}
}
