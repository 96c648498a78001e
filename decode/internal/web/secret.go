package web

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

const hidden = "REDACTED"

// Display returns a URL without its user, its password or the value of any parameter that names a secret.
func Display(u *url.URL) string {
	shown := *u
	shown.User = nil
	parameters := strings.Split(shown.RawQuery, "&")
	for i, parameter := range parameters {
		if name, _, found := strings.Cut(parameter, "="); found && model.SecretParameter(name) {
			parameters[i] = name + "=" + hidden
		}
	}
	shown.RawQuery = strings.Join(parameters, "&")
	return shown.String()
}

// Redact removes the user's credentials from text that a server sent, since servers echo them.
func (c *Client) Redact(text string) string {
	const shortest = 4 // hiding "1" everywhere would ruin the text and protect nothing
	var secrets []string
	for _, values := range c.secrets {
		for _, value := range values {
			secrets = append(secrets, value[strings.LastIndex(value, " ")+1:])
		}
	}
	if c.typed != nil {
		password, _ := c.typed.User.Password()
		secrets = append(secrets, password)
		for name, values := range c.typed.Query() {
			if model.SecretParameter(name) {
				secrets = append(secrets, values...)
			}
		}
	}
	for _, secret := range secrets {
		if len(secret) >= shortest {
			text = strings.NewReplacer(secret, hidden, url.QueryEscape(secret), hidden).Replace(text)
		}
	}
	return text
}

// SecretNames returns the names of the headers that go to the URL as credentials.
func (c *Client) SecretNames(target *url.URL) []string {
	if !c.trusts(target) {
		return nil
	}
	return slices.Sorted(maps.Keys(c.secrets))
}
