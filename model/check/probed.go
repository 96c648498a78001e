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

// An interfaceJudge finds the faults of one probed interface. at is the interface's place in the card.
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
		if c.card != c.Card { // The interfaces belong to the main card, and are reported once.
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

// nameOf returns an interface as a message names it.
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
		chosen := i.URL == result.URL && i.Binding == result.Binding && i.Tenant == result.Tenant
		if !chosen || !result.Outcome.Reaches() {
			continue
		}
		for _, answer := range i.Answers {
			fails := answer.Speaks == model.No || answer.Unreachable
			if fails && string(answer.Generation) == result.Version {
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
	return askAddress(addressPrompt, i.Binding, place, cleanAddress(answered).clean)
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

// falseVersion finds an interface that rejected a version which the card declares for it.
func falseVersion(c *inspection, i model.Interface, at *model.Value) []fault {
	deniesClaim := func(a model.Answer) bool { return a.Speaks == model.No && i.Claims(a.Generation) }
	denied := slices.IndexFunc(i.Answers[:], deniesClaim)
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

// undeclaredVersion finds an interface that answered in both generations, and is declared for only one.
func undeclaredVersion(c *inspection, i model.Interface, at *model.Value) []fault {
	isCached := c.Visit != nil && len(c.Visit.OtherCards) > 0 // The card behind the cache may declare both.
	speaksBoth := len(i.Spoken()) == 2
	declaresBoth := i.Claims(schema.Gen03) && i.Claims(schema.Gen10)
	if isCached || !speaksBoth || declaresBoth {
		return nil
	}
	return []fault{{
		at:       at,
		message:  nameOf(i) + " speaks both generations, but the card does not say so",
		fix:      c.correction(i),
		question: c.askToRedeclare(i),
	}}
}

// unanswered finds an interface that could not be reached. That is an error if no other interface answered either.
func unanswered(c *inspection, i model.Interface, at *model.Value) []fault {
	silent := func(i model.Interface) bool { return i.Answers[0].Unreachable && i.Answers[1].Unreachable }
	answered := func(i model.Interface) bool { return !silent(i) && i.Skip == "" }
	if !silent(i) {
		return nil
	}
	f := fault{
		at:      at,
		message: nameOf(i) + " does not answer: " + i.Answers[1].Why,
		fix:     "check the address, and that the server listens there",
	}
	if !slices.ContainsFunc(c.Interfaces, answered) {
		f.severity = Error
	}
	return []fault{f}
}

// redirectingEndpoint finds an interface that answered a call with a redirect.
func redirectingEndpoint(_ *inspection, i model.Interface, at *model.Value) []fault {
	to := cmp.Or(i.Answers[0].Redirect, i.Answers[1].Redirect)
	if to == "" {
		return nil
	}
	return []fault{{
		at:      at,
		message: nameOf(i) + " redirects to " + to + ", which not every client follows",
		fix:     "declare the address that it redirects to; often only a final slash differs",
	}}
}

// undeclaredAuthentication finds an interface that refused a call, although the card requires no credentials.
func undeclaredAuthentication(c *inspection, i model.Interface, at *model.Value) []fault {
	refuses := func(a model.Answer) bool { return a.Status == unauthorized || a.Status == forbidden }
	refused := slices.IndexFunc(i.Answers[:], refuses)
	if refused < 0 || len(i.Spoken()) > 0 || !c.security[0].Meant().Alternatives.Open() {
		return nil
	}
	refusal := i.Answers[refused]
	f := fault{
		at: at,
		message: nameOf(i) + " demands credentials that the card does not require, so clients send none: " +
			refusal.Why,
		fix: "declare a scheme in securitySchemes, and require it",
	}
	if refusal.Status == forbidden { // A firewall answers 403 too, so that is less certain.
		f.severity = Warning
	}
	return []fault{f}
}
