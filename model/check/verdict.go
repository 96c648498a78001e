package check

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Verdict is how a generation's official clients fare, with the card's bindings
// enabled and any fallback to the other generation off.
type Verdict string

// The verdicts.
const (
	Works    Verdict = "works"
	Degraded Verdict = "degraded" // some reject the card, or they lose something that matters
	Fails    Verdict = "fails"    // none gets a usable endpoint
)

// A Client is what one generation's clients do with the card.
type Client struct {
	Generation     schema.Generation
	Verdict        Verdict
	Why            string    // "" when it works
	Binding, URL   string    // the endpoint that they call; "" when they fail
	Authentication string    // in words
	Tally          sdk.Tally // the count that the verdict follows from
}

func (c *inspection) client(g schema.Generation) Client {
	client := Client{Generation: g, Verdict: Fails}
	candidates := c.candidates(g)
	chosen := slices.IndexFunc(candidates, func(e *endpoint) bool { return e.unusable == "" })
	switch {
	case c.claimed[c.doc]:
		client.Why = "it is not a card"
	case len(candidates) == 0 && g == schema.Gen03:
		client.Why = `it has no "url"`
	case len(candidates) == 0 && c.card.Layout.Addresses(g):
		client.Why = "no interface declares 1.0"
	case len(candidates) == 0:
		client.Why = `it has no "supportedInterfaces"`
	case chosen < 0:
		client.Why = candidates[0].unusable
	case candidates[chosen].refuted != "" && !slices.ContainsFunc(candidates, func(e *endpoint) bool { return e.confirmed }):
		client.Why = candidates[chosen].refuted
	default:
		e := candidates[chosen]
		client.Verdict = Works
		client.Binding = e.BindingName()
		client.URL = e.shown()
		client.Authentication = model.AllSecrets.Mask(c.owners[0].seenBy(g))
		if client.Why = c.degradation(g); client.Why != "" {
			client.Verdict = Degraded
		}
	}
	client.Why = model.AllSecrets.Mask(client.Why)
	return client
}

// degradation says why clients that find an endpoint still fare badly, or returns "".
func (c *inspection) degradation(g schema.Generation) string {
	if f, degraded := c.degraded[g]; degraded {
		return f.Message
	}
	// A rule may have claimed the value for another reason, but a parser still stops there.
	for _, reading := range c.readings {
		if failure := reading.Failure(); failure != nil && reading.Definition.Generation == g {
			return failure.Message
		}
	}
	return ""
}

// candidates returns the endpoints that a generation's clients consider, in their order.
func (c *inspection) candidates(g schema.Generation) (found []*endpoint) {
	for _, e := range c.endpoints {
		if e.audience() == g {
			found = append(found, e)
		}
	}
	return found
}

// reportUnserved says that the card has nothing for a generation. Where another
// finding says why already, it does so only if that generation must be served.
func (c *inspection) reportUnserved(client Client, judge *inspection) {
	g := client.Generation
	if client.Verdict != Fails {
		return
	}
	if judge.explainsFailure(g) {
		if slices.Contains(c.For, g) {
			c.unserved(g, advice{message: fmt.Sprintf("%s clients cannot use the card: %s", g, client.Why), fix: "mend that; another finding says how", manual: true})
		}
		return
	}
	a := advice{
		message: fmt.Sprintf("%s clients find no endpoint, because %s", g, client.Why),
		fix:     fmt.Sprintf("to serve them too, if the server speaks %s: cardscope convert --to dual", g),
		target:  model.LayoutDual, // serving one generation must not cut off the other
		manual:  judge != c,
	}
	if g == schema.Gen10 {
		a.message += " (Python 1.x falls back to 0.3 by default; Go and JS only when told to)"
	} else {
		a.step = "write-root-endpoint"
	}
	c.unserved(g, a)
}

// explainsFailure reports whether the card tries to serve a generation, so that some finding says what went wrong.
func (c *inspection) explainsFailure(g schema.Generation) bool {
	return c.claimed[c.doc] || len(c.endpoints) == 0 || len(c.candidates(g)) > 0 || slices.Contains(c.stranded, g) ||
		g == schema.Gen10 && c.card.Layout.Addresses(g) && len(c.listed) == 0
}

func (c *inspection) refused(g schema.Generation, attempt *model.Attempt) Client {
	why := "the server gives them no card: " + attempt.Miss
	c.unserved(g, advice{message: string(g) + " clients find no endpoint, because " + why, fix: "to serve them too, declare an interface that speaks " + string(g), manual: true})
	return Client{Generation: g, Verdict: Fails, Why: why}
}

func (c *inspection) unserved(g schema.Generation, a advice) {
	if slices.Contains(c.For, g) {
		a.severity = Error
	}
	c.rule = Lookup(ruleUnserved)
	c.report(c.doc, a)
}
