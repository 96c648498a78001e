package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A gate is what check and probe let through.
type gate struct {
	forWords []string
	served   audience // the words of --for, once they are parsed
	failOn   string
	ignore   []string
}

// addGate adds --for, --fail-on and --ignore.
func addGate(command *cobra.Command, g *gate) {
	const failOnUsage = "the least severity that gives exit 1"
	g.failOn = check.Error.String()
	addFor(command, &g.forWords)
	addChoice(command, &g.failOn, "fail-on", "", failOnUsage, check.Error.String(), check.Warning.String())
	command.Flags().StringSliceVar(&g.ignore, "ignore", nil, "leave out the findings of these `rules`; may be repeated")
	complete(command, "ignore", ruleNames)
}

// parse checks the flags' values.
func (g *gate) parse() (err error) {
	if g.served, err = parseAudience(g.forWords); err != nil {
		return err
	}
	return knownRules("--ignore", g.ignore)
}

// dropIgnored removes the findings of the ignored rules from a report.
func (g *gate) dropIgnored(report *check.Report) {
	ignored := func(f check.Finding) bool { return slices.Contains(g.ignore, f.Rule) }
	report.Findings = slices.DeleteFunc(report.Findings, ignored)
}

// stops reports whether any finding reaches --fail-on.
func (g *gate) stops(count func(check.Severity) int) bool {
	return count(check.Error) > 0 || g.failOn == check.Warning.String() && count(check.Warning) > 0
}

func ruleNames() (names []string) {
	for _, rule := range check.Rules() {
		names = append(names, rule.Name)
	}
	return names
}

func knownRules(flag string, names []string) error {
	for _, name := range names {
		if check.Lookup(name) != nil {
			continue
		}
		failure := &model.Error{
			Message: fmt.Sprintf("%s: no rule is called %q", flag, name),
			Hint:    "each finding ends with its rule's name in brackets",
		}
		if near := phrase.Similar(name, ruleNames()); len(near) > 0 {
			failure.Hint = "did you mean " + near[0] + "?"
		}
		return failure
	}
	return nil
}
