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
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

func withheld(r *reply) ruling {
	why := "was not followed further: " + r.err.Error()
	fix := "pass --allow-private if you trust this server"
	if r.exchange == nil {
		fix = "probe a card with fewer interfaces"
	}
	cause := &check.Diagnosis{Rule: "unconfirmed", Message: "a request was not made: " + r.err.Error(), Fix: fix}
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
	elsewhere := f.target.EscapedPath() != v.cardURL.EscapedPath() || f.target.RawQuery != v.cardURL.RawQuery
	switch {
	case len(f.hops) > 0 && (f.stop != "" || isDenial(f.Status)) && (!elsewhere || v.getsCard(f.target, rpc.Plain(schema.Gen10))):
		stopped.cause = cardRedirects(f)
	case elsewhere:
		stopped.cause = v.missedCard(f)
	default:
		stopped.cause = v.refusedManner(f)
	}
	return stopped
}

func (v *visit) getsCard(target *url.URL, manner sdk.Manner) bool {
	return v.get(target, manner, sdk.Client{}, "the card, to compare").succeeded()
}

func cardRedirects(f fetch) *check.Diagnosis {
	how := cmp.Or(f.stop, "on which some clients drop their credentials")
	return &check.Diagnosis{
		Rule:    "card-redirects",
		Message: fmt.Sprintf("the card's address redirects with %d to %s, %s", f.hops[0].Status, f.hops[0].To, how),
		Fix:     "serve the card at the well-known path itself",
		Said:    f.first.said(),
	}
}

// missedCard is the cause for every client that looks in another place than the card's. It is nil if
// that is the name from before 0.3, which package check reports.
func (v *visit) missedCard(missed fetch) *check.Diagnosis {
	if newName := v.survey.NewName; newName != nil && newName.Card == nil {
		return nil
	}
	var paths []string
	slashHelps := false
	slashed := v.typed.JoinPath("/")
	for _, w := range v.walkers {
		if !w.path.Walked {
			continue
		}
		client := w.result.Client
		target, manner := v.cardRequest(client)
		if v.get(target, manner, client, "the card").succeeded() {
			continue
		}
		if path := model.AllSecrets.Mask(target.RequestURI()); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
		withSlash, _ := client.CardRequest(slashed)
		slashHelps = slashHelps || withSlash.String() == v.cardURL.String()
	}
	fix := "serve the card there too, or give those clients the card's own path"
	if slashHelps {
		fix += "; for some of them a final slash on the URL is enough"
	}
	return &check.Diagnosis{
		Rule:    "clients-miss-card",
		Message: "the card is at " + model.RedactedURL(v.cardURL) + ", but given this URL clients ask for " + strings.Join(paths, " or "),
		Fix:     fix,
		Said:    missed.said(),
	}
}

// refusedManner finds the header for which the server withholds the card.
func (v *visit) refusedManner(f fetch) *check.Diagnosis {
	ours := rpc.Plain(v.survey.Trail.Found.Generation())
	culprit := firstFatalHabit(ours, f.manner, func(manner sdk.Manner) bool { return v.getsCard(f.target, manner) })
	if culprit == nil {
		return &check.Diagnosis{
			Rule:    "client-blocked",
			Message: "the card came for our request and not for some clients', and no single header accounts for that",
			Fix:     "compare the requests under --verbose; a replica may be broken, or the status may be one that they refuse",
			Said:    f.said(),
		}
	}
	cause := culprit.diagnose("the card", f.manner)
	cause.Said = f.said()
	if culprit.isVersion {
		cause.Rule = "card-by-version"
		cause.Fix = "serve a card to those requests too, such as a static dual card; several 1.0 clients send no version"
	}
	return cause
}

func compressedUnasked(f fetch) ruling {
	return ruling{outcome: sdk.Rejects, why: "cannot unpack gzip", cause: &check.Diagnosis{
		Rule:    "card-unreadable",
		Message: "the card is sent with gzip even to requests that do not accept it",
		Fix:     "compress it only when Accept-Encoding allows that",
		Said:    fmt.Sprintf("%d (Content-Encoding: gzip)", f.Status),
	}}
}

func inEnvelope(f fetch) ruling {
	return ruling{outcome: sdk.Rejects, why: "does not look for the card inside a reply", cause: &check.Diagnosis{
		Rule:    "card-unreadable",
		Message: "the reply is an envelope with the card inside, and no client looks there",
		Fix:     "serve the card itself, and not a reply that holds it",
		Said:    f.said(),
	}}
}

// lookBehindCache asks again with a query that no cache has seen, if a cache says that it gave the card.
func (v *visit) lookBehindCache() {
	if v.cardURL == nil {
		return
	}
	fresh := *v.cardURL
	fresh.RawQuery = strings.TrimPrefix(fresh.RawQuery+"&cardscope="+v.taskID[:8], "&")
	shelf := newShelf(v.source.Card, v.survey.Trail)
	for i, w := range v.walkers {
		if w.card == nil || w.path.Fetch == nil {
			continue
		}
		target, manner := v.cardRequest(w.result.Client)
		cached := v.get(target, manner, w.result.Client, "the card")
		if !isFromCache(cached.Header) {
			continue
		}
		plain := rpc.Plain(schema.Gen03)
		plain.Version = manner.Version
		behind := v.get(&fresh, plain, sdk.Client{}, "the card, past the cache")
		card := shelf.decode(behind.Body)
		if !behind.succeeded() || card == nil || card.Doc.Without("signatures").Equal(w.card.Doc.Without("signatures")) {
			continue
		}
		v.otherCards = append(v.otherCards, card)
		cause := staleCache(cached)
		v.remarks = append(v.remarks, cause)
		if !w.best().Outcome.Through() && shelf.resultsOn(card)[i].Best().Outcome.Through() {
			w.cause = cause
		}
	}
}

func isFromCache(header http.Header) bool {
	hit := func(name string) bool { return strings.Contains(strings.ToLower(header.Get(name)), "hit") }
	return header.Get("Age") != "" || slices.ContainsFunc([]string{"X-Cache", "Cache-Status", "CF-Cache-Status", "X-Cache-Status"}, hit)
}

func staleCache(cached fetch) *check.Diagnosis {
	cause := &check.Diagnosis{
		Rule:    "cached-card",
		Message: "a cache serves an older card: with a new query, the server gives another",
		Fix:     "purge the cache, and shorten the card's max-age",
		Said:    fmt.Sprint(cached.Status),
	}
	if strings.Contains(strings.ToLower(cached.Header.Get("Vary")), "a2a-version") {
		cause.Message = "a cache ignores Vary: A2A-Version, or is stale: with a new query, the server gives these clients another card"
		cause.Fix = "put A2A-Version in the cache's key and purge it, or serve one dual card to all"
	}
	for _, name := range []string{"Age", "X-Cache", "Cache-Control", "Vary"} {
		if value := cached.Header.Get(name); value != "" {
			cause.Said += " (" + name + ": " + phrase.Shorten(value, 100) + ")"
		}
	}
	return cause
}
