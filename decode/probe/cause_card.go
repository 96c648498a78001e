package probe

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// withheld returns the ruling on a request that cardscope's own limits kept from being made.
func withheld(r *response) ruling {
	why := "was not tested further: " + r.err.Error()
	fix := "pass --allow-private if you trust this server"
	if r.exchange == nil {
		fix = "probe a card with fewer interfaces"
	}
	cause := &check.Finding{
		Rule:    ruleUnconfirmed,
		Message: "a request was not made: " + r.err.Error(),
		Fix:     fix,
	}
	return ruling{outcome: sdk.Unconfirmed, why: why, cause: cause}
}

func isDenial(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

// whyNoCard finds out why one client's request gives no card, although ours did.
func (v *visit) whyNoCard(f fetch) ruling {
	stopped := ruling{outcome: sdk.NoCard, why: "asks for " + model.RedactedURL(f.target) + " and gets " + f.said()}
	if isDenial(f.Status) {
		stopped.outcome = sdk.Refused
	}
	elsewhere := f.target.RequestURI() != v.source.CardURL.RequestURI()
	failsAtRedirect := len(f.hops) > 0 && (f.stop != "" || isDenial(f.Status))
	switch {
	// A redirect from another path is to blame only if following it would have led to the card.
	case failsAtRedirect && (!elsewhere || v.getsCard(f.target, rpc.Plain(schema.Gen10))):
		stopped.cause = cardRedirects(f)
	case elsewhere:
		stopped.cause = v.missedCard(f)
	default:
		stopped.cause = v.refusedManner(f)
	}
	return stopped
}

// getsCard makes a control request for the card, and reports whether it succeeds.
func (v *visit) getsCard(target *url.URL, manner sdk.Manner) bool {
	return v.get(target, manner, sdk.Client{}, "the card, to compare").succeeded()
}

// cardRedirects explains a fetch that failed at a redirect.
func cardRedirects(f fetch) *check.Finding {
	how := cmp.Or(f.stop, stopDropsCredentials)
	return &check.Finding{
		Rule:    "card-redirects",
		Message: fmt.Sprintf("the card's address redirects with %d to %s, %s", f.hops[0].Status, f.hops[0].To, how),
		Fix:     "serve the card at the well-known path itself, without a redirect",
		Said:    f.first.said(),
	}
}

// missedCard returns one cause for all the clients that look for the card at the wrong path. It returns nil if the card
// is only under its name from before 0.3, which package check reports.
func (v *visit) missedCard(missed fetch) *check.Finding {
	if newName := v.trail.NewName; newName != nil && newName.Card == nil {
		return nil
	}
	var paths []string
	slashHelps := false
	slashed := v.source.Typed.JoinPath("/")
	for _, w := range v.walkers {
		if !w.Client.Walked() {
			continue
		}
		client := w.Client
		target, manner := v.cardRequest(client)
		if v.get(target, manner, client, "the card").succeeded() {
			continue
		}
		if path := target.RequestURI(); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
		withSlash, _ := client.CardRequest(slashed)
		slashHelps = slashHelps || withSlash.String() == v.source.CardURL.String()
	}
	fix := "serve the card where those clients ask too, or give them the card's own path"
	if slashHelps {
		fix += "; for some of them a final slash on the URL is enough"
	}
	message := "the card is at " + model.RedactedURL(v.source.CardURL) +
		", but given this URL clients ask for " + strings.Join(paths, " or ")
	return &check.Finding{
		Rule:    "clients-miss-card",
		Message: message,
		Fix:     fix,
		Said:    missed.said(),
	}
}

// refusedManner finds the header for which the server withholds the card.
func (v *visit) refusedManner(f fetch) *check.Finding {
	ours := rpc.Plain(v.trail.Found.Generation())
	culprit := firstFatalTrait(ours, f.manner, func(manner sdk.Manner) bool { return v.getsCard(f.target, manner) })
	if culprit == nil {
		return &check.Finding{
			Rule: "client-blocked",
			Message: "the server gives the card to cardscope but not to some clients, " +
				"and no single header explains why",
			Fix: "run again with --verbose, and compare the requests; " +
				"a replica may be broken, or those clients may refuse the reply's status",
			Said: f.said(),
		}
	}
	cause := culprit.diagnose("the card", f.manner)
	cause.Said = f.said()
	if culprit.isVersion {
		cause.Rule = "card-by-version"
		cause.Fix = "serve a card to those requests too, such as a static dual card; " +
			"several 1.0 clients send no version"
	}
	return cause
}

// compressedUnasked is the ruling for a client that gets gzip without having asked for it.
func compressedUnasked(f fetch) ruling {
	return ruling{outcome: sdk.Rejects, why: "cannot unpack gzip", cause: &check.Finding{
		Rule:    "card-unreadable",
		Message: "the card is sent with gzip even to requests that do not accept it",
		Fix:     "compress the card only when Accept-Encoding allows that",
		Said:    fmt.Sprintf("%d (Content-Encoding: gzip)", f.Status),
	}}
}

// inEnvelope is the ruling for a client that gets the card wrapped in other JSON.
func inEnvelope(f fetch) ruling {
	return ruling{outcome: sdk.Rejects, why: "does not look for the card inside a reply", cause: &check.Finding{
		Rule:    "card-unreadable",
		Message: "the reply is an envelope with the card inside, and no client looks there",
		Fix:     "serve the card itself, with nothing around it",
		Said:    f.said(),
	}}
}
