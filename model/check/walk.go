package check

import (
	"net/url"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// walk returns how far each client gets without a probe, and the causes that keep some from getting a card.
// The trail of a fetch shows which card each one gets.
func (in Input) walk() (walks []sdk.Result, causes []Finding) {
	if in.Trail == nil {
		return in.run(in.Card), nil
	}
	results := map[*model.Card][]sdk.Result{}
	for i, client := range everyClient {
		exchange := in.exchangeOf(client)
		harm, cause := in.obstacle(client, exchange)
		if harm.Outcome != "" {
			walks = append(walks, sdk.Result{Client: client, Harm: harm, Harms: []sdk.Harm{harm}})
			cause.Clients = []string{client.Name}
			causes = append(causes, cause)
			continue
		}
		card := exchange.Card
		if card.SameAs(in.Card) {
			card = in.Card
		}
		if results[card] == nil {
			results[card] = in.run(card)
		}
		walks = append(walks, results[card][i])
	}
	return walks, causes
}

// oneOfEach lists each cause once, with all of its clients.
func oneOfEach(causes []Finding) (distinct []Finding) {
	for _, cause := range causes {
		isSame := func(f Finding) bool { return f.Rule == cause.Rule && f.Message == cause.Message }
		i := slices.IndexFunc(distinct, isSame)
		switch {
		case i >= 0:
			distinct[i].Clients = append(distinct[i].Clients, cause.Clients...)
		case cause.Rule != "":
			distinct = append(distinct, cause)
		}
	}
	return distinct
}

// exchangeOf returns the request of the trail that has the A2A-Version which a client sends for the card.
func (in Input) exchangeOf(client sdk.Client) *model.Exchange {
	asksAs := client.Generation
	_, manner := client.CardRequest(new(url.URL))
	if client.Walked() && manner.Version == "" {
		asksAs = schema.Gen03
	}
	return in.Trail.For(asksAs)
}

// obstacle returns why a client gets no card from an exchange, or the zero Harm if it gets one.
func (in Input) obstacle(client sdk.Client, exchange *model.Exchange) (sdk.Harm, Finding) {
	noCard := func(why string) sdk.Harm { return sdk.Harm{Outcome: sdk.NoCard, Stage: sdk.Fetch, Why: why} }
	follows, _ := client.Follows(len(exchange.Redirects))
	switch {
	case exchange.Card == nil:
		return noCard("gets no card: " + exchange.Miss), in.refusal(exchange)
	case in.hasOnlyOldName():
		return noCard("asks for agent-card.json, and gets no card"), Finding{}
	case len(exchange.Redirects) > 0 && client.Walked() && !follows:
		return noCard("does not follow the card's redirect"), Finding{
			Rule:    ruleCardRedirects,
			Message: "the card's address redirects to " + exchange.FinalURL(),
			Fix:     "serve the card there itself, or give clients the final address",
		}
	}
	return sdk.Harm{}, Finding{}
}

// refusal returns the diagnosis of a server that gives no card to one kind of request.
func (in Input) refusal(exchange *model.Exchange) Finding {
	asking := "without A2A-Version"
	fix := "serve a card to those requests too: several 1.0 clients do not send the header"
	if exchange.Version != "" {
		asking = "with A2A-Version: " + exchange.Version
		fix = "serve a card to those requests too"
	}
	return Finding{
		Rule:    ruleCardByVersion,
		Message: "requests " + asking + " get no card (" + exchange.Miss + ")",
		Fix:     fix,
	}
}

// addCauses adds the causes that lie in the deployment. They decide their clients' outcomes, whatever the card says.
func (r *Report) addCauses(in Input) {
	for _, f := range oneOfEach(in.Causes) {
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
	r.blameOldName()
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
