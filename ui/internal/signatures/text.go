// Package signatures shows a card's signatures and canonical forms, on the Signatures screen and as text.
package signatures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func names(forms []signature.Form) string {
	words := make([]string, len(forms))
	for i, form := range forms {
		words[i] = string(form)
	}
	return strings.Join(words, ", ")
}

func labelled(label string, line text.Line) text.Line {
	return text.Join(text.Muted(label).Pad(13), line)
}

func resultRow(r signature.Result) text.Line {
	status, outcome := text.Bad("✗ invalid"), r.Why
	switch {
	case r.Status == signature.NoKey:
		status = text.Warn("? no-key")
	case r.Status == signature.Valid && r.Key.NamedByCard:
		status, outcome = text.Warn("✓ valid"), "matches its own jku, as "+names(r.Forms)
	case r.Status == signature.Valid:
		status, outcome = text.Good("✓ valid"), "verified with your key, as "+names(r.Forms)
	}
	return text.Join(status.Pad(11), text.Strong(phrase.Shorten(cmp.Or(r.KeyID, "no kid"), 80)), text.Muted(" "+phrase.Shorten(r.Algorithm, 20)+"  "), text.Plain(outcome))
}

func resultDetail(r signature.Result) (lines []text.Line) {
	if r.Status == signature.Valid {
		accepting := cmp.Or(strings.Join(r.AcceptedBy, ", "), "none of the SDKs")
		lines = []text.Line{labelled("good for", text.Plain(accepting))}
		lines = append(lines, labelled("uncovered", uncovered(r.Uncovered)), labelled("key", text.Plain(r.Key.String())))
	} else {
		lines = append(lines, text.Plain(r.Why))
	}
	if r.Header != "" {
		lines = append(lines, labelled("header", text.Plain(phrase.Shorten(r.Header, 2000))))
	}
	if header := r.Value.Get("header"); header != nil {
		lines = append(lines, labelled("unprotected", text.Plain(phrase.Shorten(header.JSON(), 2000))))
	}
	return lines
}

func uncovered(paths []string) text.Line {
	if len(paths) == 0 {
		return text.Good("nothing that clients use")
	}
	return text.Warn(phrase.Shorten(strings.Join(paths, ", "), 4000))
}

// overall judges the card as a whole: an SDK accepts it if it accepts any one signature.
func overall(set *signature.Set, results []signature.Result) (headline text.Line, detail []text.Line) {
	valid := slices.DeleteFunc(slices.Clone(results), func(r signature.Result) bool { return r.Status != signature.Valid })
	count := fmt.Sprintf("verified: %d of %s", len(valid), phrase.Count(len(results), "signature"))
	if len(valid) == 0 {
		return text.Bad(count), nil
	}
	detail = acceptance(set, func(v signature.Verifier) bool {
		return slices.ContainsFunc(valid, func(r signature.Result) bool { return slices.Contains(r.AcceptedBy, v.Name) })
	})
	if len(valid) < len(results) {
		return text.Warn(count), detail
	}
	return text.Good(count), detail
}

// Warnings returns what "valid" alone would hide.
func Warnings(set *signature.Set, results []signature.Result) (warnings []string) {
	valid := slices.DeleteFunc(slices.Clone(results), func(r signature.Result) bool { return r.Status != signature.Valid })
	some := func(test func(signature.Result) bool) bool { return slices.ContainsFunc(valid, test) }
	under := func(form signature.Form) func(signature.Result) bool {
		return func(r signature.Result) bool { return slices.Contains(r.Forms, form) }
	}
	if slices.ContainsFunc(results, func(failed signature.Result) bool {
		return failed.Status == signature.Invalid && failed.Refusal == "" && some(func(r signature.Result) bool { return r.KeyID == failed.KeyID })
	}) {
		warnings = append(warnings, "one key's signatures disagree: the card has probably been changed, in a part that the valid ones do not cover")
	}
	for _, r := range results {
		for _, warning := range r.Warnings() {
			warnings = append(warnings, r.Value.Path()+": "+warning)
		}
	}
	if len(valid) > 0 && !some(under(signature.Spec)) {
		warnings = append(warnings, "it verifies only outside the specification's form, so a verifier that follows section 8.4.1 rejects it")
	}
	if len(valid) > 0 && !some(func(r signature.Result) bool { return !r.Key.NamedByCard }) {
		warnings = append(warnings, "the key came from the card's own jku, which proves only self-consistency: whoever can change the card can change that")
	}
	if len(valid) > 0 && !some(func(r signature.Result) bool { return len(r.Uncovered) == 0 }) {
		warnings = append(warnings, "no valid signature covers all that clients use; what is not covered can be changed unnoticed")
	}
	if some(under(signature.Pruned)) && !some(under(signature.Raw)) && set.Get(signature.PrunedNoSchemes) != nil {
		warnings = append(warnings, "the pruned form leaves out a requirement without scopes, so the removal of one cannot be seen")
	}
	if some(under(signature.Pruned)) && !some(under(signature.PrunedNoSchemes)) && set.LosesSchemesInResolver() {
		warnings = append(warnings, resolverWarning)
	}
	if len(valid) > 0 {
		warnings = append(warnings, obstacles(set)...)
	}
	return warnings
}

// obstacles says which SDKs no signature can satisfy, and why.
func obstacles(set *signature.Set) (warnings []string) {
	for _, verifier := range set.Verifiers() {
		if verifier.Obstacle != "" {
			warnings = append(warnings, verifier.Name+" "+verifier.Obstacle)
		}
	}
	return warnings
}

const resolverWarning = "through its resolver, JS 1.3.0 checks this card without its schemes, and rejects good signatures (a2a-js issue 663)"

// payloadRows names each distinct payload with a letter, so that equal ones are seen at a glance.
func payloadRows(set *signature.Set) (rows []text.Line) {
	var firsts []signature.Form
	for _, p := range set.Payloads {
		first := set.Equal(p.Bytes)[0]
		if first == p.Form {
			firsts = append(firsts, first)
		}
		rows = append(rows, text.Join(text.Accent(fmt.Sprintf("%c ", 'A'+slices.Index(firsts, first))), text.Plain(string(p.Form)).Pad(18),
			text.Muted(fmt.Sprintf("%5d bytes  %s", len(p.Bytes), p.Form.About()))))
	}
	return rows
}

func differenceRow(d signature.Difference) text.Line {
	mark := text.Space(2)
	if d.Used {
		mark = text.Warn("° ")
	}
	return text.Join(mark, text.Plain(phrase.Shorten(d.Path, 200)).Pad(32), text.Plain(" "+d.Reason), text.Muted(" · "+names(d.Forms)))
}

const (
	formsTitle       = "What each form signs (the same letter, the same bytes)"
	differencesTitle = "Where the forms differ (° marks what clients use)"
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
		lines = append(lines, nil, resultRow(r))
		if detail := resultDetail(r); r.Status == signature.Valid {
			indent(detail...)
		} else {
			indent(detail[1:]...) // the row has said why
		}
	}
	lines = append(lines, nil, text.Strong(formsTitle))
	indent(payloadRows(set)...)
	for i, d := range set.Differences() {
		if i == 0 {
			lines = append(lines, nil, text.Strong(differencesTitle))
		}
		indent(differenceRow(d))
	}
	return lines
}

// Account tells what signing did, who will accept it, and what stays uncovered.
func Account(set *signature.Set, signed *signature.Signed) (lines []text.Line) {
	var forms []signature.Form
	for _, payload := range signed.Added {
		equal := set.Equal(payload.Bytes)
		forms = append(forms, equal...)
		lines = append(lines, labelled("signed", text.Plain(names(equal))), labelled("  uncovered", uncovered(payload.Uncovered())))
	}
	lines = append(lines, acceptance(set, func(v signature.Verifier) bool { return slices.Contains(forms, v.Form) })...)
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

func acceptance(set *signature.Set, accepts func(signature.Verifier) bool) []text.Line {
	var accepting, rejecting []string
	for _, verifier := range set.Verifiers() {
		if verifier.Obstacle == "" && accepts(verifier) {
			accepting = append(accepting, verifier.Name)
		} else {
			rejecting = append(rejecting, verifier.Name)
		}
	}
	lines := []text.Line{labelled("accepted by", text.Good(cmp.Or(strings.Join(accepting, ", "), "no SDK")))}
	if rejecting != nil {
		lines = append(lines, labelled("rejected by", text.Bad(strings.Join(rejecting, ", "))))
	}
	return lines
}
