package check

import (
	"cmp"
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

// inferVisit says which card each client gets, as far as the trail of one fetch shows that. It returns nil for a local
// card, and where a probe has made a real visit.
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
			result := sdk.Result{Client: client, Harm: harm, Harms: []sdk.Harm{harm}}
			visit.Walks = append(visit.Walks, Walk{Result: result})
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
	_, manner := client.CardRequest(new(url.URL))
	if client.Walked() && manner.Version == "" {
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

// refusal returns the diagnosis of a server that gives no card to one kind of request.
func (in Input) refusal(attempt *model.Attempt) Diagnosis {
	asking := "without A2A-Version"
	fix := "serve a card to those requests too: several 1.0 clients do not send the header"
	if attempt.Version != "" {
		asking = "with A2A-Version: " + attempt.Version
		fix = "serve a card to those requests too"
	}
	return Diagnosis{
		Rule:    ruleCardByVersion,
		Message: "requests " + asking + " get no card (" + attempt.Miss + ")",
		Fix:     fix,
	}
}

// blame adds a client to the diagnosis of a cause, and adds the diagnosis first if it is new.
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
			finding := r.judgement(in, rule, d).finding(newReportedCard(in.Card))
			finding.Said = model.AllSecrets.Mask(d.Said)
			r.takeOver(finding.decides.names())
			r.list(finding)
		}
	}
	r.blameOldName()
}

// blameOldName makes old-name-only the cause for each client that gets no card for no other known reason.
func (r *Report) blameOldName() {
	oldName := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Rule == ruleOldNameOnly })
	if oldName < 0 {
		return
	}
	for _, result := range r.SDKs {
		if result.Outcome == sdk.NoCard && r.Cause(result) == nil {
			r.Findings[oldName].clients = r.Findings[oldName].clients.with(result.Client.Name)
			r.Findings[oldName].decides = r.Findings[oldName].clients
		}
	}
}

// judgement turns a diagnosis into a fault with its victims, like those that the rules find in a card.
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
