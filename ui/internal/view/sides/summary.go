package sides

import (
	"cmp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// These limits keep a summary cheap to make, however big its node is. The detail shows the rest.
const (
	mostBytes    = 2000 // of one string, which is about what a small screen holds
	mostKeyBytes = 200
	mostCells    = 400 // after which a summary takes no further child
	mostItems    = 24
)

// The punctuation of summaries is made once, since making text includes a search for secrets.
var (
	comma   = text.Muted(", ")
	orWord  = text.Muted(" or ")
	andWord = text.Muted(" and ")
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
		return scalar(n)
	case len(n.Children) == 0:
		return text.Muted("empty")
	case role == "AgentInterface" && isList && len(n.Children) > 1:
		return text.Join(summary(n.Children[0]), text.Muted(", …"))
	case role == "AgentInterface" && n.Child("url").Read():
		return summary(n.Child("url"))
	case role == "AgentProvider" && n.Child("organization").Read():
		return summary(n.Child("organization"))
	case isList && role == "AgentSkill":
		return text.Plain(phrase.Count(len(n.Children), "skill"))
	case isList && role == "AgentCardSignature":
		return text.Plain(phrase.Count(len(n.Children), "signature"))
	case isList && role == "SecurityRequirement":
		return joinChildren(n, orWord, summary)
	case isList:
		return joinChildren(n, comma, summary)
	case n.Form == model.Table:
		return joinChildren(n, comma, keySummary)
	case role == "SecurityRequirement":
		return requiredSchemes(n.Child("schemes"))
	}
	if held := joinChildren(n, comma, fieldSummary); held != nil {
		return held
	}
	return text.Muted("empty")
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
	case n.Kind == model.Bool && n.Text == "true":
		return text.Plain(cmp.Or(n.Key, n.Field.Name))
	case n.Kind == model.Bool:
		return text.Muted("no " + cmp.Or(n.Key, n.Field.Name))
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

// scalar returns a string, a number or a literal in the colour of its type. Only an empty string needs its quotes.
func scalar(n *model.Node) text.Line {
	content := phrase.Shorten(n.Text, mostBytes)
	switch {
	case n.Kind == model.Number:
		return text.In(theme.JSONNumber, content)
	case n.Kind != model.String:
		return text.In(theme.JSONLiteral, content)
	case strings.TrimSpace(content) == "":
		return text.Muted(`"` + content + `"`)
	}
	return text.Plain(content)
}
