package check

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Verdict is the outcomes of a generation's current clients in one word. [sdk.Tally] says which ones count.
type Verdict string

// The verdicts.
const (
	Works    Verdict = "works"    // all get through
	Degraded Verdict = "degraded" // some do not, or lose the authentication, or a probe could not confirm them
	Fails    Verdict = "fails"    // none gets a usable endpoint
)

// A Client is what one generation's clients do with the card. [Report.SDKs] has each client on its own.
type Client struct {
	Generation     schema.Generation
	Verdict        Verdict
	Why            string    // "" when it works
	Binding, URL   string    // the endpoint that most of them call; "" when they fail
	Authentication string    // what most of them see, in words
	Tally          sdk.Tally // the count that the verdict follows from
}

// verdicts sums up each of [schema.Generations].
func (r *Report) verdicts() (clients []Client) {
	for _, g := range schema.Generations() {
		clients = append(clients, r.verdict(g))
	}
	return clients
}

// verdict sums up one generation.
func (r *Report) verdict(g schema.Generation) Client {
	client := Client{Generation: g, Verdict: Degraded, Tally: sdk.Count(r.SDKs, g)}
	switch {
	case client.Tally.Reach == 0 && (client.Tally.Unconfirmed == 0 || client.Tally.Unanswered > 0):
		client.Verdict = Fails
	case client.Tally.Through == client.Tally.Total:
		client.Verdict = Works
	}
	var endpoints []meaning.Address
	var authentications []string
	for _, result := range r.SDKs {
		best := result.Best()
		if result.Client.Generation != g || !result.Client.Current || result.LeftOut {
			continue
		}
		if (best.Outcome.Reaches() || best.Outcome == sdk.Unconfirmed) && !best.FallsBack() {
			endpoints = append(endpoints, meaning.Address{URL: best.URL, Binding: best.Binding})
			authentications = append(authentications, best.Authentication)
		}
		if client.Verdict != Works && client.Why == "" && !best.Outcome.Through() {
			client.Why = r.why(result)
		}
	}
	if client.Verdict != Works {
		client.Why = cmp.Or(client.Why, "no client speaks "+string(g)+" to it")
	}
	endpoint := commonest(endpoints)
	client.Binding = endpoint.Binding
	client.URL = endpoint.URL
	client.Authentication = commonest(authentications)
	return client
}

// why says in a few words why a client does not get through.
func (r *Report) why(result sdk.Result) string {
	cause := r.Cause(result)
	if cause == nil {
		return result.Client.Name + " " + result.Best().Why
	}
	return cmp.Or(cause.briefly, cause.Message)
}

// commonest returns the value that a short list holds most often; of equals, the first.
func commonest[T comparable](values []T) (best T) {
	most := 0
	for i, value := range values {
		count := 0
		for _, other := range values[i:] {
			if other == value {
				count++
			}
		}
		if count > most {
			best = value
			most = count
		}
	}
	return best
}
