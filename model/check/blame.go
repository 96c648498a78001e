package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A victim is a client that one fault hurts.
type victim struct {
	client   sdk.Client
	harm     sdk.Harm
	deciding bool // the fault decides the client's outcome
}

// hurt adds a victim, once for each client. All harms of one client are added in a row, so only the last victim can be
// the same client.
func (f *Finding) hurt(v victim) {
	last := len(f.victims) - 1
	if last < 0 || f.victims[last].client != v.client {
		f.victims = append(f.victims, v)
	}
}

// A blame matches what stops each client, as its profile says, to the faults that the rules found.
type blame struct {
	*inspection
	judged []*Finding
	byPath map[string]*Finding // for each path, the worst fault that can be blamed for it

	firstInAuthentication *Finding // the first error in the schemes or the requirements
}

// judge finds the card's faults, and the clients that each hurts. Every current client that
// does not get through is named by some fault: one is added where no rule has an explanation.
func (c *inspection) judge() []*Finding {
	b := &blame{inspection: c, byPath: map[string]*Finding{}}
	for _, f := range c.findCauses() {
		b.add(f)
	}
	for _, result := range c.results {
		b.account(result)
		b.noteMended(result)
	}
	for _, f := range b.judged {
		if f.Rule == ruleClientLimit {
			f.describeLimit()
		}
	}
	return b.judged
}

// add takes in a fault, and indexes it under each path at which it can hurt a client.
func (b *blame) add(f *Finding) *Finding {
	b.judged = append(b.judged, f)
	if f.rule().harmless {
		return f
	}
	if b.firstInAuthentication == nil && f.Severity == Error && isAboutAuthentication(f.Path) {
		b.firstInAuthentication = f
	}
	// Some faults are at the root only for want of a better place. Those must not be blamed for the whole card.
	concernsWholeCard := f.inEncoding || slices.Contains(f.explains, b.doc)
	for _, path := range f.paths() {
		if path == "" && !concernsWholeCard {
			continue
		}
		earlier := b.byPath[path]
		if earlier == nil || earlier.Severity < f.Severity {
			b.byPath[path] = f
		}
	}
	return f
}

// culprit returns the fault at a path, or else the nearest one above the path. It returns nil if there is none.
func (b *blame) culprit(path string) *Finding {
	above := path
	for b.byPath[above] == nil && above != "" {
		lastSlash := strings.LastIndex(above, "/")
		above = above[:max(0, lastSlash)]
	}
	found := b.byPath[above]
	if found != nil && found.inEncoding && above != path {
		return nil // A fault in the encoding does not explain any value inside the card.
	}
	return found
}

// authenticationError returns the first error in the schemes or the requirements, if the path lies in those too.
// A client may choose how to read all of them by one, and so stumble far from the cause.
func (b *blame) authenticationError(path string) *Finding {
	if !isAboutAuthentication(path) {
		return nil
	}
	return b.firstInAuthentication
}

func isAboutAuthentication(path string) bool { return strings.Contains(path, "/security") }

// account names a client in each fault that hurts it.
func (b *blame) account(result sdk.Result) {
	best := result.Best()
	deciding := !best.Outcome.Through()
	serverIsAtFault := best.Stage == sdk.Call && best.Path == ""
	if serverIsAtFault && len(best.Harms) > 0 { // A diagnosis accounts for that first harm.
		best.Harms = best.Harms[1:]
		deciding = false
	}
	if len(best.Harms) == 0 {
		return
	}
	if cause := b.missingEndpoint(best); cause != nil {
		cause.hurt(victim{client: result.Client, harm: best.Harm, deciding: true})
		return
	}
	// A client that finds no interface has a reason to skip each one, and most of those are no fault.
	explainsChoice := func(harm sdk.Harm) bool { return harm.Stage == sdk.Choose && b.culprit(harm.Path) != nil }
	choiceExplained := slices.ContainsFunc(best.Harms, explainsChoice)
	for _, harm := range best.Harms {
		culprit := cmp.Or(b.culprit(harm.Path), b.authenticationError(harm.Path))
		if culprit == nil && result.Counted() && (harm.Stage != sdk.Choose || !choiceExplained) {
			culprit = b.add(b.clientLimit(harm))
		}
		if culprit != nil {
			culprit.hurt(victim{client: result.Client, harm: harm, deciding: deciding})
			deciding = false
		}
	}
}

// noteMended adds a fault that a later release mended to the note on its value. The client is no victim of it.
func (b *blame) noteMended(result sdk.Result) {
	if result.Mended == nil {
		return
	}
	if f := b.byPath[result.Mended.Path]; f != nil && f.Severity == Note {
		f.aside += "; " + result.MendNote()
	}
}

// missingEndpoint returns the fault that leaves a client's generation without an endpoint,
// unless the client has a fallback that only some other fault keeps from working.
func (b *blame) missingEndpoint(result sdk.Result) *Finding {
	generation := result.Client.Generation
	at := slices.IndexFunc(b.judged, func(f *Finding) bool { return slices.Contains(f.unserved, generation) })
	if at < 0 || result.Outcome.Reaches() {
		return nil
	}
	unexplained := func(harm sdk.Harm) bool { return b.culprit(harm.Path) == nil }
	if !slices.ContainsFunc(result.Harms, unexplained) {
		return nil
	}
	return b.judged[at]
}

// clientLimit returns a fault for a harm that no rule explains. Its message is written later, by describeLimit, once
// all of its victims are known.
func (b *blame) clientLimit(harm sdk.Harm) *Finding {
	f := &Finding{
		at:         b.doc.Nearest(harm.Path),
		Path:       harm.Path,
		inEncoding: harm.Path == "",
		Fix:        "if this client matters to you, write the value in a way that it can read",
	}
	f.fillIn(Lookup(ruleClientLimit))
	if f.at.Kind == model.Null && !isAboutRequirements(harm.Path) {
		f.Repair = certain(edit.Delete(f.at)) // a null means the same as a field that is not there
	}
	return f
}

// isAboutRequirements reports whether a path lies inside a list of requirements, where a key counts even if it is null.
func isAboutRequirements(path string) bool {
	return strings.Contains(path, "/security/") || strings.Contains(path, "/securityRequirements/")
}

// describeLimit words a fault that no rule knows, from what the profiles say.
func (f *Finding) describeLimit() {
	first := f.victims[0]
	f.Message = first.client.Name + " " + first.harm.Why
	anotherSDK := func(v victim) bool { return v.client.Current && v.client.Family != first.client.Family }
	if slices.ContainsFunc(f.victims, anotherSDK) {
		f.Severity = Warning
		f.Fix = "write the value in a way that these clients can read"
	}
}

// effectWords gives each outcome's verb, for one client and for several.
var effectWords = map[sdk.Outcome]struct{ one, several string }{
	sdk.Rejects:      {"rejects the card", "reject the card"},
	sdk.NoClient:     {"cannot connect", "cannot connect"},
	sdk.BadURL:       {"calls a useless address", "call a useless address"},
	sdk.WrongBinding: {"speaks the wrong binding", "speak the wrong binding"},
	sdk.WrongVersion: {"speaks 1.0 to an older interface", "speak 1.0 to an older interface"},
	sdk.LosesAuth:    {"loses the authentication", "lose the authentication"},
	sdk.NoCard:       {"gets no card", "get no card"},
	sdk.CallFails:    {"fails on a call", "fail on a call"},
	sdk.Refused:      {"is refused", "are refused"},
	sdk.Flaky:        {"fails on some calls", "fail on some calls"},
}

// effects says what the fault does, as in "go-0.3.15 cannot connect, and dotnet-0.3.4 rejects the card".
func (f *Finding) effects(probed bool) string {
	var outcomes []sdk.Outcome
	hurt := map[sdk.Outcome][]sdk.Client{}
	for _, v := range f.victims {
		_, hasWords := effectWords[v.harm.Outcome]
		if !hasWords || !v.client.Current {
			continue
		}
		if hurt[v.harm.Outcome] == nil {
			outcomes = append(outcomes, v.harm.Outcome)
		}
		hurt[v.harm.Outcome] = append(hurt[v.harm.Outcome], v.client)
	}
	clauses := make([]string, len(outcomes))
	for i, outcome := range outcomes {
		clients := hurt[outcome]
		verb := effectWords[outcome].several
		if len(clients) == 1 {
			verb = effectWords[outcome].one
		}
		clauses[i] = nameClients(clients, probed) + " " + verb
	}
	return strings.Join(clauses, "; ")
}

// decides reports whether the finding is what decides a client's outcome.
func (f *Finding) decides(client sdk.Client) bool {
	return slices.ContainsFunc(f.victims, func(v victim) bool { return v.deciding && v.client == client })
}
