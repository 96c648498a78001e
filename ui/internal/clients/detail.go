package clients

import (
	"cmp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// detail explains a row. What matters most comes first, since a small terminal shows only the first lines.
func (t *table) detail(r row) []text.Line { return append(t.essentials(r), background(r)...) }

// essentials says how a client fares, how to mend that, and which error its user sees.
func (t *table) essentials(r row) []text.Line {
	lines := []text.Line{Summary(r.Result, r.walk)}
	if r.Needs != "" {
		advice := "The client ships " + r.Needs + " and leaves it off. Turn that binding on in the client."
		lines = append(lines, labelled("needs", text.Plain(advice)))
	}
	if r.cause != nil {
		lines = append(lines, labelled("fix", text.Plain(sentence(r.cause.Fix)+t.alsoMends(r))))
	}
	if r.cause != nil && r.cause.Said != "" {
		lines = append(lines, findings.Said(r.cause))
	}
	if message := cmp.Or(r.Best().Error, r.Error); message != "" {
		lines = append(lines, labelled("its user sees", text.Bad(oneLine(message))))
	}
	return lines
}

// essentialHeight returns how many lines a row's essentials take at a width.
func (t *table) essentialHeight(r row, width int) int {
	const mostCells = 1000 // An error can quote a whole card, and wrapping that would be slow.
	height := 0
	for _, line := range t.essentials(r) {
		height += len(line.Cut(mostCells).Wrap(width))
	}
	return height
}

// background says what a client calls, what else hurts it, and which field decides its outcome.
func background(r row) (lines []text.Line) {
	if best := r.Best(); best.URL != "" {
		lines = append(lines, labelled("calls", text.Plain(endpoint(best))))
		lines = append(lines, labelled("authentication that it sees", text.Plain(best.Authentication)))
	}
	if r.cause != nil && r.cause.JSON != "" {
		lines = append(lines, labelled("corrected", text.Good(r.cause.JSON)))
	}
	if len(r.further) > 0 {
		lines = append(lines, labelled("also hurt by", text.Plain(strings.Join(r.further, ", "))))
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

func labelled(label string, line text.Line) text.Line {
	return text.Join(text.Accent(label+": "), line)
}

// Summary says in one sentence how a client fares, and why. The path is nil before a probe.
func Summary(result sdk.Result, path *sdk.Result) text.Line {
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

// endpoint names the binding and the address that a client calls, with any version and tenant.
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
		generation := string(result.Client.Generation)
		return "It does not speak " + generation + " here, so the verdict does not count it as through."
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
	return " That also mends " + phrase.Enumerate(mended) + "."
}

// sentence ends some words with exactly one full stop.
func sentence(words string) string { return strings.TrimSuffix(words, ".") + "." }

// path returns the field that decides how the client fares: the one at fault, or else the address that it calls.
func (r row) path() string {
	best := r.Best()
	if r.cause != nil {
		return cmp.Or(best.Path, r.cause.Path)
	}
	return cmp.Or(best.Path, best.Interface)
}
