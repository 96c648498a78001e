package practice

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
)

// A token's prefix is all that makes it valid, so that a token from one command still works in the next.
const (
	freshPrefix   = "fresh-"
	standingToken = freshPrefix + "1000"
	expiredToken  = "expired-1000"
)

var tokensIssued atomic.Int64

// FreshToken returns a token that the agent accepts. Each is new, because a token that has been used is masked.
func FreshToken() string { return fmt.Sprint(freshPrefix, 1000+tokensIssued.Add(1)) }

// Accepts reports whether an Authorization header holds a fresh token.
func Accepts(authorization string) bool {
	return strings.HasPrefix(bearerToken(authorization), freshPrefix)
}

func bearerToken(authorization string) string {
	scheme, token, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// An oauthError is a refusal in the words of RFC 6749 and RFC 6750.
type oauthError struct {
	Error       string `json:"error"`
	Description string `json:"error_description,omitzero"`
}

// requiringToken lets only calls with a fresh token through.
func requiringToken(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if admit(w, r) {
			next.ServeHTTP(w, r)
		}
	}
}

// admit reports whether a request has a fresh token, and answers it with 401 if not.
func admit(w http.ResponseWriter, r *http.Request) bool {
	authorization := r.Header.Get("Authorization")
	switch {
	case Accepts(authorization):
		return true
	case authorization == "":
		w.Header().Set("WWW-Authenticate", `Bearer realm="tide"`)
		writeJSON(w, http.StatusUnauthorized, oauthError{"unauthorized", "A bearer token is required"})
	case bearerToken(authorization) == expiredToken:
		refuseToken(w, "The access token expired")
	default:
		refuseToken(w, "The access token is unknown")
	}
	return false
}

func refuseToken(w http.ResponseWriter, why string) {
	w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer error="invalid_token", error_description=%q`, why))
	writeJSON(w, http.StatusUnauthorized, oauthError{Error: "invalid_token"})
}

// issuingTokens adds the token URL of the client credentials flow. It takes any client that has an id and a secret.
func issuingTokens(next http.Handler) http.HandlerFunc {
	type grant struct {
		AccessToken string `json:"access_token"`
		TokenType   string `json:"token_type"`
		Scope       string `json:"scope"`
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/token" {
			next.ServeHTTP(w, r)
			return
		}
		id, secret, _ := r.BasicAuth()
		id = cmp.Or(id, r.PostFormValue("client_id"))
		secret = cmp.Or(secret, r.PostFormValue("client_secret"))
		switch {
		case r.Method != http.MethodPost:
			refuseMethod(w, http.MethodPost)
		case id == "" || secret == "":
			writeJSON(w, http.StatusUnauthorized, oauthError{"invalid_client", "Any id and secret will do"})
		case r.PostFormValue("grant_type") != "client_credentials":
			writeJSON(w, http.StatusBadRequest, oauthError{"unsupported_grant_type", "Use client_credentials"})
		default:
			writeJSON(w, http.StatusOK, grant{AccessToken: FreshToken(), TokenType: "Bearer", Scope: "read"})
		}
	}
}
