// Package explain tells the story of a field number, a field, a message, a rule, a step, a client or a
// part of the protocol, shows a server's recipe, and explains an error that a client or a server printed.
// What the definitions can say is computed from them.
//
// Start with [Topic], which offers what the user typed to each kind of topic in turn, until one returns a page.
// [Error] explains a pasted text, and [Answer] takes either. lookup.go finds fields and messages, history.go follows
// them through the definitions, and topics.go holds the prose that cannot be computed.
package explain

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// An explainer knows the pair in use, and every definition for the history.
type explainer struct {
	pair schema.Pair
	all  []*schema.Definition
	root schema.Root // says whether names are looked up in the card, or in the other messages
}

// traffic returns the explainer for the messages outside the card, which only the default definitions have.
func traffic() explainer {
	pair := schema.DefaultPair()
	return explainer{pair: pair, all: pair[:], root: schema.Root{Name: "StreamResponse"}}
}

func newExplainer(pair schema.Pair) explainer {
	e := explainer{pair: pair, all: schema.All()}
	for _, d := range pair {
		if !slices.Contains(e.all, d) {
			e.all = append(e.all, d)
		}
	}
	return e
}

const kindsOfTopic = "try a number, a field, a message, a rule, a step, a client, a method or an error; " +
	"explain alone lists the changes"

// Topic explains one thing. For a near miss the error has suggestions.
func Topic(topic string, pair schema.Pair) ([]text.Line, error) {
	e := newExplainer(pair)
	topic = strings.TrimSpace(topic)
	lookups := []func(string) []text.Line{
		serverRecipe, recipeLine, namedConcept, rule, step, code, renamedMethod,
		e.definition, e.message, e.field, e.path, client, traffic().message, traffic().field,
	}
	for _, lookup := range lookups {
		if lines := lookup(topic); lines != nil {
			return lines, nil
		}
	}
	return nil, unknownTopic(topic)
}

// unknownTopic returns the error for something that cannot be explained, with any topics that resemble it.
func unknownTopic(topic string) error {
	const shortestToMatch, mostSuggestions = 3, 6
	failure := &model.Error{Message: "there is no topic " + phrase.Quote(topic), Hint: kindsOfTopic}
	near := phrase.Similar(topic, Topics())
	for _, name := range Topics() {
		if len(topic) >= shortestToMatch && resembles(name, topic) && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	if len(near) > 0 {
		failure.Hint = "did you mean " + strings.Join(near[:min(len(near), mostSuggestions)], ", ") + "?"
	}
	return failure
}

// resembles reports whether a name holds what was typed, or starts much like it.
func resembles(name, typed string) bool {
	name = phrase.Fold(name)
	typed = phrase.Fold(typed)
	if typed != "" && strings.Contains(name, typed) {
		return true
	}
	start := name[:min(len(name), len(typed)+1)]
	return len(phrase.Similar(typed, []string{start})) > 0
}

// Topics lists the names that can be explained.
func Topics() []string {
	names := slices.Concat(protocolTopics(), sdk.Names(sdk.Clients()), recipe.Names())
	for _, c := range concepts {
		names = append(names, c.names[0])
	}
	for _, r := range check.Rules() {
		names = append(names, r.Name)
	}
	for _, s := range convert.Steps() {
		names = append(names, s.Name)
	}
	for _, d := range schema.All() {
		names = append(names, d.Name)
		for _, m := range slices.Concat(d.Messages, d.Traffic()) {
			names = append(names, m.Name)
			for _, f := range slices.Concat(m.Fields, m.JSONOnly) {
				names = append(names, f.JSONName)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// heading returns the first line of a page: a name, and what kind of thing it names.
func heading(name, kind string) text.Line {
	return text.Join(text.Strong(name), text.Muted(" · "+kind))
}

func labelled(label, words string) text.Line {
	return text.Join(text.Accent(label+": "), text.Plain(words))
}

// rule takes the name of a rule of check or of probe.
func rule(name string) []text.Line {
	r := check.Lookup(name)
	if r == nil {
		return nil
	}
	command := "check"
	if r.Group == check.GroupProbing {
		command = "probe"
	}
	lines := []text.Line{heading(r.Name, "a rule of "+command+" · "+r.Severity.String()), nil, text.Plain(r.Doc)}
	if r.Step != "" {
		advice := "cardscope fix --only " + r.Name + " shows the repair, if the card allows one. " +
			"A conversion to another layout deals with the fault in this step."
		lines = append(lines, nil, labelled("What to do", advice))
		lines = append(lines, step(r.Step)[1:]...) // The step's own heading is left out.
	}
	closing := "Each finding of cardscope " + command + " names the clients that it affects, and gives its own fix."
	return append(lines, nil, text.Muted(closing))
}

// step takes the name or the title of a conversion step.
func step(name string) []text.Line {
	steps := convert.Steps()
	named := func(s *convert.Step) bool { return s.Name == name || strings.EqualFold(s.Title, name) }
	i := slices.IndexFunc(steps, named)
	if i < 0 {
		return nil
	}
	s := steps[i]
	lines := []text.Line{
		heading(s.Name, "a step of convert"),
		nil,
		text.Join(text.Strong(s.Title+". "), text.Plain(s.Why)),
	}
	if s.Fields != "" {
		lines = append(lines, labelled("Field numbers", s.Fields))
	}
	return lines
}

// definition takes the name of a release, and compares that release with the current one.
func (e explainer) definition(name string) []text.Line {
	d := schema.Lookup(name)
	if d == nil {
		return nil
	}
	lines := []text.Line{heading(d.Name, "generation "+string(d.Generation)), text.Plain(d.About), nil}
	pair := schema.Pair{d, schema.Gen10.Definition()}
	if pair[0] == pair[1] {
		pair = schema.DefaultPair()
	}
	return append(lines, Overview(pair)...)
}
