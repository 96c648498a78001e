package check

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Visit is what a probe saw on each client's path, and the causes that it found.
type Visit struct {
	Walks     []Walk // one for each of [sdk.Clients]
	Diagnoses []Diagnosis
	// OtherCards are cards that the server gave to no client, such as the one behind a cache.
	OtherCards []*model.Card
}

// A Walk is how far one client got with a live agent.
type Walk struct {
	Card   *model.Card // nil if the client got none that it could unpack
	Result sdk.Result  // a harm of the server's has the stage Fetch or Call, and no path
}

// A Diagnosis is one cause that a probe has found in a deployment.
type Diagnosis struct {
	Rule     string
	Severity Severity // if not the rule's own
	Message  string
	// Fix is followed by how to make the card say what the interface speaks, if Redeclare is set.
	Fix       string
	Redeclare bool
	Said      string           // as in [Finding]
	Interface *model.Interface // nil for a cause that concerns none in particular
	Address   string           // one that answered in the place of the interface's own, if any did
	Clients   []sdk.Client     // those whose outcome it decides
}

// inferVisit says which card each client gets, as far as the trail of one search shows that. It is nil for a local card.
func (in Input) inferVisit() *Visit {
	if in.Trail == nil || in.Visit != nil {
		return nil
	}
	visit := new(Visit)
	results := map[*model.Card][]sdk.Result{}
	for i, client := range everyClient {
		attempt := in.attemptOf(client)
		harm, cause := in.obstacle(client, attempt)
		if harm.Outcome != "" {
			visit.Walks = append(visit.Walks, Walk{Result: sdk.Result{Client: client, Harm: harm, Harms: []sdk.Harm{harm}}})
			visit.blame(cause, client)
			continue
		}
		if results[attempt.Card] == nil {
			results[attempt.Card] = in.run(attempt.Card)
		}
		visit.Walks = append(visit.Walks, Walk{Card: attempt.Card, Result: results[attempt.Card][i]})
	}
	return visit
}

// attemptOf returns the request of the trail that has the A2A-Version which a client sends for the card.
func (in Input) attemptOf(client sdk.Client) *model.Attempt {
	asksAs := client.Generation
	if _, manner := client.CardRequest(new(url.URL)); client.Walked() && manner.Version == "" {
		asksAs = schema.Gen03
	}
	return in.Trail.For(asksAs)
}

// obstacle returns why a client gets no card from an attempt, or the zero Harm if it gets one.
func (in Input) obstacle(client sdk.Client, attempt *model.Attempt) (sdk.Harm, Diagnosis) {
	noCard := func(why string) sdk.Harm { return sdk.Harm{Outcome: sdk.NoCard, Stage: sdk.Fetch, Why: why} }
	follows, _ := client.Follows(len(attempt.Redirects))
	switch {
	case attempt.Card == nil:
		return noCard("gets no card: " + attempt.Miss), in.refusal(attempt)
	case in.hasOnlyOldName() && in.Survey == nil:
		return noCard("asks for agent-card.json, and gets no card"), Diagnosis{}
	case len(attempt.Redirects) > 0 && client.Walked() && !follows:
		return noCard("does not follow the card's redirect"), Diagnosis{
			Rule:    ruleCardRedirects,
			Message: "the card's address redirects to " + attempt.FinalURL(),
			Fix:     "serve the card there itself, or give clients the final address",
		}
	}
	return sdk.Harm{}, Diagnosis{}
}

func (in Input) refusal(attempt *model.Attempt) Diagnosis {
	asking := "without A2A-Version"
	fix := "serve a card to those requests too: several 1.0 clients do not send the header"
	if attempt.Version != "" {
		asking = "with A2A-Version: " + attempt.Version
		fix = "serve a card to those requests too"
	}
	return Diagnosis{Rule: ruleCardByVersion, Message: "requests " + asking + " get no card (" + attempt.Miss + ")", Fix: fix}
}

func (v *Visit) blame(cause Diagnosis, client sdk.Client) {
	if cause.Rule == "" {
		return
	}
	i := slices.IndexFunc(v.Diagnoses, func(d Diagnosis) bool { return d.Message == cause.Message })
	if i < 0 {
		i = len(v.Diagnoses)
		v.Diagnoses = append(v.Diagnoses, cause)
	}
	v.Diagnoses[i].Clients = append(v.Diagnoses[i].Clients, client)
}

// diagnose turns causes in the deployment into findings. They decide their clients' outcomes, whatever the card says.
func (r *Report) diagnose(in Input, diagnoses []Diagnosis) {
	for _, d := range diagnoses {
		if rule := Lookup(d.Rule); rule != nil {
			finding := r.judgement(in, rule, d).finding(subjectOf(in.Card))
			finding.Said = model.AllSecrets.Mask(d.Said)
			r.takeOver(finding.decides.names())
			r.list(finding)
		}
	}
	oldName := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Rule == ruleOldNameOnly })
	for _, result := range r.SDKs {
		if oldName >= 0 && result.Outcome == sdk.NoCard && r.Cause(result) == nil {
			r.Findings[oldName].clients = r.Findings[oldName].clients.with(result.Client.Name)
			r.Findings[oldName].decides = r.Findings[oldName].clients
		}
	}
}

func (r *Report) judgement(in Input, rule *Rule, d Diagnosis) *judgement {
	j := &judgement{probed: in.Visit != nil, fault: &fault{
		rule:     rule,
		severity: cmp.Or(d.Severity, rule.Severity),
		message:  d.Message,
		briefly:  model.AllSecrets.Mask(d.Message),
		fix:      d.Fix,
	}}
	if d.Interface != nil {
		j.at = in.Card.Doc.Nearest(d.Interface.Path)
		if d.Redeclare && len(d.Interface.Spoken()) > 0 {
			j.fix += ": " + in.correction(*d.Interface)
			j.question = in.askToRedeclare(*d.Interface)
		}
		if d.Address != "" {
			j.question = in.askToReaddress(*d.Interface, d.Address)
		}
	}
	for _, result := range r.SDKs {
		if slices.Contains(d.Clients, result.Client) {
			j.hurt(victim{client: result.Client, harm: result.Best().Harm, deciding: true})
		}
	}
	return j
}

// takeOver frees some clients from the findings that decided them. That a card has nothing for their generation
// is then only a consequence, and no finding.
func (r *Report) takeOver(names []string) {
	taken := func(name string) bool { return slices.Contains(names, name) }
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		return f.Rule == ruleUnserved && slices.ContainsFunc(f.decides.names(), taken)
	})
	for i := range r.Findings {
		kept := slices.DeleteFunc(r.Findings[i].decides.names(), taken)
		r.Findings[i].decides = nameList("").with(kept...)
	}
}

// gate makes it an error that no client of a generation that the deployment offers gets through,
// and under --for that a client could not be confirmed.
func (r *Report) gate(in Input) {
	cards := append([]*model.Card{in.Card}, in.Visit.OtherCards...)
	for _, walk := range in.Visit.Walks {
		if walk.Card != nil && !slices.Contains(cards, walk.Card) {
			cards = append(cards, walk.Card)
		}
	}
	for _, client := range r.Clients {
		g := client.Generation
		if client.Verdict == Fails && slices.ContainsFunc(cards, func(card *model.Card) bool { return offers(card, g) }) {
			r.failGeneration(client)
		}
	}
	for _, result := range r.SDKs {
		demanded := result.Counted() && slices.Contains(in.For, result.Client.Generation)
		if cause := r.Cause(result); demanded && cause != nil && result.Best().Outcome == sdk.Unconfirmed {
			cause.Severity = Error
		}
	}
}

// failGeneration makes errors of the deployment's faults that stop a generation. A card's own findings keep their severity.
func (r *Report) failGeneration(client Client) {
	var first *Finding
	failed := false
	for _, result := range r.SDKs {
		cause := r.Cause(result)
		if result.Client.Generation != client.Generation || !result.Counted() || cause == nil {
			continue
		}
		if Lookup(cause.Rule).judgesDeployment() {
			cause.Severity = Error
		}
		first = cmp.Or(first, cause)
		failed = failed || cause.Severity == Error
	}
	if !failed {
		r.Findings = append(r.Findings, Finding{
			Rule:     ruleUnserved,
			Severity: Error,
			Message:  fmt.Sprintf("the deployment offers %s, and none of its clients gets through: %s", client.Generation, client.Why),
			Fix:      referTo(first, "offer an interface that they can use"),
		})
	}
}

// offers reports whether a card has an endpoint for a generation.
func offers(card *model.Card, g schema.Generation) bool {
	return slices.ContainsFunc(endpointsOf(card, nil), func(e endpoint) bool { return e.Audience() == g })
}
