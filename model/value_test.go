package model_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func object(t *testing.T, text string) *model.Value {
	t.Helper()
	return fixture.Parse(t, text).Doc
}

func TestAnAbsentValueCanBeRead(t *testing.T) {
	var v *model.Value
	if v.Set() || v.True() || v.Is(model.Null) || v.FromInput() || !v.Empty() || !v.Equal(nil) {
		t.Error("an absent value passes for one that is there")
	}
	if text := v.Str() + v.Path() + v.InputKey() + v.JSON(); text != "" {
		t.Errorf("an absent value has the text %q", text)
	}
	if v.Get("a") != nil || v.Items() != nil || v.Entries() != nil || v.Nearest("/0/a") != nil {
		t.Error("an absent value has members")
	}
}

func TestOrderRepeatsAndSpellingsSurvive(t *testing.T) {
	const text = `{"b":1.10,"a":[1e3,null,"\"é\n"],"b":-0}`
	doc := object(t, text)
	if got := doc.JSON(); got != text {
		t.Errorf("got %s", got)
	}
	if got := doc.Get("b").Text; got != "-0" {
		t.Errorf("of a repeated key, %s counts and not the last", got)
	}
}

func TestEqual(t *testing.T) {
	for _, test := range []struct {
		fact, a, b string
		want       bool
	}{
		{"key order does not count", `{"a":1,"b":{"c":2,"d":3}}`, `{"b":{"d":3,"c":2},"a":1}`, true},
		{"escapes do not count", `{"a":"\u0041"}`, `{"a":"A"}`, true},
		{"list order counts", `{"a":[1,2]}`, `{"a":[2,1]}`, false},
		{"the type counts", `{"a":"1"}`, `{"a":1}`, false},
		{"null is not absence", `{"a":null}`, `{}`, false},
		{"an empty list is not an empty object", `{"a":[]}`, `{"a":{}}`, false},
		{"the order of a repeated key counts", `{"a":1,"b":0,"a":2}`, `{"b":0,"a":2,"a":1}`, false},
	} {
		if got := object(t, test.a).Equal(object(t, test.b)); got != test.want {
			t.Errorf("%s: got %t", test.fact, got)
		}
	}
}

func TestNearestAndPathAgreeOnPointers(t *testing.T) {
	doc := object(t, `{"a/b":{"~1":[0,{"":true}]},"0":1}`)
	for path, want := range map[string]string{
		"":               "",
		"/0":             "/0",
		"/a~1b/~01/1/":   "/a~1b/~01/1/",
		"/a~1b/~01/2":    "/a~1b/~01",
		"/a~1b/~01/-1":   "/a~1b/~01",
		"/a~1b/absent/0": "/a~1b",
	} {
		if got := doc.Nearest(path).Path(); got != want {
			t.Errorf("nearest to %q is %q, want %q", path, got, want)
		}
	}
}

func TestUnderComparesWholeTokens(t *testing.T) {
	for path, want := range map[string]bool{"/skills/1": true, "/skills/1/id": true, "/skills/10": false, "/skills": false} {
		if got := model.Under(path, "/skills/1"); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}
