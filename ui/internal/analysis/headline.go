package analysis

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// Headline says in a few words what a definition makes of the card.
func Headline(reading *model.Reading) text.Line {
	name := text.Strong(reading.Definition.Name + " ")
	if failure := reading.Failure(); failure != nil && reading.Wire != nil {
		return text.Join(name, text.Bad("fails at byte "+strconv.Itoa(failure.Offset)))
	}
	var count [model.Fails + 1]int
	var parts []string
	tone, unwritten := theme.Warn, 0
	for _, p := range reading.Problems {
		switch {
		case p.Cause == model.NoPlace:
			unwritten++
		case p.Kind == model.Missing && IsEndpoint(p.Node):
			parts, tone = append(parts, "finds no endpoint"), theme.Bad
		default:
			count[p.Kind]++
		}
	}
	for _, kind := range []model.ProblemKind{model.Fails, model.Misread, model.Missing, model.Dropped} {
		verb := [...]string{"", "drops ", "lacks ", "misreads ", "rejects "}[kind]
		switch {
		case count[kind] == 0:
			continue
		case len(parts) == 0:
			parts = append(parts, verb+phrase.Count(count[kind], "field"))
		default:
			parts = append(parts, verb+strconv.Itoa(count[kind]))
		}
		if kind >= model.Misread {
			tone = theme.Bad
		}
	}
	switch {
	case len(parts) > 0:
		line := text.Join(name, text.In(tone, parts[0]))
		for _, part := range parts[1:] { // a run for each, so that a narrow screen can shed them
			line = text.Join(line, text.In(tone, ", "+part))
		}
		return line
	case unwritten > 0:
		return text.Join(name, text.Good("reads every byte"))
	}
	return text.Join(name, text.Good("reads it cleanly"))
}

// Rule returns a horizontal line with as many of a headline's clauses as fit.
func Rule(headline text.Line, width int) text.Line {
	return text.Rule(headline.Shed(width-3, 2), width)
}

// IsEndpoint reports whether a node is the field in which its definition looks for the agent's address.
func IsEndpoint(n *model.Node) bool {
	return n != nil && n.Field != nil && n.Field.Parent.Role == "AgentCard" && (n.Field.Name == "url" || n.Field.Name == "supported_interfaces")
}
