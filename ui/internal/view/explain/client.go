package explain

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// client takes a client's name, or its start up to a dash or a dot, as in "java" and "go-2".
func client(name string) (lines []text.Line) {
	clients, err := sdk.Select(name)
	if err != nil {
		return nil
	}
	for _, c := range clients {
		rest, starts := strings.CutPrefix(c.Name, strings.ToLower(name))
		if starts && (rest == "" || rest[0] == '-' || rest[0] == '.') {
			lines = paragraphs(lines, describeClient(c))
		}
	}
	return lines
}

// describeClient says how a client is known and counted, and lists the errors that it can print.
func describeClient(c sdk.Client) []text.Line {
	known := "What cardscope says about this client comes from runs of the real SDK, and from its source."
	if !c.Ran {
		known = "This client was not run: what cardscope says about it comes from its source."
	}
	counted := "Verdicts do not count it."
	if c.Current {
		counted = "Verdicts for " + string(c.Generation) + " count it."
	}
	lines := []text.Line{
		heading(c.Name, "an official client of "+string(c.Generation)),
		nil,
		text.Plain(known + " " + counted),
	}
	lines = append(lines, view.NewerReleases(c)...)
	lines = append(lines, nil, text.Accent("The errors that it prints about a card:"))
	for _, printed := range c.Errors() {
		lines = append(lines, text.Indent(2, text.Plain(printed.Message))...)
		lines = append(lines, text.Indent(6, text.Muted(printed.Causes[0].Why))...)
	}
	return append(lines, nil, text.Muted("To check a card against this client: cardscope check CARD --for "+c.Name))
}
