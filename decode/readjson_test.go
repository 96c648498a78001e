package decode_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// placed writes each problem as "kind path line:column".
func placed(card *model.Card, definition *schema.Definition) (list []string) {
	for _, p := range decode.ReadJSON(card, definition).Problems {
		at := card.Position(p.Offset)
		list = append(list, fmt.Sprintf("%s %s %d:%d", p.Kind, p.Path, at.Line, at.Column))
	}
	return list
}

func TestEachDialectUnderBothGenerations(t *testing.T) {
	for _, test := range []struct {
		file         string
		layout       model.Layout
		old, current string
	}{
		{"decode/load/examples/tide.json", model.Layout03, "clean", "lossy"},
		{"decode/load/examples/tide-1.0.json", model.Layout10, "lossy", "clean"},
		{"decode/load/examples/tide-dual.json", model.LayoutDual, "lossy", "lossy"},
		{"decode/load/examples/legacy.json", model.LayoutLegacy, "lossy", "lossy"},
		{"decode/load/examples/messy.json", model.Layout03, "fails", "fails"},
		{"testdata/cards/cases/scheme-protojson-in-v03.json", model.Layout03, "clean", "lossy"},
		{"testdata/cards/cases/oauth-two-flows-v03.json", model.Layout03, "clean", "lossy"},
		{"testdata/cards/cases/snake-case-keys.json", model.Layout10, "lossy", "clean"},
		{"testdata/cards/cases/empty-object.json", model.LayoutUnknown, "lossy", "lossy"},
		{"testdata/cards/served/go0.3.15.json", model.Layout03, "clean", "lossy"},
		{"testdata/cards/served/js0.3.14.json", model.Layout03, "clean", "lossy"},
		{"testdata/cards/served/py0.3.26.json", model.Layout03, "clean", "lossy"},
		{"testdata/cards/served/js1.3.0-compat.rest-v1-card.json", model.Layout03, "clean", "lossy"},
		{"testdata/cards/served/py1.1.0.json", model.Layout10, "lossy", "clean"},
	} {
		t.Run(filepath.Base(test.file), func(t *testing.T) {
			card, pair := fixture.Card(t, test.file), schema.DefaultPair()
			old, current := decode.ReadJSON(card, pair[0]), decode.ReadJSON(card, pair[1])
			if card.Layout != test.layout || old.Outcome() != test.old || current.Outcome() != test.current {
				t.Errorf(
					"layout %s; v0.3.0 %s %q; v1.0.1 %s %q",
					card.Layout,
					old.Outcome(),
					problems(old),
					current.Outcome(),
					problems(current),
				)
			}
		})
	}
}

func TestBoth03SpellingsHoldTheSameScheme(t *testing.T) {
	for typed, wrapped := range map[string]string{
		`{"type":"apiKey","in":"header","name":"K"}`:                                `{"apiKeySecurityScheme":{"location":"header","name":"K"}}`,
		`{"scheme":"bearer","type":"http"}`:                                         `{"httpAuthSecurityScheme":{"scheme":"bearer"}}`,
		`{"type":"oauth2","flows":{"password":{"tokenUrl":"t","scopes":{"r":""}}}}`: `{"oauth2SecurityScheme":{"flows":{"password":{"tokenUrl":"t","scopes":{"r":""}}}}}`,
		`{"type":"openIdConnect","openIdConnectUrl":"u"}`:                           `{"openIdConnectSecurityScheme":{"openIdConnectUrl":"u"}}`,
		`{"type":"mutualTLS"}`:                                                      `{"mtlsSecurityScheme":{}}`,
	} {
		for _, scheme := range []string{typed, wrapped} {
			// A scheme's name is its author's own, even one that looks like a wrapper.
			reading := decode.ReadJSON(
				fixture.Parse(t, `{"securitySchemes":{"apiKeySecurityScheme":`+scheme+`}}`),
				schema.Lookup("v0.3.0"),
			)
			if got := heldAt(t, reading, "/securitySchemes/apiKeySecurityScheme"); got != wrapped ||
				reading.Root.Child("security_schemes").Worst != 0 {
				t.Errorf("%s is held as %s, with %q", scheme, got, problems(reading))
			}
		}
	}
}

func TestBoth03SpellingsHoldTheSameRequirement(t *testing.T) {
	for requirement, want := range map[string]string{
		`{"x":["read"],"y":[]}`:                      `{"schemes":{"x":{"list":["read"]},"y":{}}}`,
		`{"schemes":{"x":{"list":["read"]},"y":{}}}`: `{"schemes":{"x":{"list":["read"]},"y":{}}}`,
		`{"schemes":["read"]}`:                       `{"schemes":{"schemes":{"list":["read"]}}}`,
		`{}`:                                         `{}`,
	} {
		reading := decode.ReadJSON(fixture.Parse(t, `{"security":[`+requirement+`]}`), schema.Lookup("v0.3.0"))
		if got := heldAt(t, reading, "/security/0"); got != want || len(faults(reading)) > 0 {
			t.Errorf("%s is held as %s, with %q", requirement, got, faults(reading))
		}
	}
}

func TestValuesThatOnlyJSONHasAreCleanAndListed(t *testing.T) {
	card := fixture.Parse(t, `{"iconUrl":"i","capabilities":{"stateTransitionHistory":true},
		"securitySchemes":{"o":{"type":"oauth2","flows":{"implicit":{},"password":{}}}}}`)
	reading := decode.ReadJSON(card, schema.Lookup("v0.3.0"))
	var paths []string
	for _, n := range reading.JSONOnly {
		paths = append(paths, n.Path())
	}
	if want := []string{
		"/iconUrl",
		"/capabilities/stateTransitionHistory",
		"/securitySchemes/o/flows/password",
	}; !slices.Equal(paths, want) ||
		len(faults(reading)) > 0 {
		t.Errorf("JSON only: %q; faults: %q", paths, faults(reading))
	}
}

func TestAFaultIsFlaggedWhereItStands(t *testing.T) {
	// Each fragment starts at line 2, column 1.
	for _, test := range []struct{ fact, definition, fragment, want, says string }{
		{"a string for a flag", "v1.0.1", `"capabilities":{"streaming":"true"}`, "fails /capabilities/streaming 2:29", "is a string where v1.0.1 needs true or false"},
		{"a list for a message", "v0.3.0", `"capabilities":["streaming"]`, "fails /capabilities 2:16", "is a list where"},
		{"a string for a skill", "v1.0.1", `"skills":["a"]`, "fails /skills/0 2:11", `item 0 of "skills"`},
		{"null in a list", "v1.0.1", `"defaultInputModes":[null]`, "fails /defaultInputModes/0 2:22", "is null where"},
		{"null for a required field", "v1.0.1", `"name":null`, "missing /name 2:1", "which is null"},
		{"an absent field, at its parent", "v0.3.0", `"provider":{"url":"u"}`, "missing /provider/organization 2:1", "which is missing"},
		{"an absent field by its 0.3 key", "v0.3.0", `"securitySchemes":{"k":{"type":"apiKey","name":"K"}}`, "missing /securitySchemes/k/in 2:20", "requires in"},
		{"the earlier of two keys", "v1.0.1", `"name":"a","name":"b"`, "dropped /name 2:1", "duplicate key"},
		{"one field in both spellings", "v1.0.1", `"icon_url":"a","iconUrl":"b"`, "dropped /icon_url 2:1", "duplicate key"},
		{"a repeated map key", "v1.0.1", `"securitySchemes":{"a/b":{},"a/b":{}}`, "dropped /securitySchemes/a~1b 2:20", "duplicate key"},
		{"a repeated type", "v0.3.0", `"securitySchemes":{"k":{"type":"x","type":"mutualTLS"}}`, "dropped /securitySchemes/k/type 2:25", "duplicate key"},
		{"a vendor key, in characters", "v0.3.0", `"name":"潮汐","x-fee":1`, "dropped /x-fee 2:13", `ignores "x-fee"`},
		{"the other generation's key", "v1.0.1", `"security":[]`, "dropped /security 2:1", "reads AgentCard.securityRequirements instead"},
		{"a typed scheme in 1.0", "v1.0.1", `"securitySchemes":{"k":{"type":"http"}}`, "dropped /securitySchemes/k/type 2:25", "from a wrapper"},
		{"a flat requirement in 1.0", "v1.0.1", `"securityRequirements":[{"k":[]}]`, "dropped /securityRequirements/0/k 2:26", `under "schemes"`},
		{"a type that does not exist", "v0.3.0", `"securitySchemes":{"k":{"type":"bearer"}}`, "fails /securitySchemes/k/type 2:32", "no kind of scheme"},
		{"scopes that are no list", "v0.3.0", `"security":[{"k":"read"}]`, "fails /security/0/k 2:18", "needs a list"},
		{
			"two flows in ProtoJSON", "v0.3.0", `"securitySchemes":{"k":{"oauth2SecurityScheme":{"flows":{"implicit":{},"password":{}}}}}`,
			"fails /securitySchemes/k/oauth2SecurityScheme/flows/password 2:72", "only one of implicit and password",
		},
		{"a number past a double", "v1.0.1", `"signatures":[{"header":{"n":1e999}}]`, "fails /signatures/0/header/n 2:26", "too large"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card, definition := fixture.Parse(t, "{\n"+test.fragment+`,"version":"9"}`), schema.Lookup(test.definition)
			reading, got := decode.ReadJSON(card, definition), placed(card, definition)
			i := slices.Index(got, test.want)
			if i < 0 || len(faults(reading)) > 1 {
				t.Fatalf("got %q, want %q and no other fault", got, test.want)
			}
			if message := reading.Problems[i].Message; !strings.Contains(message, test.says) {
				t.Errorf("it says %q, want %q", message, test.says)
			}
			if heldAt(t, reading, "/version") != `"9"` {
				t.Error("the fault hides what follows it")
			}
		})
	}
}

func TestNotSetFalseAndNullAreThreeThings(t *testing.T) {
	card := fixture.Parse(t, `{"capabilities":{"streaming":false,"pushNotifications":null}}`)
	capabilities := decode.ReadJSON(card, schema.Lookup("v1.0.1")).Root.Child("capabilities")
	off, null, unset := capabilities.Child("streaming"), capabilities.Child("push_notifications"), capabilities.Child("extended_agent_card")
	if !off.Read() || off.Text != "false" || null.Read() || null.Text != "null" || unset != nil ||
		capabilities.Worst != 0 {
		t.Errorf("got %+v, %+v and %+v", off, null, unset)
	}
}

func TestEncodingsAndLineEndsReadLikeTheCleanFile(t *testing.T) {
	clean := fixture.Card(t, "decode/load/examples/messy.json")
	content, definition := clean.Text.Content, schema.Lookup("v1.0.1")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(content)
	for name, input := range map[string]string{
		"a BOM": "\ufeff" + content, "UTF-16LE": little, "UTF-16BE": big,
		"CRLF": strings.ReplaceAll(content, "\n", "\r\n"), "CR": strings.ReplaceAll(content, "\n", "\r"),
	} {
		card := fixture.Parse(t, input)
		if got, want := placed(card, definition), placed(clean, definition); !card.Doc.Equal(clean.Doc) ||
			!slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestACardInAJSONRPCReplyKeepsItsOwnPathsAndTheFilesLines(t *testing.T) {
	card := fixture.Parse(t, "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":\n{\"url\":\"u\"}}")
	if got := placed(card, schema.Lookup("v1.0.1")); card.Layout != model.Layout03 ||
		!slices.Contains(got, "dropped /url 2:2") {
		t.Errorf("layout %s, with %q", card.Layout, got)
	}
	if len(card.Notes) != 1 || !strings.Contains(card.Notes[0], "JSON-RPC reply") {
		t.Errorf("the notes are %q", card.Notes)
	}
}
