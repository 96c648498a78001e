package practice

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"net/http"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
)

// This file holds what stands in front of the agent: a web server, a proxy, a cache and a gateway.

func asksForCard(r *http.Request) bool {
	return r.URL.Path == model.WellKnown && (r.Method == http.MethodGet || r.Method == http.MethodHead)
}

func serveCard(w http.ResponseWriter, r *http.Request, body []byte, cacheControl string) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", cacheControl)
	w.Header().Set("ETag", fmt.Sprintf(`"%08x"`, crc32.ChecksumIEEE(body)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

// publishing serves a card at the well-known path.
func publishing(c card, next http.Handler) http.HandlerFunc {
	body := append(c.json(), '\n')
	return func(w http.ResponseWriter, r *http.Request) {
		if !asksForCard(r) {
			next.ServeHTTP(w, r)
			return
		}
		serveCard(w, r, body, "max-age=300")
	}
}

// caching answers with the card that it stored most of a day ago. The query is part of its key, so any query misses.
func caching(stored card, next http.Handler) http.HandlerFunc {
	body := append(stored.json(), '\n')
	return func(w http.ResponseWriter, r *http.Request) {
		if !asksForCard(r) || r.URL.RawQuery != "" {
			w.Header().Set("X-Cache", "MISS")
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("X-Cache", "HIT")
		w.Header().Set("Age", "71940")
		serveCard(w, r, body, "public, max-age=86400")
	}
}

// droppingHeader is a proxy that does not pass one header on.
func droppingHeader(name string, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		forwarded := r.Clone(r.Context())
		forwarded.Header.Del(name)
		next.ServeHTTP(w, forwarded)
	}
}

// under is a gateway that passes on only the requests under a prefix, and takes the prefix off.
func under(prefix string, next http.Handler) http.Handler { return http.StripPrefix(prefix, next) }

// allowingBrowsers lets a page of any origin call. The agent has nothing to protect, and changes nothing.
func allowingBrowsers(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Access-Control-Allow-Methods", "GET, POST")
		w.Header().Set("Access-Control-Allow-Headers", "A2A-Version, Authorization, Content-Type")
		w.WriteHeader(http.StatusNoContent)
	}
}
