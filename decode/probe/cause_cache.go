package probe

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// lookBehindCache finds out whether a cache serves an outdated card. If a client's reply came from a cache, it asks
// again with a query that no cache has seen, and compares the two cards.
func (v *visit) lookBehindCache() {
	if v.source.CardURL == nil {
		return
	}
	fresh := *v.source.CardURL
	fresh.RawQuery = strings.TrimPrefix(fresh.RawQuery+"&cardscope="+v.taskID[:8], "&")
	decoded := newDecodedCards(v.source.Card, v.trail)
	for i, w := range v.walkers {
		if w.Card == nil || w.Fetched == nil {
			continue
		}
		target, manner := v.cardRequest(w.Client)
		cached := v.get(target, manner, w.Client, "the card")
		if !isFromCache(cached.Header) {
			continue
		}
		plain := rpc.Plain(schema.Gen03)
		plain.Version = manner.Version
		behind := v.get(&fresh, plain, sdk.Client{}, "the card, past the cache")
		card := decoded.decode(behind.Body)
		if !behind.succeeded() || card == nil || card.SameAs(w.Card) {
			continue
		}
		v.trail.Uncached = append(v.trail.Uncached, card)
		cause := staleCache(cached)
		v.remarks = append(v.remarks, cause)
		if !w.best().Outcome.Through() && decoded.resultsOn(card)[i].Best().Outcome.Through() {
			w.cause = cause
		}
	}
}

// isFromCache reports whether the headers of a reply say that a cache gave it.
func isFromCache(header http.Header) bool {
	statusHeaders := []string{"X-Cache", "Cache-Status", "CF-Cache-Status", "X-Cache-Status"}
	saysHit := func(name string) bool { return strings.Contains(strings.ToLower(header.Get(name)), "hit") }
	return header.Get("Age") != "" || slices.ContainsFunc(statusHeaders, saysHit)
}

// staleCache explains a cached card that differs from the server's.
func staleCache(cached fetch) *check.Finding {
	cause := &check.Finding{
		Rule:    "cached-card",
		Message: "a cache serves an older card than the server has",
		Fix:     "purge the cache, and shorten the card's max-age",
		Said:    fmt.Sprint(cached.Status),
	}
	if strings.Contains(strings.ToLower(cached.Header.Get("Vary")), "a2a-version") {
		cause.Message = "a cache ignores Vary: A2A-Version, or is stale, " +
			"so it serves another card than the server does"
		cause.Fix = "put A2A-Version in the cache's key and purge it, or serve one dual card to all"
	}
	for _, name := range []string{"Age", "X-Cache", "Cache-Control", "Vary"} {
		if value := cached.Header.Get(name); value != "" {
			cause.Said += " (" + name + ": " + phrase.Shorten(value, 100) + ")"
		}
	}
	return cause
}
