package model_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	const text = `{"a":1,"b":[2],"a":3}`
	doc, yes := object(t, text), model.NewBool(true)
	for _, test := range []struct {
		fact   string
		edited *model.Value
		want   string
	}{
		{"With replaces the value that counts", doc.With("a", yes), `{"a":1,"b":[2],"a":true}`},
		{"With adds at the end", doc.With("c", yes), `{"a":1,"b":[2],"a":3,"c":true}`},
		{"With adds after the first key that is there", doc.With("c", yes, "x", "b", "a"), `{"a":1,"b":[2],"c":true,"a":3}`},
		{"Without removes every repeat", doc.Without("a"), `{"b":[2]}`},
		{"Without can remove everything", doc.Without("a", "b"), `{}`},
		{"Renamed keeps the place", doc.Renamed("b", "c"), `{"a":1,"c":[2],"a":3}`},
		{"WithItems replaces the items", doc.Get("b").WithItems([]*model.Value{yes}), `[true]`},
		{"WithScalar may change the type", doc.Get("a").WithScalar(model.String, "3"), `"3"`},
	} {
		if got := test.edited.JSON(); got != test.want || !test.edited.Edited || !test.edited.FromInput() {
			t.Errorf(
				"%s: got %s, edited %t, from the input %t",
				test.fact,
				got,
				test.edited.Edited,
				test.edited.FromInput(),
			)
		}
	}
	if got := doc.JSON(); got != text {
		t.Errorf("the original became %s", got)
	}
}

func TestAnEditThatChangesNothingReturnsTheSameValue(t *testing.T) {
	doc := object(t, `{"a":1}`)
	for name, edited := range map[string]*model.Value{
		"With":       doc.With("a", doc.Get("a")),
		"WithScalar": doc.With("a", doc.Get("a").WithScalar(model.Number, "1")),
		"Without":    doc.Without("b"),
		"Renamed":    doc.Renamed("b", "c"),
	} {
		if edited != doc {
			t.Errorf("%s made a copy", name)
		}
	}
}
