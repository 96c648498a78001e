package convert_test

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
)

// What must hold of any conversion, for generated, fuzzed and real cards alike.

func checkPromises(t tester, o *outcome) {
	t.Helper()
	checkNothingVanishes(t, o)
	checkSettled(t, o)
	checkPlan(t, o)
	checkLostClientsAreNamed(t, o)
}

func checkSettled(t tester, o *outcome) {
	t.Helper()
	again, err := convert.Card(o.output, o.options)
	if err != nil {
		failf(t, "a second conversion is refused: %v\n%s", err, o)
	}
	if again.Doc != o.output.Doc {
		failf(t, "a second conversion gives\n     %s\n%s", again.Doc.JSON(), o)
	}
	if again.Assumed {
		failf(t, "a second conversion assumes a version\n%s", o)
	}
}

// checkPlan holds the plan to what the screens rely on.
func checkPlan(t tester, o *outcome) {
	t.Helper()
	doc := o.input.Doc
	for _, edit := range o.Edits {
		if edit.Before != doc {
			failf(t, "%s does not start where the step before it ended\n%s", edit.Step.Name, o)
		}
		doc = edit.After
		for _, note := range edit.Notes {
			if note.Kind == convert.Lost && o.input.Wire == nil && note.Path == "" {
				failf(t, "a loss has no path\n%s", o)
			}
		}
	}
	if doc != o.Doc || o.output.Doc.JSON() != doc.JSON() {
		failf(t, "the last step, the result and the printed result differ\n%s", o)
	}
	if layout := o.output.Layout; layout != o.options.Target {
		failf(t, "the result has the layout %s\n%s", layout, o)
	}
}

// checkNothingVanishes looks for each scalar of the input in the printed output, or else in the loss list.
func checkNothingVanishes(t tester, o *outcome) {
	t.Helper()
	found := map[string]bool{}
	walk(o.output.Doc, func(key string, v *model.Value) {
		found[gist("", key)], found[gist(key, v.Text)] = true, true
	})
	explained := map[string]bool{}
	for _, note := range slices.Concat(o.Notes(convert.Moved), o.Notes(convert.Mended)) {
		explained[note.Path] = true
	}
	// A dual card says most things twice, and one report of each is enough.
	walk(o.input.Doc, func(key string, v *model.Value) {
		// These go on purpose, and a note of their own must say so: a version
		// that is declared anew, a false default, and a name for "no authentication".
		version := strings.HasPrefix(fold(key), "protocolversion")
		harmless := version || slices.Contains([]string{"false", "none", "public"}, strings.ToLower(v.Text))
		if o.lost(v.Path()) || harmless && explained[v.Path()] || version && (o.Assumed || o.options.Speaks != nil) {
			found[gist(key, v.Text)] = true
		}
	})
	walk(o.input.Doc, func(key string, v *model.Value) {
		if v.Set() && v.Text != "" && !found[gist(key, v.Text)] {
			failf(t, "%s = %s is neither in the output nor listed as lost\n%s", v.Path(), v.JSON(), o)
		}
	})
}

var synonyms = map[string]string{
	"rest":                              "httpjson",
	"httpauth":                          "http",
	"bearer":                            "http",
	"httpauthsecurityscheme":            "http",
	"apikeysecurityscheme":              "apikey",
	"oauth2securityscheme":              "oauth2",
	"openidconnectsecurityscheme":       "openidconnect",
	"mtlssecurityscheme":                "mutualtls",
	"supportsauthenticatedextendedcard": "extendedagentcard",
	"supportsextendedagentcard":         "extendedagentcard",
}

// gist is equal for the spellings of one value. A flag's true or false counts only under its own key.
func gist(key, text string) string {
	name := fold(model.MinorVersion(text))
	name = cmp.Or(synonyms[name], name)
	if key = cmp.Or(synonyms[fold(key)], fold(key)); slices.Contains([]string{"streaming", "statetransitionhistory", "extendedagentcard", "pkcerequired"}, key) {
		return key + "=" + name
	}
	return name
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// canonical writes a card so that key order, list order and explicit defaults make no difference.
func canonical(v *model.Value) string {
	if v.Kind != model.Object && v.Kind != model.Array {
		return v.JSON()
	}
	var parts []string
	for _, m := range v.Members {
		part := canonical(m.Value)
		isDefault := slices.Contains([]string{"false", `""`, "[]"}, part) ||
			part == "{}" && (m.Key == "schemes" || m.Key == "scopes")
		if v.Kind == model.Array || !isDefault {
			parts = append(parts, m.Key+":"+part)
		}
	}
	slices.Sort(parts)
	opening, closing := v.Brackets()
	return opening + strings.Join(slices.Compact(parts), ",") + closing
}

// checkSameNormal holds of a conversion that declares what the card did and loses nothing but signatures.
func checkSameNormal(t tester, o *outcome) {
	t.Helper()
	before, after := convert.Normal(o.input).Without("signatures"), convert.Normal(o.output).Without("signatures")
	if canonical(before) != canonical(after) {
		failf(t, "one agent has two normal forms\n%s\n%s\n%s", decode.Indented(before), decode.Indented(after), o)
	}
}
