package analysis

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// Scalar returns a string, a number or a literal of a reading in the colour of its type, cut to a number of bytes.
func Scalar(n *model.Node, mostBytes int) text.Line {
	content := phrase.Shorten(n.Text, mostBytes)
	switch n.Kind {
	case model.String:
		return text.In(theme.JSONString, `"`+content+`"`)
	case model.Number:
		return text.In(theme.JSONNumber, content)
	}
	return text.In(theme.JSONLiteral, content)
}
