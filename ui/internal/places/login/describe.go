package login

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// These bound the text that a card can put into the menu.
const (
	longestName   = 40
	longestDetail = 120
)

// summary is a login's row in the menu.
func summary(login sdk.Login) string {
	var parts []string
	for _, credential := range login {
		part := describe(credential)
		if credential.Scheme != "" {
			part += " (" + phrase.Shorten(credential.Scheme, longestName) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " and ")
}

// describe names the kind of a credential, and where it is sent.
func describe(credential sdk.Credential) string {
	name := phrase.Shorten(credential.Name, longestName)
	switch credential.Kind {
	case sdk.Token:
		return "a " + name + " token"
	case sdk.Password:
		return "a user and password"
	case sdk.ClientCredentials:
		return "an OAuth client's id and secret"
	case sdk.QueryKey:
		return "an API key in the query parameter " + name
	case sdk.CookieKey:
		return "an API key in the cookie " + name
	}
	if name == "" {
		return "an API key in a header"
	}
	return "an API key in the header " + name
}

// details says where a login gets its token, and with which scopes.
func details(login sdk.Login) string {
	var parts []string
	for _, credential := range login {
		parts = append(parts, credential.TokenURL, credential.DiscoveryURL)
		parts = append(parts, credential.Scopes...)
	}
	return phrase.Shorten(strings.Join(strings.Fields(strings.Join(parts, " ")), " "), longestDetail)
}
