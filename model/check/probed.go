package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// probeRule applies a rule to each interface that has given both its answers.
func probeRule(judge func(c *inspection, i model.Interface, at *model.Value)) func(*inspection) {
	return func(c *inspection) {
		for _, i := range c.Interfaces {
			if i.Answers[0].Speaks != "" && i.Answers[1].Speaks != "" {
				judge(c, i, c.doc.Nearest(i.Path))
			}
		}
	}
}

func nameOf(i model.Interface) string {
	if i.Tenant != "" {
		return i.Binding + " at " + i.Shown + " for tenant " + model.Quote(i.Tenant)
	}
	return i.Binding + " at " + i.Shown
}

// observe records what a probe saw of an interface: why it fails a generation, or "" for a yes.
func (c *inspection) observe(i model.Interface, g schema.Generation, failure string) {
	for _, e := range c.candidates(g) {
		if e.URL.Str() == i.URL && e.BindingName() == i.Binding && e.Tenant.Str() == i.Tenant {
			e.refuted, e.confirmed = failure, failure == ""
		}
	}
}

// correction says how to make the card declare what an interface speaks. --speaks is a
// statement about every interface, so it is offered only if none has answered otherwise.
func (c *inspection) correction(i model.Interface) string {
	var speaks []string
	for _, g := range i.Spoken() {
		speaks = append(speaks, string(g))
	}
	for _, other := range c.Interfaces {
		if others := other.Spoken(); others != nil && !slices.Equal(others, i.Spoken()) {
			return "declare for this interface exactly " + model.Enumerate(speaks) + ", by hand: others speak differently, and --speaks would misstate them"
		}
	}
	source, target := model.ShellWord(c.Trail.Found.URL), speaks[0]
	if c.Survey != nil && c.Survey.Again == nil && c.Trail.Found.Purpose == "" { // it came from a call, whose URL is no source
		source = model.ShellWord(c.Trail.Typed) + " --extended"
	}
	if len(speaks) > 1 {
		target = string(model.LayoutDual)
	}
	return "cardscope convert " + source + " --to " + target + " --speaks " + strings.Join(speaks, ",")
}

func falseVersion(c *inspection, i model.Interface, at *model.Value) {
	var denied []schema.Generation
	var why string
	for _, answer := range i.Answers {
		if answer.Speaks == model.Yes {
			c.observe(i, answer.Generation, "")
		}
		if answer.Speaks == model.No && i.Claims(answer.Generation) {
			denied, why = append(denied, answer.Generation), answer.Why
			c.observe(i, answer.Generation, "the server does not speak "+string(answer.Generation)+" there")
		}
	}
	if denied == nil {
		return
	}
	a := advice{degrades: denied, fix: "correct the address or the binding: no A2A server of either generation answers there"}
	a.message = nameOf(i) + " does not speak what it declares, so " + clientsOf(denied) + " fail on their first call: " + why
	if len(i.Spoken()) > 0 {
		a.fix = "upgrade the server, or make the card true: " + c.correction(i)
	}
	c.report(at, a)
}

func undeclaredVersion(c *inspection, i model.Interface, at *model.Value) {
	if len(i.Spoken()) == 2 && (!i.Claims(schema.Gen03) || !i.Claims(schema.Gen10)) {
		c.report(at, advice{message: nameOf(i) + " speaks both generations, but the card does not say so", fix: c.correction(i)})
	}
}

func unanswered(c *inspection, i model.Interface, at *model.Value) {
	silent := func(i model.Interface) bool { return i.Answers[0].Unreachable && i.Answers[1].Unreachable }
	if !silent(i) {
		return
	}
	a := advice{message: nameOf(i) + " does not answer: " + i.Answers[1].Why, fix: "check the address, and that the server listens there"}
	if !slices.ContainsFunc(c.Interfaces, func(other model.Interface) bool { return !silent(other) && other.Skip == "" }) {
		a.severity = Error
	}
	for _, g := range schema.Generations() {
		if i.Claims(g) {
			a.degrades = append(a.degrades, g)
			c.observe(i, g, "the endpoint does not answer")
		}
	}
	c.report(at, a)
}

func redirectingEndpoint(c *inspection, i model.Interface, at *model.Value) {
	if to := cmp.Or(i.Answers[0].Redirect, i.Answers[1].Redirect); to != "" {
		c.report(at, advice{
			message: nameOf(i) + " redirects to " + to + ", and the Python client does not follow", degrades: c.audience,
			fix: "declare the address that it redirects to; often only a final slash differs",
		})
	}
}

func undeclaredAuthentication(c *inspection, i model.Interface, at *model.Value) {
	refused := slices.IndexFunc(i.Answers[:], func(a model.Answer) bool {
		return a.Status == unauthorized || a.Status == forbidden
	})
	if refused < 0 || len(i.Spoken()) > 0 || !c.owners[0].meant().Open() {
		return
	}
	a := advice{
		message: nameOf(i) + " demands credentials that the card does not require, so clients send none: " + i.Answers[refused].Why,
		fix:     "declare a scheme in securitySchemes, and require it", degrades: c.audience,
	}
	if i.Answers[refused].Status == forbidden { // firewalls say that too
		a.severity = Warning
	}
	c.report(at, a)
}
