package check

import "slices"

// A Rule is one kind of fault.
type Rule struct {
	Name     string // stable: --ignore and SARIF use it
	Group    string
	Severity Severity // the usual one; Doc says when it differs
	Doc      string   // whole sentences, of which the first can stand alone
	Step     string   // the conversion step that usually repairs it; each finding says whether it does there

	// find is nil for a rule whose findings follow from the clients' results, or from what a probe saw.
	find func(*inspection) []Finding

	// These fields say how the rule's faults are treated once all rules have run.
	independent bool // a fault stands even if an earlier rule has explained its value
	harmless    bool // a fault stops no client, so nothing that does is blamed on it
	idle        bool // as a note, a finding asks for no change
	namesNobody bool // the message says by itself which clients are hurt
}

// Rules lists every rule, the specific ones before the general ones.
func Rules() []*Rule { return slices.Clone(rules) }

// Lookup returns the rule of this name, or nil.
func Lookup(name string) *Rule { return rulesByName[name] }

var rulesByName = func() map[string]*Rule {
	byName := map[string]*Rule{}
	for _, rule := range rules {
		byName[rule.Name] = rule
	}
	return byName
}()

// The groups whose rules judge a deployment, not a card.
const (
	GroupFetching = "Fetching"
	GroupProbing  = "Probing"
)

// The rules that other code asks about.
const (
	ruleNotACard       = "not-a-card"
	ruleDamagedBytes   = "damaged-bytes"
	ruleUnserved       = "generation-unserved"
	ruleClientUnserved = "client-unserved"
	ruleCardByVersion  = "card-by-version"
	ruleCardRedirects  = "card-redirects"
	ruleOldNameOnly    = "old-name-only"
	ruleFalseVersion   = "false-version"
	ruleClientLimit    = "client-limit"
	ruleDuplicateKey   = "duplicate-key"
	ruleSnakeCase      = "snake-case"
)

// group puts rules under one heading.
func group(name string, members ...*Rule) []*Rule {
	for _, r := range members {
		r.Group = name
	}
	return members
}

func (r *Rule) judgesDeployment() bool { return r.Group == GroupFetching || r.Group == GroupProbing }
