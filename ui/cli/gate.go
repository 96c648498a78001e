package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A gate holds the flags that decide which findings make check or probe exit with 1.
type gate struct {
	forWords []string
	served   audience // the words of --for, once they are parsed
	failOn   string
	ignore   []string
}

// addGate adds --for, --fail-on and --ignore.
func addGate(command *cobra.Command, g *gate) {
	const failOnUsage = "exit with 1 on a finding that is at least this severe"
	g.failOn = check.Error.String()
	addFor(command, &g.forWords)
	addChoice(command, &g.failOn, "fail-on", "", failOnUsage, check.Error.String(), check.Warning.String())
	command.Flags().StringSliceVar(&g.ignore, "ignore", nil, "leave out the findings of these `rules`; may be repeated")
	complete(command, "ignore", ruleNames)
}

// parse checks the flags' values.
func (g *gate) parse() (err error) {
	g.served, err = parseAudience(g.forWords)
	if err != nil {
		return err
	}
	return knownRules("--ignore", g.ignore)
}

// apply returns a copy of a report with the errors that --for adds, and without the findings of the ignored rules.
func (g *gate) apply(report *check.Report) *check.Report {
	gated := report.Demanding(g.served.generations, g.served.clients)
	ignored := func(f check.Finding) bool { return slices.Contains(g.ignore, f.Rule) }
	gated.Findings = slices.DeleteFunc(gated.Findings, ignored)
	return gated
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

// knownRules returns an error for the first of a flag's values that names no rule.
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
