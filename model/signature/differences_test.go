package signature_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// told returns a line for each difference. One that clients use starts with "!".
func told(set *signature.Set) (lines []string) {
	for _, d := range set.Differences() {
		line := fmt.Sprintf("%s: %s (%s)", d.Path, d.Reason, names(d.Forms))
		if d.Used {
			line = "!" + line
		}
		lines = append(lines, line)
	}
	return lines
}

func TestEachDifferenceHasItsReason(t *testing.T) {
	const (
		reduced  = " (spec pruned pruned-python)"
		pruned   = " (pruned pruned-python)"
		bareName = "left out: nothing in it but a name, so it counts as empty"
		params   = "/capabilities/extensions/0/params"
		lost     = "!/securitySchemes: left out: lost in the JS SDK's typed card (pruned-no-schemes)"
	)
	for _, test := range []struct {
		fact, members string
		want          []string
	}{
		{"a plain card has none", ``, nil},
		{"an optional false stays in every form", `"capabilities":{"streaming":false}`, nil},
		{"a required string", `"description":""`, []string{"/description: left out: empty, although required" + pruned}},
		{"a required list", `"skills":[]`, []string{"/skills: left out: empty, although required" + pruned}},
		{"an optional string", `"iconUrl":""`, []string{"/iconUrl: left out: empty, although optional and set" + pruned}},
		{"a message that is neither", `"provider":{}`, []string{"/provider: left out: empty" + pruned}},
		{"a null", `"iconUrl":null`, []string{"/iconUrl: left out: null" + reduced}},
		{
			"a name that is required elsewhere is a default here", `"capabilities":{"extensions":[{"uri":"u","description":"","required":false}]}`,
			[]string{"/capabilities/extensions/0/description: left out: default" + reduced, "/capabilities/extensions/0/required: left out: default" + reduced},
		},
		{
			"a message that only defaults filled", `"capabilities":{"extensions":[]}`,
			[]string{"/capabilities: left out: empty, although required" + pruned, "/capabilities/extensions: left out: default" + reduced},
		},
		{"a vendor's key", `"x-owner":"me"`, []string{"/x-owner: left out: unknown to 1.0" + reduced}},
		{"a key that 0.3 reads", `"security":[{"b":[]}]`, []string{"!/security: left out: unknown to 1.0" + reduced}},
		{"a key that Go reads whatever its case", `"SKILLS":[]`, []string{"!/SKILLS: left out: unknown to 1.0" + reduced}},
		{"a key in snake_case", `"icon_url":"u"`, []string{`/icon_url: written under the key "iconUrl"` + reduced}},
		{"a requirement without scopes", bearer, []string{lost, "!/securityRequirements: " + bareName + " (pruned pruned-python pruned-no-schemes)"}},
		{
			"a requirement that lets anyone in", `"securityRequirements":[{"schemes":{"b":{"list":["r"]}}},{}]`,
			[]string{"!/securityRequirements/1: left out: an item that counts as empty" + pruned},
		},
		{"a scheme without members", `"securitySchemes":{"m":{"mtlsSecurityScheme":{}}}`, []string{"!/securitySchemes: " + bareName + pruned, lost}},
		{
			"a scope without a description", `"securitySchemes":{"o":{"oauth2SecurityScheme":{"flows":{"password":{"scopes":{"r":"Read","w":""}}}}}}`,
			[]string{lost, "!/securitySchemes/o/oauth2SecurityScheme/flows/password/scopes/w: " + bareName + pruned},
		},
		{
			"params are params, whatever their names", withParams(`{"uri":"u","name":"","security":[]}`),
			[]string{"!" + params + "/name: left out: empty, inside params" + pruned, "!" + params + "/security: left out: empty, inside params" + pruned},
		},
		{"a whole number", withParams(`{"n":5,"f":0.5}`), []string{params + "/n: written 5.0, not 5 (pruned-python)"}},
		{"text that is not ASCII", `"name":"Marée"`, []string{`/name: non-ASCII, escaped as \uXXXX (pruned-python)`}},
		{"a value of the wrong type", `"provider":"me"`, []string{"!/provider: left out: not the message that belongs here" + reduced}},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if got := told(setOf(t, cardWith(t, test.members))); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestPython03LeavesOutItsDefaultsAndAnUnscopedRequirement(t *testing.T) {
	payload := setOf(t, fixture.Card(t, "decode/load/examples/tide.json")).Get(signature.Python03)
	var omitted []string
	for _, o := range payload.Omitted {
		omitted = append(omitted, o.Value.Path())
	}
	used := []string{"/securitySchemes/bearer/type", "/securitySchemes/oauth/type", "/security/0"}
	if !slices.Equal(omitted, append([]string{"/protocolVersion", "/preferredTransport"}, used...)) ||
		!slices.Equal(payload.Uncovered(), used) {
		t.Errorf("it leaves out %q, of which clients use %q", omitted, payload.Uncovered())
	}
}

func TestTheFormsSpellValuesInTheirOwnWay(t *testing.T) {
	set := setOf(t, fixture.Parse(t, `{`+withParams(`{"\ufb33":1e16,"😀":0.00001,"a":[5,1.50,-0,"é\u007f"]}`)+`}`))
	for form, want := range map[signature.Form]string{
		signature.Pruned:       "{\"a\":[5,1.5,0,\"é\x7f\"],\"😀\":0.00001,\"\ufb33\":10000000000000000}",
		signature.PrunedPython: `{"a":[5.0,1.5,-0.0,"\u00e9\u007f"],"\ufb33":1e+16,"\ud83d\ude00":1e-05}`,
	} {
		if got := string(set.Get(form).Bytes); got != `{"capabilities":{"extensions":[{"params":`+want+`,"uri":"u"}]}}` {
			t.Errorf("%s is %s", form, got)
		}
	}
}

// work counts the bytes allocated, which unlike time is the same on a busy machine.
func work(t *testing.T, card *model.Card) (bytes uint64, differences int) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	differences = len(setOf(t, card).Differences())
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, differences
}

func TestTenTimesTheSkillsTakeAboutTenTimesTheWork(t *testing.T) {
	small, _ := work(t, fixture.Parse(t, string(fixture.WithSkills(t, 1_000))))
	large, differences := work(t, fixture.Parse(t, string(fixture.WithSkills(t, 10_000))))
	if large > 15*small || differences < 10_000 {
		t.Errorf("%d bytes against %d, for %d differences", large, small, differences)
	}
}

func BenchmarkPayloadsAndDifferences(b *testing.B) {
	for _, skills := range []int{1_000, 10_000} {
		card := fixture.Parse(b, string(fixture.WithSkills(b, skills)))
		b.Run(phrase.Count(skills, "skill"), func(b *testing.B) {
			for b.Loop() {
				setOf(b, card).Differences()
			}
		})
	}
}
