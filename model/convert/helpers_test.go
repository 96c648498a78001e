package convert_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// TestMain makes every run draw the same cards. -rapid.seed and -rapid.checks still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "20250730", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const to10, to03, toDual = model.Layout10, model.Layout03, model.LayoutDual

var (
	targets = []model.Layout{to10, to03, toDual}

	speaks03   = []schema.Generation{schema.Gen03}
	speaks10   = []schema.Generation{schema.Gen10}
	speaksBoth = []schema.Generation{schema.Gen03, schema.Gen10}
	statements = [][]schema.Generation{nil, speaks03, speaks10, speaksBoth}
)

// A tester is what testing.T and rapid.T have in common.
type tester interface {
	Helper()
	Fatal(args ...any)
}

func failf(t tester, format string, args ...any) {
	t.Helper()
	t.Fatal(fmt.Sprintf(format, args...))
}

func parse(t tester, text string) *model.Card {
	t.Helper()
	card, err := decode.Card([]byte(text), decode.JSON)
	if err != nil {
		failf(t, "%v in %s", err, text)
	}
	return card
}

// An outcome is a conversion with its result as a user gets it: printed, and read again.
type outcome struct {
	*convert.Plan
	options       convert.Options
	input, output *model.Card
}

// attempt returns nil for a refusal, which must say why and show a way out.
func attempt(t tester, card *model.Card, options convert.Options) *outcome {
	t.Helper()
	plan, err := convert.Card(card, options)
	if err == nil {
		return &outcome{plan, options, card, parse(t, string(decode.Print(card, plan.Doc)))}
	}
	if refusal, ok := errors.AsType[*model.Error](err); !ok || refusal.Blame != model.BlameCard || refusal.Hint == "" {
		failf(t, "%#v is not a refusal with a way out", err)
	}
	return nil
}

func mustConvert(t tester, card *model.Card, target model.Layout, speaks ...schema.Generation) *outcome {
	t.Helper()
	options := convert.Options{Target: target, Speaks: speaks}
	o := attempt(t, card, options)
	if o == nil {
		_, err := convert.Card(card, options)
		failf(t, "%v\n%s", err, card.Doc.JSON())
	}
	return o
}

func (o *outcome) String() string {
	return fmt.Sprintf("to %s, speaking %v\n in: %s\nout: %s\n%s", o.options.Target, o.options.Speaks,
		o.input.Doc.JSON(), o.output.Doc.JSON(), strings.Join(o.account(), "\n"))
}

// account returns every note as "kind path: text".
func (o *outcome) account() (lines []string) {
	for _, edit := range o.Edits {
		for _, note := range edit.Notes {
			lines = append(lines, fmt.Sprintf("%s %s: %s", note.Kind, note.Path, note.Text))
		}
	}
	return lines
}

func (o *outcome) lostPaths() (paths []string) {
	for _, note := range o.Notes(convert.Lost) {
		paths = append(paths, note.Path)
	}
	return paths
}

func (o *outcome) lost(path string) bool {
	return slices.ContainsFunc(o.lostPaths(), func(ancestor string) bool { return model.Under(path, ancestor) })
}

func walk(v *model.Value, visit func(key string, v *model.Value)) {
	var down func(string, *model.Value)
	down = func(key string, v *model.Value) {
		visit(key, v)
		for _, m := range v.Members {
			if v.Kind == model.Object {
				key = m.Key
			}
			down(key, m.Value)
		}
	}
	down("", v)
}

func kv(key string, value *model.Value) model.Member { return model.Member{Key: key, Value: value} }

func str(text string) *model.Value            { return model.NewString(text) }
func number(text string) *model.Value         { return &model.Value{Kind: model.Number, Text: text} }
func null() *model.Value                      { return &model.Value{Kind: model.Null, Text: "null"} }
func list(items ...*model.Value) *model.Value { return model.NewArray(items...) }

// object leaves out the members that have no value.
func object(members ...model.Member) *model.Value {
	return model.NewObject(
		slices.DeleteFunc(slices.Clone(members), func(m model.Member) bool { return m.Value == nil })...)
}

func snake(key string) string {
	var out strings.Builder
	for _, r := range key {
		if unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
