package check

import (
	"net/url"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Visit is what a probe saw on each client's path, and the causes that it found.
type Visit struct {
	Walks     []Walk // one for each of [sdk.Clients]
	Diagnoses []Finding
	// OtherCards are cards that the server gave to no client, such as the one behind a cache.
	OtherCards []*model.Card
}

// A Walk is how far one client got with a live agent.
type Walk struct {
	Card   *model.Card // nil if the client got none that it could unpack
	Result sdk.Result  // a harm of the server's has the stage Fetch or Call, and no path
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
func (in Input) attemptOf(client sdk.Client) *model.Exchange {
	asksAs := client.Generation
	_, manner := client.CardRequest(new(url.URL))
	if client.Walked() && manner.Version == "" {
		asksAs = schema.Gen03
	}
	return in.Trail.For(asksAs)
}

// obstacle returns why a client gets no card from an attempt, or the zero Harm if it gets one.
func (in Input) obstacle(client sdk.Client, attempt *model.Exchange) (sdk.Harm, Finding) {
	noCard := func(why string) sdk.Harm { return sdk.Harm{Outcome: sdk.NoCard, Stage: sdk.Fetch, Why: why} }
	follows, _ := client.Follows(len(attempt.Redirects))
	switch {
	case attempt.Card == nil:
		return noCard("gets no card: " + attempt.Miss), in.refusal(attempt)
	case in.hasOnlyOldName() && in.Survey == nil:
		return noCard("asks for agent-card.json, and gets no card"), Finding{}
	case len(attempt.Redirects) > 0 && client.Walked() && !follows:
		return noCard("does not follow the card's redirect"), Finding{
			Rule:    ruleCardRedirects,
			Message: "the card's address redirects to " + attempt.FinalURL(),
			Fix:     "serve the card there itself, or give clients the final address",
		}
	}
	return sdk.Harm{}, Finding{}
}

// refusal returns the diagnosis of a server that gives no card to one kind of request.
func (in Input) refusal(attempt *model.Exchange) Finding {
	asking := "without A2A-Version"
	fix := "serve a card to those requests too: several 1.0 clients do not send the header"
	if attempt.Version != "" {
		asking = "with A2A-Version: " + attempt.Version
		fix = "serve a card to those requests too"
	}
	return Finding{
		Rule:    ruleCardByVersion,
		Message: "requests " + asking + " get no card (" + attempt.Miss + ")",
		Fix:     fix,
	}
}

// blame adds a client to the diagnosis of a cause, and adds the diagnosis first if it is new.
func (v *Visit) blame(cause Finding, client sdk.Client) {
	if cause.Rule == "" {
		return
	}
	i := slices.IndexFunc(v.Diagnoses, func(d Finding) bool { return d.Message == cause.Message })
	if i < 0 {
		i = len(v.Diagnoses)
		v.Diagnoses = append(v.Diagnoses, cause)
	}
	v.Diagnoses[i].Clients = append(v.Diagnoses[i].Clients, client.Name)
}

// diagnose adds the causes that lie in the deployment. They decide their clients' outcomes, whatever the card says.
func (r *Report) diagnose(in Input, causes []Finding) {
	for _, f := range causes {
		f.briefly = f.Message
		if f.Interface != nil {
			in.placeAtInterface(&f)
		}
		f.fillIn(Lookup(f.Rule))
		f.placeIn(in.Card, doubtAboutEditing(in.Card))
		for _, result := range r.SDKs {
			if slices.Contains(f.Clients, result.Client.Name) {
				r.release(result.Client)
				f.hurt(victim{client: result.Client, harm: result.Best().Harm, deciding: true})
			}
		}
		r.Findings = append(r.Findings, f)
	}
}

// placeAtInterface points a cause at its interface in the card, and offers the edit that the probe's answers suggest.
func (in Input) placeAtInterface(f *Finding) {
	f.at = in.Card.Doc.Nearest(f.Interface.Path)
	if f.Rule == ruleFalseVersion && len(f.Interface.Spoken()) > 0 {
		f.Fix += ": " + in.correction(*f.Interface)
		f.Question = in.askToRedeclare(*f.Interface)
	}
	if f.Answered != "" {
		f.Question = in.askToReaddress(*f.Interface, f.Answered)
	}
}

// release frees a client from the findings that decided its outcome. That a card has nothing for its generation
// is then only a consequence, and no finding.
func (r *Report) release(client sdk.Client) {
	isConsequence := func(f Finding) bool { return f.Rule == ruleUnserved && f.decides(client) }
	r.Findings = slices.DeleteFunc(r.Findings, isConsequence)
	for _, f := range r.Findings {
		for i, v := range f.victims {
			f.victims[i].deciding = v.deciding && v.client != client
		}
	}
}

// blameOldName makes old-name-only the cause for each client that gets no card for no other known reason.
func (r *Report) blameOldName() {
	oldName := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Rule == ruleOldNameOnly })
	for _, result := range r.SDKs {
		if oldName >= 0 && result.Outcome == sdk.NoCard && r.Cause(result) == nil {
			r.Findings[oldName].hurt(victim{client: result.Client, harm: result.Harm, deciding: true})
		}
	}
}
