package check

import (
	"fmt"
	"mime"
	"slices"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// These HTTP statuses are spelled out because packages under model do not import net/http.
const (
	tooManyRequests = 429
	serverError     = 500
)

// trailRule applies a rule to how the card was fetched.
func trailRule(judge func(*inspection, *model.Trail) []Finding) func(*inspection) []Finding {
	return func(c *inspection) []Finding {
		if c.Trail == nil || c.card != c.Card {
			return nil
		}
		return judge(c, c.Trail)
	}
}

// probeRule applies a rule to how the card is served, if a probe has asked for it again.
// Such a rule needs those requests, or is worth its noise only in a probe.
func probeRule(judge func(*model.Trail) []Finding) func(*inspection) []Finding {
	return trailRule(func(_ *inspection, trail *model.Trail) []Finding {
		if trail.Again == nil {
			return nil
		}
		return judge(trail)
	})
}

// differ reports whether two replies hold different cards.
func differ(a, b *model.Exchange) bool {
	return a != nil && b != nil && a.Card != nil && b.Card != nil && !a.Card.SameAs(b.Card)
}

// cardAtOrigin finds a card that came from the root of the host, although the user gave a path.
func cardAtOrigin(_ *inspection, trail *model.Trail) []Finding {
	if !trail.AtOrigin {
		return nil
	}
	return []Finding{{
		Message: "there is no card under " + trail.Typed +
			"; this card is from the root of the host, and may be another agent's",
		Fix: "serve the agent's card at " + model.WellKnown + " under its path, or give clients the origin",
	}}
}

// hasOnlyOldName reports whether the card was found under the name from before 0.3, and the current name has none.
func (in Input) hasOnlyOldName() bool {
	if !strings.Contains(in.Trail.Found.URL, model.OldWellKnown) {
		return false
	}
	if in.Trail.NewName != nil {
		return in.Trail.NewName.Card == nil
	}
	return !strings.Contains(in.Trail.Typed, model.OldWellKnown)
}

func oldNameOnly(c *inspection, _ *model.Trail) []Finding {
	if !c.hasOnlyOldName() {
		return nil
	}
	return []Finding{{
		Message: "the card is only at agent.json, its name before 0.3, and no current client falls back to that",
		briefly: "the card is only at agent.json",
		Fix:     "serve the card at " + model.WellKnown + " too",
	}}
}

// siblingOffers reports whether the server gives other clients a card that has an endpoint for a generation.
func (c *inspection) siblingOffers(g schema.Generation) bool {
	return slices.ContainsFunc(c.siblings, func(card *model.Card) bool { return offers(card, g) })
}

// cardByVersion finds clients that get a card with nothing for them, while the server has one for their generation.
func cardByVersion(c *inspection) (faults []Finding) {
	for _, g := range schema.Generations() {
		if c.offers(g) || !c.goesTo(g) || !c.siblingOffers(g) {
			continue
		}
		f := Finding{
			Message:  "the server has a card for " + string(g) + ", but gives some of its clients another",
			Fix:      "serve one dual card to every request",
			unserved: []schema.Generation{g},
		}
		if g == schema.Gen10 && c.Trail != nil && differ(c.Trail.Found, c.Trail.Other) {
			f.Message = "requests without A2A-Version get a card with nothing for 1.0, " +
				"and not every 1.0 client sends that header"
			f.Fix = "serve a dual card to requests without A2A-Version" + avoidCardByVersion
		}
		faults = append(faults, f)
	}
	return faults
}

// certificate finds each certificate, of the card or of an interface, that does not verify or expires soon.
func certificate(c *inspection, trail *model.Trail) (faults []Finding) {
	const soon = 14 * 24 * time.Hour
	certificates := []*model.Certificate{trail.Found.Certificate}
	for _, i := range c.interfaces() {
		for _, answer := range i.Answers {
			// The probe itself reports a certificate that kept it from getting a reply.
			if answer.Status != 0 || answer.Speaks != model.Unsure {
				certificates = append(certificates, answer.Certificate)
			}
		}
	}
	var seen wordSet
	for _, cert := range certificates {
		if cert == nil {
			continue
		}
		// The text of a fault may hold the current time, so it cannot be part of the identity.
		identity := fmt.Sprint(cert.Subject, cert.Expires, cert.Fault == "")
		if !seen.add(identity) {
			continue
		}
		name := "the certificate of " + phrase.Quote(cert.Subject)
		switch {
		case cert.Fault != "":
			faults = append(faults, Finding{
				Message: "clients that verify TLS refuse " + name + ": " + cert.Fault,
				Fix:     cert.Remedy(),
			})
		case cert.Left < soon:
			faults = append(faults, Finding{
				Message: name + " expires on " + cert.Expires.Format(time.DateOnly),
				Fix:     "renew the certificate",
			})
		}
	}
	return faults
}

// isStable reports whether the same request gave the same card twice. If not, no other difference proves anything.
func isStable(trail *model.Trail) bool { return !differ(trail.Found, trail.Again) }

// namesDiffer finds different cards under the old and the new well-known name.
func namesDiffer(trail *model.Trail) []Finding {
	if !differ(trail.NewName, trail.OldName) || !isStable(trail) {
		return nil
	}
	return []Finding{{
		Message: "agent-card.json and agent.json hold different cards, so old and new clients see different agents",
		Fix:     "serve both from one source",
	}}
}

// missingVary finds a card that depends on A2A-Version, in a reply that does not tell caches so.
func missingVary(trail *model.Trail) []Finding {
	found := trail.Found
	other := trail.Other
	if !differ(found, other) || !isStable(trail) {
		return nil
	}
	if found.VariesByVersion() && other.VariesByVersion() {
		return nil
	}
	return []Finding{{
		Message: "the card varies by A2A-Version without saying so, " +
			"and a cache will give one generation the other's card",
		Fix: "send Vary: A2A-Version with both cards",
	}}
}

func unstableCard(trail *model.Trail) []Finding {
	if isStable(trail) {
		return nil
	}
	return []Finding{{
		Message: "two identical requests gave different cards, so what a client sees depends on luck",
		Fix:     "look for replicas on different releases, or values made for each request",
	}}
}

// protectedCard finds a card that is refused without credentials. A busy or failing server proves nothing.
func protectedCard(trail *model.Trail) []Finding {
	exchange := trail.Anonymous
	if exchange == nil || exchange.Card != nil || exchange.Status >= serverError || exchange.Status == tooManyRequests {
		return nil
	}
	f := Finding{
		Message: "clients without credentials get no card, and so cannot learn which credentials to send: " +
			exchange.Miss,
		Fix: "serve a public card, and keep what is private for the extended one",
	}
	if challenge := exchange.Header["Www-Authenticate"]; challenge != "" {
		f.Message += " (WWW-Authenticate: " + challenge + ")"
	}
	return []Finding{f}
}

// contentType finds a card that is not served with a JSON media type.
func contentType(trail *model.Trail) []Finding {
	sent := trail.Found.Header["Content-Type"]
	base, _, _ := mime.ParseMediaType(sent)
	if base == "application/json" || strings.HasSuffix(base, "+json") {
		return nil
	}
	return []Finding{{
		Message: "the card is served as " + phrase.Quote(sent) + ", which strict clients and gateways refuse",
		Fix:     "send Content-Type: application/json",
	}}
}

// noCaching finds a reply without the headers that let clients keep the card.
func noCaching(trail *model.Trail) []Finding {
	var missing []string
	header := trail.Found.Header
	if header["Etag"] == "" {
		missing = append(missing, "ETag")
	}
	if header["Cache-Control"] == "" {
		missing = append(missing, "Cache-Control")
	}
	if missing == nil {
		return nil
	}
	return []Finding{{
		Message: "the card has no " + strings.Join(missing, " or ") + ", so clients cannot tell how long to keep it",
		Fix:     "send ETag and Cache-Control, as section 8.6 of the specification asks",
	}}
}

// noCORS judges the reply to a request from an origin that no server would list.
func noCORS(trail *model.Trail) []Finding {
	const testYourOrigin = "no change is needed if that is intended; --origin tests the origin of your page"
	header := trail.Again.Header
	allowed := header["Access-Control-Allow-Origin"]
	switch {
	case trail.Again.Card == nil || allowed == "*" || allowed == model.ForeignOrigin:
		return nil
	case allowed != "":
		return []Finding{{
			Message: "a browser may read the card only from a page of " + phrase.Quote(allowed),
			Fix:     testYourOrigin,
		}}
	case strings.Contains(strings.ToLower(header["Vary"]), "origin"):
		return []Finding{{
			Message: "a browser may read the card only from the origins that the server lists",
			Idle:    true,
			Fix:     testYourOrigin,
		}}
	}
	return []Finding{{
		Message: "clients in a browser cannot read the card from another origin",
		Fix:     "send Access-Control-Allow-Origin: *",
		Idle:    true,
	}}
}
