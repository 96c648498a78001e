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
	unauthorized    = 401
	forbidden       = 403
	tooManyRequests = 429
	serverError     = 500
)

// trailRule applies a rule to how the card was fetched.
func trailRule(judge func(*inspection, *model.Trail) []fault) func(*inspection) []fault {
	return func(c *inspection) []fault {
		if c.Trail == nil || c.card != c.Card {
			return nil
		}
		return judge(c, c.Trail)
	}
}

// surveyRule applies a rule that needs a survey, or is worth its noise only with one.
func surveyRule(judge func(*inspection, *model.Survey) []fault) func(*inspection) []fault {
	return func(c *inspection) []fault {
		// Again is nil for a card that came from a call, which is not asked for twice.
		if c.Survey == nil || c.Survey.Again == nil || c.card != c.Card {
			return nil
		}
		return judge(c, c.Survey)
	}
}

// sameCard compares two cards without their signatures, because ECDSA makes a new signature each time.
func sameCard(a, b *model.Card) bool {
	return a == b || a.Doc.Without("signatures").Equal(b.Doc.Without("signatures"))
}

// differ reports whether two replies hold different cards.
func differ(a, b *model.Attempt) bool {
	return a != nil && b != nil && a.Card != nil && b.Card != nil && !sameCard(a.Card, b.Card)
}

// cardAtOrigin finds a card that came from the root of the host, although the user gave a path.
func cardAtOrigin(_ *inspection, trail *model.Trail) []fault {
	if !trail.AtOrigin {
		return nil
	}
	return []fault{{
		message: "there is no card under " + trail.Typed +
			"; this card is from the root of the host, and may be another agent's",
		fix: "serve the agent's card at " + model.WellKnown + " under its path, or give clients the origin",
	}}
}

// hasOnlyOldName reports whether the card was found under the name from before 0.3, and the current name has none.
func (in Input) hasOnlyOldName() bool {
	if !strings.Contains(in.Trail.Found.URL, model.OldWellKnown) {
		return false
	}
	if in.Survey != nil && in.Survey.NewName != nil {
		return in.Survey.NewName.Card == nil
	}
	return !strings.Contains(in.Trail.Typed, model.OldWellKnown)
}

func oldNameOnly(c *inspection, _ *model.Trail) []fault {
	if !c.hasOnlyOldName() {
		return nil
	}
	return []fault{{
		message: "the card is only at agent.json, its name before 0.3, and no current client falls back to that",
		briefly: "the card is only at agent.json",
		fix:     "serve the card at " + model.WellKnown + " too",
	}}
}

// siblingOffers reports whether the server gives other clients a card that has an endpoint for a generation.
func (c *inspection) siblingOffers(g schema.Generation) bool {
	return slices.ContainsFunc(c.siblings, func(card *model.Card) bool { return offers(card, g) })
}

// cardByVersion finds clients that get a card with nothing for them, while the server has one for their generation.
func cardByVersion(c *inspection) (faults []fault) {
	for _, g := range schema.Generations() {
		if c.offers(g) || !c.goesTo(g) || !c.siblingOffers(g) {
			continue
		}
		f := fault{
			message:  "the server has a card for " + string(g) + ", but gives some of its clients another",
			fix:      "serve one dual card to every request",
			unserved: []schema.Generation{g},
		}
		if g == schema.Gen10 && c.Trail != nil && differ(c.Trail.Found, c.Trail.Other) {
			f.message = "requests without A2A-Version get a card with nothing for 1.0, " +
				"and not every 1.0 client sends that header"
			f.fix = "serve a dual card to requests without A2A-Version" + avoidCardByVersion
		}
		faults = append(faults, f)
	}
	return faults
}

// certificate finds each certificate, of the card or of an interface, that does not verify or expires soon.
func certificate(c *inspection, trail *model.Trail) (faults []fault) {
	const soon = 14 * 24 * time.Hour
	certificates := []*model.Certificate{trail.Found.Certificate}
	for _, i := range c.Interfaces {
		certificates = append(certificates, i.Answers[0].Certificate, i.Answers[1].Certificate)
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
			faults = append(faults, fault{
				message: "clients that verify TLS refuse " + name + ": " + cert.Fault,
				fix:     "install a valid certificate, or give clients your CA",
			})
		case cert.Left < soon:
			faults = append(faults, fault{
				message: name + " expires on " + cert.Expires.Format(time.DateOnly),
				fix:     "renew the certificate",
			})
		}
	}
	return faults
}

// clientsMissCard finds the clients that derive another URL for the card, and do not get this card there.
func clientsMissCard(c *inspection, survey *model.Survey) (faults []fault) {
	if c.Visit != nil { // A visit has asked as each client does, and brings its own diagnoses.
		return nil
	}
	trail := survey.Trail
	if strings.Contains(trail.Found.URL, model.OldWellKnown) && len(survey.Lookups) == 1 {
		return nil // The old name is the cause, and oldNameOnly reports it.
	}
	for _, lookup := range survey.Lookups {
		var got string
		switch {
		case lookup.Attempt.Card == nil:
			got = "no card"
		case differ(lookup.Attempt, trail.Found) && isStable(survey):
			got = "another card"
		default:
			continue
		}
		const format = "given %s, %s ask for %s and get %s"
		f := fault{
			message: fmt.Sprintf(format, trail.Typed, lookup.Clients, lookup.Attempt.URL, got),
			fix:     "serve the card there too, or give those clients a base URL and the card's path",
		}
		if strings.HasSuffix(trail.Typed, ".json") { // Such a URL was never meant as a base URL.
			f.severity = Note
		}
		faults = append(faults, f)
	}
	return faults
}

// isStable reports whether the same request gave the same card twice. If not, no other difference proves anything.
func isStable(survey *model.Survey) bool { return !differ(survey.Trail.Found, survey.Again) }

// namesDiffer finds different cards under the old and the new well-known name.
func namesDiffer(_ *inspection, survey *model.Survey) []fault {
	if !differ(survey.NewName, survey.OldName) || !isStable(survey) {
		return nil
	}
	return []fault{{
		message: "agent-card.json and agent.json hold different cards, so old and new clients see different agents",
		fix:     "serve both from one source",
	}}
}

// missingVary finds a card that depends on A2A-Version, in a reply that does not tell caches so.
func missingVary(_ *inspection, survey *model.Survey) []fault {
	found := survey.Trail.Found
	other := survey.Trail.Other
	if !differ(found, other) || !isStable(survey) {
		return nil
	}
	if found.VariesByVersion() && other.VariesByVersion() {
		return nil
	}
	return []fault{{
		message: "the card varies by A2A-Version without saying so, " +
			"and a cache will give one generation the other's card",
		fix: "send Vary: A2A-Version with both cards",
	}}
}

func unstableCard(_ *inspection, survey *model.Survey) []fault {
	if isStable(survey) {
		return nil
	}
	return []fault{{
		message: "two identical requests gave different cards, so what a client sees depends on luck",
		fix:     "look for replicas on different releases, or values made for each request",
	}}
}

// protectedCard finds a card that is refused without credentials. A busy or failing server proves nothing.
func protectedCard(_ *inspection, survey *model.Survey) []fault {
	attempt := survey.Anonymous
	if attempt == nil || attempt.Card != nil || attempt.Status >= serverError || attempt.Status == tooManyRequests {
		return nil
	}
	f := fault{
		message: "clients without credentials get no card, and so cannot learn which credentials to send: " +
			attempt.Miss,
		fix: "serve a public card, and keep what is private for the extended one",
	}
	if challenge := attempt.Header["Www-Authenticate"]; challenge != "" {
		f.message += " (WWW-Authenticate: " + challenge + ")"
	}
	return []fault{f}
}

// contentType finds a card that is not served with a JSON media type.
func contentType(_ *inspection, survey *model.Survey) []fault {
	sent := survey.Trail.Found.Header["Content-Type"]
	base, _, _ := mime.ParseMediaType(sent)
	if base == "application/json" || strings.HasSuffix(base, "+json") {
		return nil
	}
	return []fault{{
		message: "the card is served as " + phrase.Quote(sent) + ", which strict clients and gateways refuse",
		fix:     "send Content-Type: application/json",
	}}
}

// noCaching finds a reply without the headers that let clients keep the card.
func noCaching(_ *inspection, survey *model.Survey) []fault {
	var missing []string
	header := survey.Trail.Found.Header
	if header["Etag"] == "" {
		missing = append(missing, "ETag")
	}
	if header["Cache-Control"] == "" {
		missing = append(missing, "Cache-Control")
	}
	if missing == nil {
		return nil
	}
	return []fault{{
		message: "the card has no " + strings.Join(missing, " or ") + ", so clients cannot tell how long to keep it",
		fix:     "send ETag and Cache-Control, as section 8.6 of the specification asks",
	}}
}

// noCORS judges the reply to a request from an origin that no server would list.
func noCORS(_ *inspection, survey *model.Survey) []fault {
	const testYourOrigin = "no change is needed if that is intended; --origin tests the origin of your page"
	header := survey.Again.Header
	allowed := header["Access-Control-Allow-Origin"]
	switch {
	case survey.Again.Card == nil || allowed == "*" || allowed == model.SurveyOrigin:
		return nil
	case allowed != "":
		return []fault{{
			message: "a browser may read the card only from a page of " + phrase.Quote(allowed),
			fix:     testYourOrigin,
		}}
	case strings.Contains(strings.ToLower(header["Vary"]), "origin"):
		return []fault{{
			message: "a browser may read the card only from the origins that the server lists",
			fix:     testYourOrigin,
		}}
	}
	return []fault{{
		message: "clients in a browser cannot read the card from another origin",
		fix:     "send Access-Control-Allow-Origin: *",
	}}
}
