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

// nameOf returns an interface as a message names it.
func nameOf(i model.Interface) string {
	if i.Tenant != "" {
		return i.Binding + " at " + i.Shown + " for tenant " + phrase.Quote(i.Tenant)
	}
	return i.Binding + " at " + i.Shown
}

// speakAlike reports whether no interface has answered otherwise than this one.
func (in Input) speakAlike(i model.Interface) bool {
	return !slices.ContainsFunc(in.interfaces(), func(other model.Interface) bool {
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
	if in.Trail.Other == nil { // The extended card has no URL of its own that could be given as a source.
		return model.ShellWord(cmp.Or(in.Trail.Source, in.Trail.Typed)) + " --extended"
	}
	return model.ShellWord(cmp.Or(in.Trail.Source, in.Trail.Found.URL))
}

// undeclaredVersion finds each interface that answered in both generations, and is declared for only one.
func undeclaredVersion(c *inspection) (faults []Finding) {
	isCached := c.Trail != nil && len(c.Trail.Uncached) > 0 // The card behind the cache may declare both.
	// The interfaces belong to the main card, and are reported once.
	if isCached || c.card != c.Card {
		return nil
	}
	for _, i := range c.interfaces() {
		speaksBoth := len(i.Spoken()) == 2
		declaresBoth := i.Claims(schema.Gen03) && i.Claims(schema.Gen10)
		if speaksBoth && !declaresBoth {
			faults = append(faults, Finding{
				at:       c.doc.Nearest(i.Path),
				Message:  nameOf(i) + " speaks both generations, but the card does not say so",
				Fix:      c.correction(i),
				Question: c.askToRedeclare(i),
			})
		}
	}
	return faults
}

// Sent reports whether a probe has sent the agent a message.
func (r *Report) Sent() bool {
	return slices.ContainsFunc(r.SDKs, func(result sdk.Result) bool { return result.Best().Send != nil })
}
