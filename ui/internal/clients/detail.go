package clients

import (
	"cmp"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// detail explains a row. What matters most comes first, since a small terminal shows only the first lines.
func (t *table) detail(r row) []text.Line {
	lines := []text.Line{Summary(r.Result, r.walk)}
	add := func(label string, line text.Line) { lines = append(lines, text.Join(text.Accent(label+": "), line)) }
	best := r.Best()
	if r.Needs != "" {
		add("needs", text.Plain("It ships "+r.Needs+" and leaves it off. Turn that binding on in the client."))
	}
	if r.cause != nil {
		add("fix", text.Plain(sentence(r.cause.Fix)+t.alsoMends(r)))
	}
	if r.cause != nil && r.cause.Said != "" {
		lines = append(lines, findings.Said(r.cause))
	}
	if message := cmp.Or(best.Error, r.Error); message != "" {
		add("its user sees", text.Bad(oneLine(message)))
	}
	if best.URL != "" {
		add("calls", text.Plain(endpoint(best)))
		add("authentication that it sees", text.Plain(best.Authentication))
	}
	if r.cause != nil && r.cause.JSON != "" {
		add("corrected", text.Good(r.cause.JSON))
	}
	if len(r.further) > 0 {
		add("also hurt by", text.Plain(strings.Join(r.further, ", ")))
	}
	if note := countNote(r.Result); note != "" {
		lines = append(lines, text.Muted(note))
	}
	place := string(r.Outcome) + " " + phrase.Shorten(r.path(), 200)
	if r.cause != nil {
		place += " [" + r.cause.Rule + "]"
	}
	return append(lines, text.Muted(place))
}

// Summary says in one sentence how a client fares, and why. The path is nil before a probe.
func Summary(result sdk.Result, path *probe.Path) text.Line {
	best := result.Best()
	clause := best.Why
	switch {
	case best.Outcome == sdk.Unconfirmed:
		clause = "is unconfirmed: it " + best.Why
	case best.Outcome == sdk.Untyped:
		clause = "gets through, but hands the security schemes to its user as plain JSON"
	case best.Outcome == sdk.OK && fallsBack(result):
		clause = "gets through by falling back to protocol " + best.Version
	case best.Outcome == sdk.OK:
		clause = "gets through"
	}
	if result.Needs != "" {
		clause += ", once " + result.Needs + " is on"
	}
	r := row{Result: result, walk: path}
	if r.unwalked() && best.Outcome != sdk.Unconfirmed {
		clause = "was not walked. By the card alone, it " + clause
	}
	name := text.Strong(" " + findings.ClientName(result.Client.Name) + " ")
	return text.Join(r.standing().mark(), name, text.Plain(sentence(clause)))
}

func endpoint(result sdk.Result) string {
	words := strings.TrimSpace(result.Binding + " " + result.URL)
	if result.Version != "" {
		words += ", in protocol " + result.Version
	}
	if result.Tenant != "" {
		words += ", for the tenant " + phrase.Quote(result.Tenant)
	}
	return words
}

// countNote says why a client adds nothing to its generation's tally, or returns "" if it can.
func countNote(result sdk.Result) string {
	switch {
	case !result.Client.Ran:
		return "This client was not run: what it does is read from its source. Verdicts do not count it."
	case !result.Client.Current:
		return "Verdicts count only the current clients, with their default options, and so not this one."
	case result.LacksBinding:
		return "It ships none of the card's bindings, so the verdict does not count it."
	case fallsBack(result):
		return "It does not speak " + string(result.Client.Generation) + " here, so the verdict does not count it as through."
	}
	return ""
}

// alsoMends tells of the other clients that only the row's cause hurts, in a sentence that follows the fix.
// Beside current clients, several others are only counted.
func (t *table) alsoMends(r row) string {
	var mended, others []string
	for _, other := range t.rows {
		switch {
		case other.cause != r.cause || other.Client == r.Client || len(other.further) > 0:
		case other.Client.Current:
			mended = append(mended, other.Client.Name)
		case other.Client.Ran:
			others = append(others, other.Client.Name)
		}
	}
	if mended != nil && len(others) > 1 {
		others = []string{phrase.Count(len(others), "other client")}
	}
	mended = append(mended, others...)
	if mended == nil {
		return ""
	}
	last := len(mended) - 1
	if last == 0 {
		return " That also mends " + mended[0] + "."
	}
	return " That also mends " + strings.Join(mended[:last], ", ") + " and " + mended[last] + "."
}

func sentence(words string) string { return strings.TrimSuffix(words, ".") + "." }

// path returns the field that decides how the client fares: the one at fault, or else the address that it calls.
func (r row) path() string {
	best := r.Best()
	if r.cause != nil {
		return cmp.Or(best.Path, r.cause.Path)
	}
	return cmp.Or(best.Path, best.Interface)
}
