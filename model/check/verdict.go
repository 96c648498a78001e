package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

// verdict sums up one generation.
func (r *Report) verdict(g schema.Generation) Client {
	client := Client{Generation: g, Verdict: Degraded, Tally: sdk.Count(r.SDKs, g)}
	switch {
	case client.Tally.Reach+client.Tally.Unconfirmed == 0:
		client.Verdict = Fails
	case client.Tally.Through == client.Tally.Total:
		client.Verdict = Works
	}
	var endpoints [][2]string
	var authentications []string
	for _, result := range r.SDKs {
		best := result.Best()
		if result.Client.Generation != g || !result.Client.Current || result.LeftOut {
			continue
		}
		if (best.Outcome.Reaches() || best.Outcome == sdk.Unconfirmed) && !best.FallsBack() {
			endpoints = append(endpoints, [2]string{best.Binding, best.URL})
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
	client.Binding = endpoint[0]
	client.URL = endpoint[1]
	client.Authentication = commonest(authentications)
	return client
}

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

// generationUnserved says that the card has nothing for a generation, unless that is another rule's fault.
func generationUnserved(c *inspection) (faults []fault) {
	if len(c.endpoints) == 0 || c.isMislabelled() || c.declaresNo10() {
		return nil
	}
	for _, g := range schema.Generations() {
		if c.offers(g) || !c.goesTo(g) || c.siblingOffers(g) || c.addresses(g) && len(c.listed) == 0 {
			continue
		}
		f := fault{
			at:      c.doc,
			message: string(g) + " clients find no endpoint, because " + c.whyUnserved(g, "the card") + c.fallbacks(g),
			briefly: c.whyUnserved(g, "it"),
			fix:     "to serve them too, if the server speaks " + string(g) + ": cardscope convert --to dual",
			target:  model.LayoutDual, // serving one generation must not cut off the other
			strands: []schema.Generation{g},
		}
		if g == schema.Gen03 {
			f.step = "write-root-endpoint"
		}
		faults = append(faults, f)
	}
	return faults
}

// whyUnserved says what the card lacks for a generation. The noun is the word for the card in that clause.
func (c *inspection) whyUnserved(g schema.Generation, noun string) string {
	switch {
	case g == schema.Gen03:
		return noun + ` has no "url"`
	case c.addresses(g):
		return "no interface declares 1.0"
	}
	return noun + ` has no "supportedInterfaces"`
}

// fallbacks names the clients of a generation that reach the agent by speaking the other's protocol.
func (c *inspection) fallbacks(g schema.Generation) string {
	var names []string
	for _, result := range c.results {
		if result.Client.Generation == g && result.FallsBack() && result.Outcome.Reaches() {
			names = append(names, result.Client.Name)
		}
	}
	if names == nil {
		return ""
	}
	return " (these still connect by falling back: " + phrase.Enumerate(names) + ")"
}

// demand turns it into an error that a generation or a client that the user named does not get through.
func (r *Report) demand(in Input) {
	for _, client := range r.Clients {
		if client.Tally.Through == 0 && slices.Contains(in.For, client.Generation) {
			r.demandGeneration(client)
		}
	}
	for _, result := range r.SDKs {
		if slices.Contains(in.ForClients, result.Client) && !result.Outcome.Through() && !result.LeftOut {
			r.list(draft{Finding: r.unmetDemand(result), occurrences: []occurrence{{subject: result.Client.Name}}})
		}
	}
}

func (r *Report) demandGeneration(client Client) {
	at := slices.IndexFunc(r.SDKs, func(result sdk.Result) bool {
		return result.Client.Generation == client.Generation && result.Counted() && !result.Best().Outcome.Through()
	})
	var cause *Finding
	if at >= 0 {
		cause = r.Cause(r.SDKs[at])
	}
	if cause != nil && (cause.Rule == ruleUnserved || Lookup(cause.Rule).judgesDeployment()) {
		cause.Severity = Error
		return
	}
	unserved := Finding{
		Rule:     ruleUnserved,
		Severity: Error,
		Message:  fmt.Sprintf("%s clients cannot use the card: %s", client.Generation, client.Why),
		Fix:      referTo(cause, "offer an interface that they can use"),
	}
	r.list(draft{Finding: unserved, occurrences: []occurrence{{subject: string(client.Generation)}}})
}

func (r *Report) unmetDemand(result sdk.Result) Finding {
	unmet := Finding{
		Rule:     ruleClientUnserved,
		Severity: Error,
		Message:  result.Client.Name + " must get through, and " + result.Why,
		Fix:      referTo(r.Cause(result), "write the card in a way that this client reads"),
		clients:  nameList(result.Client.Name),
	}
	if result.Needs != "" {
		unmet.Fix = "offer a binding that it has by default, or turn " + result.Needs + " on in the client"
	}
	return unmet
}

// referTo returns a fix that points to another finding, if there is one.
func referTo(cause *Finding, otherwise string) string {
	switch {
	case cause == nil:
		return otherwise
	case cause.Position.Line == 0 || cause.Path == "":
		return "see " + cause.Rule
	}
	return fmt.Sprintf("see %s on line %d", cause.Rule, cause.Position.Line)
}
