package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// whatHappened names a change, and says where the field's value went if it went anywhere else.
func whatHappened(c schema.Change) string {
	to := c.MovedTo
	switch {
	case to == nil || to == c.To:
		return string(c.Kind)
	case to.Number == 0:
		return string(c.Kind) + "; the value is now only in JSON"
	case c.Kind == schema.Moved:
		return fmt.Sprintf("moved to %s %d", to.Parent.Name, to.Number)
	default:
		return fmt.Sprintf("%s; the value went to %s %d", c.Kind, to.Parent.Name, to.Number)
	}
}

const (
	reservesNothing    = " reserves nothing: a number that it does not use is free for a later release to take."
	whereNumbersMatter = "Numbers matter to protobuf, and so to gRPC and stored bytes. " +
		"JSON-RPC and HTTP+JSON go by name, so there only the names matter."
)

// afterword says what a table of changes cannot.
func afterword(pair schema.Pair) []string {
	changes := pair.Changes(schema.Root{})
	var same, added, reserved []string
	for _, m := range pair[1].Messages {
		if pair[0].Message(m.Name) == nil {
			added = append(added, m.Name)
		} else if !slices.ContainsFunc(changes, func(c schema.Change) bool { return c.Message == m.Name }) {
			same = append(same, m.Name)
		}
		if len(m.Reserved) > 0 {
			numbers := m.Name
			for _, number := range m.Reserved {
				numbers += fmt.Sprintf(" %d", number)
			}
			reserved = append(reserved, numbers)
		}
	}
	paragraphs := []string{"These messages did not change: " + strings.Join(same, ", ") + "."}
	if added != nil {
		paragraphs = append(paragraphs, "New in "+pair[1].Name+": "+strings.Join(added, ", ")+".")
	}
	if reserved == nil {
		paragraphs = append(paragraphs, pair[1].Name+reservesNothing)
	} else {
		paragraphs = append(paragraphs, pair[1].Name+" reserves "+strings.Join(reserved, "; ")+".")
	}
	return append(paragraphs, whereNumbersMatter, appendix)
}

// Overview returns the table of changes between two definitions.
func Overview(pair schema.Pair) []text.Line {
	lines := []text.Line{text.Strong("What changed from " + pair[0].Name + " to " + pair[1].Name)}
	const namesWidth = 36
	message := "" // the message whose changes are being listed
	for _, c := range pair.Changes(schema.Root{}) {
		if c.Message != message {
			message = c.Message
			lines = append(lines, nil, text.Accent(message))
		}
		names := nameOrDot(c.From) + " → " + nameOrDot(c.To)
		if c.From == nil || c.To == nil || c.From.Name == c.To.Name {
			names = cmp.Or(c.To, c.From).Name
		}
		namesCell := text.Plain(" " + names + " ").Pad(namesWidth)
		lines = append(lines, text.Join(view.Number(c.Kind, c.Number), namesCell, text.Muted(whatHappened(c))))
	}
	for _, paragraph := range afterword(pair) {
		lines = append(lines, nil, text.Plain(paragraph))
	}
	return lines
}

// Markdown returns the same as Overview, for a document.
func Markdown(pair schema.Pair) []text.Line {
	code := func(f *schema.Field) string {
		if f == nil {
			return ""
		}
		return "`" + f.Name + "`"
	}
	lines := []text.Line{
		text.Plain("# What changed from " + pair[0].Name + " to " + pair[1].Name),
		nil,
		text.Plain("| message | number | " + pair[0].Name + " | " + pair[1].Name + " | change |"),
		text.Plain("|---|---|---|---|---|"),
	}
	for _, c := range pair.Changes(schema.Root{}) {
		what := strings.Replace(whatHappened(c), string(schema.Reused), "**reused**", 1)
		row := fmt.Sprintf("| %s | %d | %s | %s | %s |", c.Message, c.Number, code(c.From), code(c.To), what)
		lines = append(lines, text.Plain(row))
	}
	for _, paragraph := range afterword(pair) {
		lines = append(lines, nil, text.Plain(paragraph))
	}
	return lines
}
