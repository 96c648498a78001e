package web

import (
	"cmp"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// Hiding "1" everywhere would ruin the text and protect nothing.
const shortestSecret = 4

// The values of these headers are no secret, and a reply repeats them for good reasons.
var plainHeaders = []string{"Accept", "Accept-Encoding", "Accept-Language", "Cache-Control", "Content-Type", "Host", "Origin", "User-Agent"}

// Redact removes the user's credentials from text that a server sent, since servers echo them.
func (c *Client) Redact(text string) string {
	secrets := c.secretTexts()
	var pairs []string
	for _, secret := range secrets {
		pairs = append(pairs, secret, model.Hidden)
	}
	pieces := strings.Split(strings.NewReplacer(pairs...).Replace(text), "…")
	for i := range pieces[:len(pieces)-1] {
		pieces[i] = hideCutSecret(pieces[i], secrets)
	}
	return strings.Join(pieces, "…")
}

// hideCutSecret hides the start of a secret at the end of text that [model.Shorten] has cut.
func hideCutSecret(text string, secrets []string) string {
	for _, secret := range secrets {
		for size := min(len(secret), len(text)); size >= shortestSecret; size-- {
			if kept, found := strings.CutSuffix(text, secret[:size]); found {
				return kept + model.Hidden
			}
		}
	}
	return text
}

// secretTexts returns each credential in each spelling, longest first so that none is hidden only in part.
func (c *Client) secretTexts() (texts []string) {
	for _, secret := range append(headerSecrets(c.secrets), urlSecrets(c.typed)...) {
		if len(secret) >= shortestSecret {
			quoted := string(model.AppendQuoted(nil, secret))
			texts = append(texts, secret, url.QueryEscape(secret), url.PathEscape(secret), html.EscapeString(secret), quoted[1:len(quoted)-1])
		}
	}
	slices.SortStableFunc(texts, func(a, b string) int { return len(b) - len(a) })
	return texts
}

func headerSecrets(header http.Header) (secrets []string) {
	for name, values := range header {
		if slices.Contains(plainHeaders, name) {
			continue
		}
		// Each part is "TOKEN", "Bearer TOKEN" or, in a list such as Cookie's, "name=TOKEN".
		for _, part := range strings.FieldsFunc(strings.Join(values, ","), func(r rune) bool { return r == ',' || r == ';' }) {
			word := part[strings.LastIndex(strings.TrimRight(part, " "), " ")+1:]
			_, value, _ := strings.Cut(word, "=")
			secrets = append(secrets, strings.TrimSpace(word), strings.Trim(value, `"= `))
		}
	}
	return secrets
}

func urlSecrets(typed *url.URL) (secrets []string) {
	if typed == nil {
		return nil
	}
	for name, values := range typed.Query() {
		if model.SecretParameter(name) {
			secrets = append(secrets, values...)
		}
	}
	password, _ := typed.User.Password()
	return append(secrets, cmp.Or(password, typed.User.Username())) // a user with no password is a token
}

// Headers returns the user's headers as they go to the URL. A value that may be a credential is [model.Hidden].
func (c *Client) Headers(target *url.URL) map[string]string {
	if !c.Trusts(target) {
		return nil
	}
	headers := map[string]string{}
	for name, values := range c.secrets {
		headers[name] = model.Hidden
		if slices.Contains(plainHeaders, name) {
			headers[name] = strings.Join(values, ", ")
		}
	}
	return headers
}
