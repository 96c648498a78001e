// Package explain tells the story of a field number, a field, a message, a rule, a step, a client or a
// part of the protocol, shows a server's recipe, and explains an error that a client or a server printed.
// What the definitions can say is computed from them.
package explain

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// An explainer knows the pair in use, and every definition for the history.
type explainer struct {
	pair schema.Pair
	all  []*schema.Definition
}

func newExplainer(pair schema.Pair) explainer {
	e := explainer{pair, schema.All()}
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
	e, topic := newExplainer(pair), strings.TrimSpace(topic)
	lookups := []func(string) []text.Line{
		serverRecipe, recipeLine, e.essay, rule, step, code, renamedMethod,
		e.definition, e.message, e.field, e.path, client,
	}
	for _, lookup := range lookups {
		if lines := lookup(topic); lines != nil {
			return lines, nil
		}
	}
	failure := &model.Error{Message: "there is no topic " + phrase.Quote(topic), Hint: kindsOfTopic}
	near := phrase.Similar(topic, Topics())
	for _, name := range Topics() {
		if len(topic) >= 3 && resembles(name, topic) && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	if len(near) > 0 {
		failure.Hint = "did you mean " + strings.Join(near[:min(len(near), 6)], ", ") + "?"
	}
	return nil, failure
}

// resembles reports whether a name holds what was typed, or starts much like it.
func resembles(name, typed string) bool {
	name, typed = phrase.Fold(name), phrase.Fold(typed)
	return typed != "" && strings.Contains(name, typed) || len(phrase.Similar(typed, []string{name[:min(len(name), len(typed)+1)]})) > 0
}

// path takes "/capabilities/streaming" or "skills.0.tags", as findings write them.
func (e explainer) path(topic string) []text.Line {
	if strings.ContainsAny(topic, ":\n") { // it is an error that starts with a path
		return nil
	}
	var field *schema.Field
	message := "AgentCard"
	for key := range strings.FieldsFuncSeq(topic, func(r rune) bool { return r == '/' || r == '.' }) {
		if found := e.fieldsNamed(message, key); found != nil {
			field = found[0]
		} else if field == nil || field.Shape == schema.Single { // else it is an index, or a name in a map
			return nil
		}
		if field.Message != nil {
			message = field.Message.Name
		}
	}
	if field == nil {
		return nil
	}
	return e.named(field)
}

// Topics lists the names that can be explained.
func Topics() []string {
	names := slices.Concat(protocolTopics(), sdk.Names(sdk.Clients()), recipe.Names())
	for _, essay := range essays {
		names = append(names, essay.names[0])
	}
	for _, r := range check.Rules() {
		names = append(names, r.Name)
	}
	for _, s := range convert.Steps() {
		names = append(names, s.Name)
	}
	for _, d := range schema.All() {
		names = append(names, d.Name)
		for _, m := range d.Messages {
			names = append(names, m.Name)
			for _, f := range slices.Concat(m.Fields, m.JSONOnly) {
				names = append(names, f.JSONName)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func labelled(label, words string) text.Line {
	return text.Join(text.Accent(label+": "), text.Plain(words))
}

func rule(name string) []text.Line {
	r := check.Lookup(name)
	if r == nil {
		return nil
	}
	command := "check"
	if r.Group == check.GroupProbing {
		command = "probe"
	}
	lines := []text.Line{text.Join(text.Strong(r.Name), text.Muted(" · a rule of "+command+" · "+r.Severity.String())), nil, text.Plain(r.Doc)}
	if r.Step != "" {
		advice := "cardscope fix --only " + r.Name + " shows the repair, if the card allows one. " +
			"A conversion to another layout deals with it in this step."
		lines = append(append(lines, nil, labelled("What to do", advice)), step(r.Step)[1:]...)
	}
	return append(lines, nil, text.Muted("Each finding of cardscope "+command+" says whom it affects on that card, and gives its own fix."))
}

func step(name string) []text.Line {
	steps := convert.Steps()
	i := slices.IndexFunc(steps, func(s *convert.Step) bool { return s.Name == name || strings.EqualFold(s.Title, name) })
	if i < 0 {
		return nil
	}
	s := steps[i]
	lines := []text.Line{text.Join(text.Strong(s.Name), text.Muted(" · a step of convert")), nil, text.Join(text.Strong(s.Title+". "), text.Plain(s.Why))}
	if s.Fields != "" {
		lines = append(lines, labelled("Field numbers", s.Fields))
	}
	return lines
}

func (e explainer) definition(name string) []text.Line {
	d := schema.Lookup(name)
	if d == nil {
		return nil
	}
	lines := []text.Line{text.Join(text.Strong(d.Name), text.Muted(" · generation "+string(d.Generation))), text.Plain(d.About), nil}
	pair := schema.Pair{d, schema.Gen10.Definition()}
	if pair[0] == pair[1] {
		pair = schema.DefaultPair()
	}
	return append(lines, Overview(pair)...)
}

// messageNamed returns a message from the newest definition that has it.
func (e explainer) messageNamed(name string) *schema.Message {
	for _, d := range slices.Backward(e.all) {
		for _, m := range d.Messages {
			if phrase.Fold(m.Name) == phrase.Fold(name) && (m.Name == name || e.fieldsNamed("", name) == nil) {
				return m
			}
		}
	}
	return nil
}

// field takes "13", "AgentCapabilities.4", "preferredTransport" or "AgentSkill.security".
func (e explainer) field(topic string) (lines []text.Line) {
	message, name, qualified := strings.Cut(strings.ReplaceAll(topic, " ", "."), ".")
	if !qualified {
		message, name = "", topic
	} else if m := e.messageNamed(message); m != nil {
		message = m.Name
	} else {
		return nil
	}
	if number, err := strconv.Atoi(name); err == nil {
		if !qualified {
			message = "AgentCard"
		}
		return e.number(message, number)
	}
	for i, f := range e.fieldsNamed(message, name) {
		if i > 0 {
			lines = append(lines, nil, nil)
		}
		lines = append(lines, e.named(f)...)
	}
	return lines
}

// fieldsNamed returns one field of this name from each message that ever had one.
func (e explainer) fieldsNamed(message, name string) (found []*schema.Field) {
	for _, d := range slices.Concat(e.pair[:], e.all) {
		for _, m := range d.Messages {
			for _, f := range slices.Concat(m.Fields, m.JSONOnly) {
				listed := slices.ContainsFunc(found, func(other *schema.Field) bool { return other.Parent.Role == m.Role })
				if (phrase.Fold(f.Name) == phrase.Fold(name) || f.Key03() == name) && !listed && (message == "" || d.Message(message) == m) {
					found = append(found, f)
				}
			}
		}
	}
	return found
}
