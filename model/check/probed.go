package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

type interfaceJudge func(c *inspection, i model.Interface, at *model.Value) []fault

// withoutVisit applies a rule that judges by the interfaces' answers alone. A visit brings its own diagnoses.
func withoutVisit(judge interfaceJudge) func(*inspection) []fault {
	return probeRule(func(c *inspection, i model.Interface, at *model.Value) []fault {
		if c.Visit != nil {
			return nil
		}
		return judge(c, i, at)
	})
}

// probeRule applies a rule to each interface that has given both its answers.
func probeRule(judge interfaceJudge) func(*inspection) []fault {
	return func(c *inspection) (faults []fault) {
		if c.card != c.Card {
			return nil
		}
		for _, i := range c.Interfaces {
			if i.Answers[0].Speaks != "" && i.Answers[1].Speaks != "" {
				faults = append(faults, judge(c, i, c.doc.Nearest(i.Path))...)
			}
		}
		return faults
	}
}

func nameOf(i model.Interface) string {
	if i.Tenant != "" {
		return i.Binding + " at " + i.Shown + " for tenant " + phrase.Quote(i.Tenant)
	}
	return i.Binding + " at " + i.Shown
}

// called returns a client's result in the light of what the interface that it calls has answered.
func called(result sdk.Result, interfaces []model.Interface) sdk.Result {
	if result.Enabled != nil {
		enabled := called(*result.Enabled, interfaces)
		result.Enabled = &enabled
	}
	for _, i := range interfaces {
		if !result.Outcome.Reaches() || i.URL != result.URL || i.Binding != result.Binding || i.Tenant != result.Tenant {
			continue
		}
		for _, answer := range i.Answers {
			if string(answer.Generation) == result.Version && (answer.Speaks == model.No || answer.Unreachable) {
				why := "fails on its first call: " + answer.Why
				result.Harm = sdk.Harm{Outcome: sdk.CallFails, Stage: sdk.Call, Path: i.Path, Why: why}
				result.Harms = append([]sdk.Harm{result.Harm}, result.Harms...)
			}
		}
	}
	return result
}

// speakAlike reports whether no interface has answered otherwise than this one.
func (in Input) speakAlike(i model.Interface) bool {
	return !slices.ContainsFunc(in.Interfaces, func(other model.Interface) bool {
		return other.Spoken() != nil && !slices.Equal(other.Spoken(), i.Spoken())
	})
}

// askToRedeclare offers to make the card declare what an interface speaks, if that holds for the whole server.
func (in Input) askToRedeclare(i model.Interface) *Question {
	if !in.speakAlike(i) {
		return nil
	}
	return in.askWhatIsSpoken(in.Card, i.URL)
}

// askToReaddress offers an address that answered, for every place where the card has the interface's own.
func (in Input) askToReaddress(i model.Interface, answered string) *Question {
	place := func(answer string) (edits []model.Edit, _ error) {
		for _, e := range endpointsOf(in.Card, nil) {
			if e.URL.Str() == i.URL && e.BindingName() == i.Binding {
				edits = append(edits, replaceText(e.URL, answer))
			}
		}
		return edits, nil
	}
	return askAddress(addressPrompt, i.Binding, place, dissect(answered).clean)
}

// correction says how to make the card declare what an interface speaks. A list of versions after --speaks applies
// to every interface. So where the interfaces answered differently, the advice is --speaks probe, which asks each one.
func (in Input) correction(i model.Interface) string {
	command := "cardscope convert " + in.sourceArguments()
	if !in.speakAlike(i) {
		return command + " --speaks probe"
	}
	var speaks []string
	for _, g := range i.Spoken() {
		speaks = append(speaks, string(g))
	}
	target := speaks[0]
	if len(speaks) > 1 {
		target = string(model.LayoutDual)
	}
	return command + " --to " + target + " --speaks " + strings.Join(speaks, ",")
}

// sourceArguments returns the arguments with which a command fetches the same card again.
func (in Input) sourceArguments() string {
	cameFromCall := in.Survey != nil && in.Survey.Again == nil && in.Trail.Found.Purpose == ""
	if cameFromCall { // The extended card has no URL of its own that could be given as a source.
		return model.ShellWord(cmp.Or(in.Trail.Source, in.Trail.Typed)) + " --extended"
	}
	return model.ShellWord(cmp.Or(in.Trail.Source, in.Trail.Found.URL))
}

func falseVersion(c *inspection, i model.Interface, at *model.Value) []fault {
	denied := slices.IndexFunc(i.Answers[:], func(a model.Answer) bool { return a.Speaks == model.No && i.Claims(a.Generation) })
	if denied < 0 {
		return nil
	}
	f := fault{
		at:      at,
		message: nameOf(i) + " does not speak what it declares (" + i.Answers[denied].Why + ")",
		briefly: "the server does not speak " + string(i.Answers[denied].Generation) + " there",
		fix:     "correct the address or the binding: no A2A server of either generation answers there",
	}
	if len(i.Spoken()) > 0 {
		f.fix = "upgrade the server, or make the card say what the server speaks: " + c.correction(i)
	}
	return []fault{f}
}

func undeclaredVersion(c *inspection, i model.Interface, at *model.Value) (faults []fault) {
	isCached := c.Visit != nil && len(c.Visit.OtherCards) > 0 // the server's own card may say it all
	if !isCached && len(i.Spoken()) == 2 && (!i.Claims(schema.Gen03) || !i.Claims(schema.Gen10)) {
		faults = append(faults, fault{
			at:       at,
			message:  nameOf(i) + " speaks both generations, but the card does not say so",
			fix:      c.correction(i),
			question: c.askToRedeclare(i),
		})
	}
	return faults
}

func unanswered(c *inspection, i model.Interface, at *model.Value) (faults []fault) {
	silent := func(i model.Interface) bool { return i.Answers[0].Unreachable && i.Answers[1].Unreachable }
	if !silent(i) {
		return faults
	}
	a := fault{at: at, message: nameOf(i) + " does not answer: " + i.Answers[1].Why, fix: "check the address, and that the server listens there"}
	if !slices.ContainsFunc(c.Interfaces, func(other model.Interface) bool { return !silent(other) && other.Skip == "" }) {
		a.severity = Error
	}
	faults = append(faults, a)
	return faults
}

func redirectingEndpoint(_ *inspection, i model.Interface, at *model.Value) (faults []fault) {
	if to := cmp.Or(i.Answers[0].Redirect, i.Answers[1].Redirect); to != "" {
		faults = append(faults, fault{at: at,
			message: nameOf(i) + " redirects to " + to + ", which not every client follows",
			fix:     "declare the address that it redirects to; often only a final slash differs",
		})
	}
	return faults
}

func undeclaredAuthentication(c *inspection, i model.Interface, at *model.Value) (faults []fault) {
	refused := slices.IndexFunc(i.Answers[:], func(a model.Answer) bool {
		return a.Status == unauthorized || a.Status == forbidden
	})
	if refused < 0 || len(i.Spoken()) > 0 || !c.owners[0].Meant().Alternatives.Open() {
		return faults
	}
	a := fault{at: at,
		message: nameOf(i) + " demands credentials that the card does not require, so clients send none: " + i.Answers[refused].Why,
		fix:     "declare a scheme in securitySchemes, and require it",
	}
	if i.Answers[refused].Status == forbidden { // firewalls say that too
		a.severity = Warning
	}
	faults = append(faults, a)
	return faults
}
