package analysis

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// problemVerbs says what a definition does to a field that has a problem, from the worst kind down.
var problemVerbs = []struct {
	kind model.ProblemKind
	verb string
}{
	{model.Fails, "rejects"},
	{model.Misread, "misreads"},
	{model.Missing, "lacks"},
	{model.Dropped, "drops"},
}

// Headline says in a few words what a definition makes of the card.
func Headline(reading *model.Reading) text.Line {
	line := text.Strong(reading.Definition.Name + " ")
	failure := reading.Failure()
	if failure != nil && reading.Wire != nil {
		return text.Join(line, text.Bad("fails at byte "+strconv.Itoa(failure.Offset)))
	}
	clauses, tone := problemClauses(reading)
	switch {
	case len(clauses) == 0 && len(reading.Problems) > 0: // Some values never reached the bytes.
		return text.Join(line, text.Good("reads every byte"))
	case len(clauses) == 0:
		return text.Join(line, text.Good("reads it cleanly"))
	}
	line = text.Join(line, text.In(tone, clauses[0]))
	for _, clause := range clauses[1:] { // Each clause is a run of its own, so that [Rule] can drop the last ones.
		line = text.Join(line, text.In(tone, ", "+clause))
	}
	return line
}

// problemClauses counts a reading's problems, as in "finds no endpoint" and "drops 3", and says how grave they are.
func problemClauses(reading *model.Reading) (clauses []string, tone theme.Tone) {
	tone = theme.Warn
	var counts [model.Fails + 1]int
	for _, problem := range reading.Problems {
		switch {
		case problem.Cause == model.NoPlace: // The writer lost the value, and not this reader.
		case problem.Kind == model.Missing && IsEndpoint(problem.Node):
			clauses = append(clauses, "finds no endpoint")
			tone = theme.Bad
		default:
			counts[problem.Kind]++
		}
	}
	for _, entry := range problemVerbs {
		count := counts[entry.kind]
		if count == 0 {
			continue
		}
		amount := strconv.Itoa(count)
		if len(clauses) == 0 { // Only the first clause says what is counted.
			amount = phrase.Count(count, "field")
		}
		clauses = append(clauses, entry.verb+" "+amount)
		if entry.kind >= model.Misread {
			tone = theme.Bad
		}
	}
	return clauses, tone
}

// Rule returns a horizontal line with as many of a headline's clauses as fit.
func Rule(headline text.Line, width int) text.Line {
	const around = 3   // cells of the rule itself
	const keptRuns = 2 // the definition's name and the first clause
	return text.Rule(headline.Shed(width-around, keptRuns), width)
}

// IsEndpoint reports whether a node is the field in which its definition looks for the agent's address.
func IsEndpoint(n *model.Node) bool {
	if n == nil || n.Field == nil || n.Field.Parent.Role != "AgentCard" {
		return false
	}
	return n.Field.Name == "url" || n.Field.Name == "supported_interfaces"
}
