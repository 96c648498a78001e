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

// HTTP statuses; model does not import net/http.
const unauthorized, forbidden, tooManyRequests, serverError = 401, 403, 429, 500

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
		if c.Survey == nil || c.Survey.Again == nil || c.card != c.Card { // a card that came from a call is not asked for again
			return nil
		}
		return judge(c, c.Survey)
	}
}

// sameCard leaves signatures out: ECDSA makes new ones each time.
func sameCard(a, b *model.Card) bool {
	return a == b || a.Doc.Without("signatures").Equal(b.Doc.Without("signatures"))
}

// differ reports whether two replies hold different cards.
func differ(a, b *model.Attempt) bool {
	return a != nil && b != nil && a.Card != nil && b.Card != nil && !sameCard(a.Card, b.Card)
}

func cardAtOrigin(_ *inspection, trail *model.Trail) (faults []fault) {
	if trail.AtOrigin {
		faults = append(faults, fault{
			message: "there is no card under " + trail.Typed + "; this card is from the root of the host, and may be another agent's",
			fix:     "serve the agent's card at " + model.WellKnown + " under its path, or give clients the origin",
		})
	}
	return faults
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
			message: "the server has a card for " + string(g) + ", but gives some of its clients another",
			fix:     "serve one dual card to every request",
			strands: []schema.Generation{g},
		}
		if g == schema.Gen10 && c.Trail != nil && differ(c.Trail.Found, c.Trail.Other) {
			f.message = "requests without A2A-Version get a card with nothing for 1.0, and not every 1.0 client sends that header"
			f.fix = "serve a dual card to requests without A2A-Version" + avoidCardByVersion
		}
		faults = append(faults, f)
	}
	return faults
}

func certificate(c *inspection, trail *model.Trail) (faults []fault) {
	const soon = 14 * 24 * time.Hour
	certificates := []*model.Certificate{trail.Found.Certificate}
	for _, i := range c.Interfaces {
		certificates = append(certificates, i.Answers[0].Certificate, i.Answers[1].Certificate)
	}
	var seen distinct
	for _, cert := range certificates {
		switch {
		case cert == nil || !seen.add(fmt.Sprint(cert.Subject, cert.Expires, cert.Fault == "")): // a fault's text may hold the time
		case cert.Fault != "":
			faults = append(faults, fault{message: "clients that verify TLS refuse the certificate of " + phrase.Quote(cert.Subject) + ": " + cert.Fault, fix: "install a valid certificate, or give clients your CA"})
		case cert.Left < soon:
			faults = append(faults, fault{message: "the certificate of " + phrase.Quote(cert.Subject) + " expires on " + cert.Expires.Format(time.DateOnly), fix: "renew the certificate"})
		}
	}
	return faults
}

func clientsMissCard(c *inspection, survey *model.Survey) (faults []fault) {
	if c.Visit != nil { // it has asked as each client does
		return nil
	}
	for _, lookup := range survey.Lookups {
		got := "no card"
		if differ(lookup.Attempt, survey.Trail.Found) && !differ(survey.Trail.Found, survey.Again) {
			got = "another card"
		} else if lookup.Attempt.Card != nil {
			continue
		}
		if strings.Contains(survey.Trail.Found.URL, model.OldWellKnown) && len(survey.Lookups) == 1 {
			return faults // the old name is the cause
		}
		a := fault{
			message: fmt.Sprintf("given %s, %s ask for %s and get %s", survey.Trail.Typed, lookup.Clients, lookup.Attempt.URL, got),
			fix:     "serve the card there too, or give those clients a base URL and the card's path",
		}
		if strings.HasSuffix(survey.Trail.Typed, ".json") { // that was never meant as a base URL
			a.severity = Note
		}
		faults = append(faults, a)
	}
	return faults
}

func namesDiffer(_ *inspection, survey *model.Survey) (faults []fault) {
	if differ(survey.NewName, survey.OldName) && !differ(survey.Trail.Found, survey.Again) {
		faults = append(faults, fault{message: "agent-card.json and agent.json hold different cards, so old and new clients see different agents", fix: "serve both from one source"})
	}
	return faults
}

func missingVary(_ *inspection, survey *model.Survey) (faults []fault) {
	found, other := survey.Trail.Found, survey.Trail.Other
	if differ(found, other) && !differ(found, survey.Again) && (!found.VariesByVersion() || !other.VariesByVersion()) {
		faults = append(faults, fault{message: "the card varies by A2A-Version without saying so, and a cache will give one generation the other's card", fix: "send Vary: A2A-Version with both cards"})
	}
	return faults
}

func unstableCard(_ *inspection, survey *model.Survey) (faults []fault) {
	if differ(survey.Trail.Found, survey.Again) {
		faults = append(faults, fault{message: "two identical requests gave different cards, so what a client sees depends on luck", fix: "look for replicas on different releases, or values made for each request"})
	}
	return faults
}

func protectedCard(_ *inspection, survey *model.Survey) (faults []fault) {
	a := survey.Anonymous
	if a == nil || a.Card != nil || a.Status >= serverError || a.Status == tooManyRequests {
		return faults
	}
	message := "clients without credentials get no card, and so cannot learn which credentials to send: " + a.Miss
	if challenge := a.Header["Www-Authenticate"]; challenge != "" {
		message += " (WWW-Authenticate: " + challenge + ")"
	}
	faults = append(faults, fault{message: message, fix: "serve a public card, and keep what is private for the extended one"})
	return faults
}

func contentType(_ *inspection, survey *model.Survey) (faults []fault) {
	sent := survey.Trail.Found.Header["Content-Type"]
	if base, _, _ := mime.ParseMediaType(sent); base != "application/json" && !strings.HasSuffix(base, "+json") {
		faults = append(faults, fault{message: "the card is served as " + phrase.Quote(sent) + ", which strict clients and gateways refuse", fix: "send Content-Type: application/json"})
	}
	return faults
}

func noCaching(_ *inspection, survey *model.Survey) (faults []fault) {
	var missing []string
	header := survey.Trail.Found.Header
	if header["Etag"] == "" {
		missing = append(missing, "ETag")
	}
	if header["Cache-Control"] == "" {
		missing = append(missing, "Cache-Control")
	}
	if missing != nil {
		faults = append(faults, fault{message: "the card has no " + strings.Join(missing, " or ") + ", so clients cannot tell how long to keep it", fix: "send ETag and Cache-Control, as section 8.6 of the specification asks"})
	}
	return faults
}

// noCORS judges the reply to a request from an origin that no server would list.
func noCORS(_ *inspection, survey *model.Survey) []fault {
	const askFor = "no change is needed if that is intended; --origin tests the origin of your page"
	header := survey.Again.Header
	allowed := header["Access-Control-Allow-Origin"]
	switch {
	case survey.Again.Card == nil || allowed == "*" || allowed == model.SurveyOrigin:
		return nil
	case allowed != "":
		return []fault{{message: "a browser may read the card only from a page of " + phrase.Quote(allowed), fix: askFor}}
	case strings.Contains(strings.ToLower(header["Vary"]), "origin"):
		return []fault{{message: "a browser may read the card only from the origins that the server lists", fix: askFor}}
	}
	return []fault{{
		message: "clients in a browser cannot read the card from another origin",
		fix:     "send Access-Control-Allow-Origin: *",
	}}
}
