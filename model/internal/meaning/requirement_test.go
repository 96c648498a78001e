package meaning_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func value(t *testing.T, json string) *model.Value {
	t.Helper()
	return fixture.Parse(t, `{"v":`+json+`}`).Doc.Get("v")
}

var declared = map[string]*model.Value{"a": model.NewObject(), "b": model.NewObject()}

func TestRequirementsAreReadInAnyShapeWithOneMeaning(t *testing.T) {
	for _, row := range []struct {
		name, json, want string
		spelling         meaning.Spelling
	}{
		{"flat", `[{"a":["y","x"],"b":[]},{"b":[]}]`, "a with x y AND b, OR b", meaning.Flat},
		{"wrapped", `[{"schemes":{"a":{"list":["x"]},"b":{}}}]`, "a with x AND b", meaning.Wrapped},
		{"wrapped beside a vendor key", `[{"schemes":{"a":{}},"x":1}]`, "a", meaning.Wrapped},
		{"bare scopes", `[{"schemes":{"a":["x"]}}]`, "a with x", meaning.BareScopes},
		{"no wrapper around wrapped scopes", `[{"a":{"list":["x"]}}]`, "a with x", meaning.Odd},
		{"a name alone", `["a"]`, "a", meaning.Odd},
		{"a list of names needs them all", `[{"schemes":["a","b"]}]`, "a AND b", meaning.Odd},
		{"a scheme named twice needs the scopes of both", `[{"a":["x"],"a":["y"]}]`, "a with x y", meaning.Odd},
		{"a wrapper written twice needs the schemes of both", `[{"schemes":{"a":{}},"schemes":{"b":{}}}]`, "a AND b", meaning.Odd},
		{"an empty requirement", `[{}]`, "nothing", meaning.Flat},
	} {
		t.Run(row.name, func(t *testing.T) {
			list := value(t, row.json)
			before := list.JSON()
			got, unreadable := meaning.Requirements(list, declared)
			if unreadable != nil || got.String() != row.want || got[0].Spelling != row.spelling {
				t.Fatalf("got %q as %+v, want %q in spelling %d", got, got, row.want, row.spelling)
			}
			if list.JSON() != before {
				t.Errorf("reading changed the list to %s", list.JSON())
			}
			for _, wrapped := range []bool{false, true} {
				written := model.NewArray(got[0].JSON(wrapped))
				if again, _ := meaning.Requirements(written, declared); !again.Same(got[:1]) {
					t.Errorf("%s means something else", written.JSON())
				}
			}
		})
	}
}

func TestUnreadableRequirementIsPointedAt(t *testing.T) {
	for json, want := range map[string]string{
		`true`: "/v", `{"undeclared":[]}`: "/v", `[{"a":[]},7]`: "/v/1", `[{"a":[1]}]`: "/v/0/a", `[{"schemes":{"a":{"other":[]}}}]`: "/v/0/schemes/a",
	} {
		if got, unreadable := meaning.Requirements(value(t, json), declared); got != nil || unreadable.Path() != want {
			t.Errorf("%s: got %v and %q, want %q", json, got, unreadable.Path(), want)
		}
	}
}

func TestOneEmptyAlternativeOpensTheAgent(t *testing.T) {
	for json, want := range map[string]bool{`[]`: true, `[{"a":[]},{}]`: true, `[{"schemes":{}}]`: true, `[{"a":[]}]`: false, `[null,{"a":[]}]`: false} {
		if got, _ := meaning.Requirements(value(t, json), declared); got.Open() != want {
			t.Errorf("%s: open is %v, want %v", json, got.Open(), want)
		}
	}
}
