package sdk

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/profile"
)

// clients has one entry for each of [profile.Profiles], at the same index.
var clients = listClients()

func listClients() []Client {
	list := make([]Client, len(profile.Profiles))
	for i, p := range profile.Profiles {
		family, _, _ := strings.Cut(p.Name, "-")
		list[i] = Client{Name: p.Name, Family: family, Generation: p.Generation, Current: p.Current, Ran: !p.Unrun}
	}
	return list
}

// Run returns what each of [Clients] does with a card, in that order.
// The trail says how the card was fetched, and is nil for a local one.
func Run(card *model.Card, trail *model.Trail) []Result {
	results := make([]Result, 0, len(clients))
	profile.Run(card, trail, func(found profile.Result) {
		results = append(results, resultOf(clients[len(results)], found))
	})
	return results
}

// resultOf copies a profile's result, whose lists are used again for the next client.
func resultOf(client Client, found profile.Result) Result {
	result := Result{
		Client:         client,
		Harm:           Harm{Outcome: Outcome(found.Outcome)},
		URL:            found.URL,
		Binding:        found.Binding,
		Tenant:         found.Tenant,
		Version:        found.Version,
		Interface:      found.Interface,
		Authentication: found.Authentication,
		LacksBinding:   found.LacksBinding,
	}
	if len(found.Harms) > 0 {
		result.Harms = make([]Harm, len(found.Harms))
	}
	for i, harm := range found.Harms {
		outcome := Outcome(harm.Outcome)
		result.Harms[i] = Harm{
			Outcome: outcome,
			Stage:   stageOf(outcome),
			Path:    harm.Path,
			Error:   harm.Error,
			Why:     harm.Why,
		}
	}
	if !result.Outcome.Through() {
		result.Harm = result.Harms[0]
	}
	if found.Enabled != nil {
		result.Needs = found.Enabled.Binding
		result.Enabled = new(resultOf(client, *found.Enabled))
	}
	return result
}

// stageOf returns the stage at which the card alone leads to an outcome.
func stageOf(outcome Outcome) Stage {
	if outcome == Rejects || outcome == LosesAuth {
		return Parse
	}
	return Choose
}
