// Package sides is the two-sided view: what two definitions read from the same input, next to each other.
//
// Read fields.go first. [Fields] pairs the nodes of two readings into rows (pair.go), with the field number between
// them. cell.go says what each side shows on a row, and detail.go explains the row. [Bytes] (bytes.go) does the same
// for each run of protobuf bytes.
package sides

import (
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Columns returns two sides with the field number between them. The wider side, if there is one, gets more of the
// room that a terminal has beyond 80 columns.
func Columns(left, right text.Line, wider int) []table.Column {
	const usual, wide, halfOf80 = 2, 3, 34
	shares := [2]int{usual, usual}
	if wider != Neither {
		shares[wider] = wide
	}
	return []table.Column{
		{Title: left, Share: shares[0], Least: halfOf80, Nests: true},
		{Title: text.Muted("#")},
		{Title: right, Share: shares[1], Least: halfOf80, Nests: true},
	}
}

// Neither stands in the place of a side.
const Neither = -1

// problemWords says what a definition does to something that has a problem, from the worst kind down.
var problemWords = []struct {
	kind       model.ProblemKind
	verb, noun string
}{
	{model.Fails, "rejects", "value"},
	{model.Misread, "misreads", "field"},
	{model.Missing, "misses", "required field"},
	{model.Dropped, "ignores", "key"},
}

// Headline says in a few words what a definition makes of the card. Each clause is a run, the gravest first.
func Headline(reading *model.Reading) text.Line {
	line := text.Strong(reading.Definition.Name + " ")
	if failure := reading.Failure(); failure != nil && reading.Wire != nil {
		return text.Join(line, text.Bad("fails at byte "+strconv.Itoa(failure.Offset)))
	}
	var clauses []string
	var counts [model.Fails + 1]int
	for _, problem := range reading.Problems {
		switch {
		case problem.Cause == model.NoPlace: // The writer lost the value, and not this reader.
		case problem.Kind == model.Missing && isEndpoint(problem.Node):
			clauses = append(clauses, "finds no endpoint")
		default:
			counts[problem.Kind]++
		}
	}
	tone := theme.Muted
	if clauses != nil || counts[model.Fails]+counts[model.Misread]+counts[model.Missing] > 0 {
		tone = theme.Bad
	}
	for _, words := range problemWords {
		if reading.Wire != nil && words.kind == model.Dropped {
			words.verb = "drops"
			words.noun = "field"
		}
		if counts[words.kind] > 0 {
			clauses = append(clauses, words.verb+" "+phrase.Count(counts[words.kind], words.noun))
		}
	}
	if clauses == nil {
		return text.Join(line, text.Good("reads all of it"))
	}
	line = text.Join(line, text.In(tone, clauses[0]))
	for _, clause := range clauses[1:] {
		line = text.Join(line, text.In(tone, ", "+clause))
	}
	return line
}

// isEndpoint reports whether a node is the field in which its definition looks for the agent's address.
func isEndpoint(n *model.Node) bool {
	if n == nil || n.Field == nil || n.Field.Parent.Role != "AgentCard" {
		return false
	}
	return n.Field.Name == "url" || n.Field.Name == "supported_interfaces"
}

// worstUnder returns the first of the worst problems at or under a node that has one.
func worstUnder(n *model.Node) *model.Problem {
	for n.Problem == nil {
		asBad := slices.IndexFunc(n.Children, func(child *model.Node) bool { return child.Worst == n.Worst })
		n = n.Children[asBad]
	}
	return n.Problem
}

// Sentence says who can use a card, with any next step at its end. Of anything else, it says what each side reads.
func Sentence(card *analysis.Analysis, report *check.Report, next text.Line) view.Summary {
	if card.IsCard() {
		return view.Verdict(report, next)
	}
	if card.Card.Cut {
		words := "The capture is cut " + card.Card.WhereCut() + ", so no SDK can be judged."
		return view.Summary{view.Marked(view.Unconfirmed, words)}
	}
	var summary view.Summary
	for _, reading := range card.AsEncoded() {
		mark := view.Fails
		switch reading.Root.Worst {
		case 0:
			mark = view.Works
		case model.Dropped:
			mark = view.Degraded
		}
		summary = append(summary, view.Marked(mark, Headline(reading).String()+"."))
	}
	return summary
}
