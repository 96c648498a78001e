// Package signatures shows a card's signatures and canonical forms, on the Signatures screen and as text.
//
// A canonical form is the exact bytes that one SDK signs. Start with rows.go, which has the rows that the screen
// (table.go) and the commands (text.go) share. warnings.go says what a valid signature still does not prove.
package signatures

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Text tells a whole verification.
func Text(set *signature.Set, results []signature.Result) (lines []text.Line) {
	indent := func(more ...text.Line) { lines = append(lines, text.Indent(2, more...)...) }
	headline, detail := overall(set, results)
	if len(results) == 0 {
		headline = text.Warn("the card has no signatures")
	}
	lines = append(lines, headline)
	indent(detail...)
	for _, warning := range Warnings(set, results) {
		lines = append(lines, text.Join(text.Warn("warning: "), text.Plain(warning)))
	}
	for _, r := range results {
		lines = append(lines, nil, resultRow(r).line())
		indent(resultDetail(r)...)
	}
	lines = append(lines, nil, text.Strong(formsTitle))
	for _, payload := range payloadRows(set) {
		indent(payload.line())
	}
	for i, d := range set.Differences() {
		if i == 0 {
			lines = append(lines, nil, text.Strong(differencesTitle))
		}
		indent(differenceRow(d).line())
	}
	return lines
}

// Account tells what signing did, who will accept it, and what stays uncovered.
func Account(set *signature.Set, signed *signature.Signed) (lines []text.Line) {
	var forms []signature.Form
	for _, payload := range signed.Added {
		equal := set.Equal(payload.Bytes)
		forms = append(forms, equal...)
		lines = append(lines, labelled("signed", text.Plain(formNames(equal))))
		lines = append(lines, labelled("  uncovered", uncovered(payload.Uncovered())))
	}
	checksASignedForm := func(v signature.Verifier) bool { return slices.Contains(forms, v.Form) }
	lines = append(lines, acceptance(set, checksASignedForm)...)
	if signed.Kept > 0 {
		lines = append(lines, labelled("kept", text.Plain(phrase.Count(signed.Kept, "earlier signature"))))
	}
	for _, removed := range signed.Removed {
		lines = append(lines, labelled("removed", text.Plain(removed)))
	}
	if set.LosesSchemesInResolver() && !slices.Contains(forms, signature.PrunedNoSchemes) {
		lines = append(lines, text.Join(text.Warn("warning: "), text.Plain(resolverWarning)))
	}
	for _, obstacle := range obstacles(set) {
		lines = append(lines, text.Join(text.Warn("warning: "), text.Plain(obstacle)))
	}
	return lines
}
