package fields

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// These limits keep a summary cheap to make, however big its node is. The zoomed detail shows the rest.
const (
	mostBytes    = 2000 // of one string, which is about what a small screen holds
	mostKeyBytes = 200
	mostCells    = 400 // after which a summary takes no further child
	mostItems    = 24
)

// The punctuation of summaries is made once, since making text includes a search for secrets.
var (
	openList  = text.Muted("[")
	closeList = text.Muted("]")
	comma     = text.Muted(", ")
	space     = text.Space(1)
	orWord    = text.Muted(" OR ")
	andWord   = text.Muted(" AND ")
)

// summary tells a node's content in one line, with each value in the colour of its type.
func summary(n *model.Node) text.Line {
	role := ""
	if n.Field != nil && n.Field.Message != nil {
		role = n.Field.Message.Role
	}
	isList := n.Form == model.List
	switch {
	case n.Form == model.Scalar:
		return analysis.Scalar(n, mostBytes)
	case len(n.Children) == 0:
		return text.Muted(either(isList, "[]", "{}"))
	case isList && role == "AgentSkill":
		return text.Plain(phrase.Count(len(n.Children), "skill"))
	case isList && role == "AgentCardSignature":
		return text.Plain(phrase.Count(len(n.Children), "signature"))
	case isList && role == "SecurityRequirement":
		return joinChildren(n, orWord, summary)
	case isList:
		return text.Join(openList, joinChildren(n, comma, summary), closeList)
	case n.Form == model.Table:
		return joinChildren(n, comma, keySummary)
	case role == "SecurityRequirement":
		return requiredSchemes(n.Child("schemes"))
	}
	if held := joinChildren(n, space, fieldSummary); held != nil {
		return held
	}
	return text.Muted("{}")
}

// briefList returns a list of one string without the quotes, or nil for any other node.
// Most cards have two such lists, and a narrow column holds "[text/plain]" exactly.
func briefList(n *model.Node) text.Line {
	if n.Form != model.List || len(n.Children) != 1 || n.Children[0].Kind != model.String {
		return nil
	}
	item := text.In(theme.JSONString, phrase.Shorten(n.Children[0].Text, mostKeyBytes))
	return text.Join(openList, item, closeList)
}

// requiredSchemes names the schemes of one security requirement.
func requiredSchemes(schemes *model.Node) text.Line {
	if schemes == nil || schemes.Problem != nil || len(schemes.Children) == 0 {
		return text.Plain("nothing")
	}
	return joinChildren(schemes, andWord, keySummary)
}

func shortKey(n *model.Node) string { return phrase.Shorten(n.Key, mostKeyBytes) }

func keySummary(n *model.Node) text.Line { return text.Plain(shortKey(n)) }

// fieldSummary returns a field's part in the summary of its message, or nil if it has none.
func fieldSummary(n *model.Node) text.Line {
	switch {
	case n.Field == nil || n.Form == model.Absent || n.Problem != nil || n.Value.Is(model.Null):
		return nil
	case n.Kind == model.Bool:
		return text.Join(text.Muted(n.Field.Name+"="), summary(n))
	case n.Field.Oneof && n.Form == model.Record:
		return text.Plain(strings.TrimSuffix(n.Field.Name, "_security_scheme"))
	}
	return summary(n)
}

// joinChildren describes the first children of a node, and leaves out those that have no description.
func joinChildren(n *model.Node, separator text.Line, describe func(*model.Node) text.Line) text.Line {
	var line text.Line
	for i, child := range n.Children {
		if i == mostItems || line.Width() > mostCells {
			return text.Join(line, separator, text.Muted("…"))
		}
		part := describe(child)
		if part.Width() == 0 {
			continue
		}
		if line != nil {
			line = append(line, separator...)
		}
		line = append(line, part...)
	}
	return line
}
