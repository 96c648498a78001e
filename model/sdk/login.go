package sdk

import (
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// A CredentialKind is what a caller has to supply for a security scheme.
type CredentialKind uint8

// The kinds of credential. The zero kind cannot be typed: it is a client certificate, or a scheme that is faulty.
const (
	Token             CredentialKind = iota + 1 // follows Name in the Authorization header
	Password                                    // with a user, for HTTP Basic
	HeaderKey                                   // an API key in the header called Name
	QueryKey                                    // an API key in the query parameter called Name
	CookieKey                                   // an API key in the cookie called Name
	ClientCredentials                           // an OAuth client's id and secret, which are exchanged for a token
)

// A Credential is one way to satisfy a security scheme.
type Credential struct {
	Scheme string // the scheme's name in the card
	Kind   CredentialKind
	Name   string   // see the kinds
	Scopes []string // those that the card requires
	// For ClientCredentials, the card gives either the token URL, or the OpenID document that holds it.
	TokenURL, DiscoveryURL string
}

// A Login is credentials that together meet one of a card's requirements.
type Login []Credential

// Logins lists the first 20 ways to log in to an agent, in any layout of its card. They meet the card's requirements
// or, if it requires nothing, each scheme that it declares. What cannot be typed, such as a certificate, is left out.
func Logins(card *model.Card) (logins []Login) {
	const most = 20
	declared := meaning.Declared(card.Doc)
	for _, needs := range neededSchemes(card.Doc, declared) {
		// OAuth has two ways: a client's own credentials, or a token that the user got elsewhere.
		for _, exchange := range []bool{true, false} {
			login := loginFor(needs, declared, exchange)
			exchanges := slices.ContainsFunc(login, func(c Credential) bool { return c.Kind == ClientCredentials })
			if len(login) > 0 && exchanges == exchange {
				logins = append(logins, login)
			}
			if len(logins) == most {
				return logins
			}
		}
	}
	return logins
}

// neededSchemes returns the schemes of each requirement that has any, or else each declared scheme alone.
func neededSchemes(doc *model.Value, declared map[string]*model.Value) (alternatives [][]meaning.Need) {
	for _, requirement := range meaning.SecurityOf(doc, declared).Meant().Alternatives {
		if len(requirement.Needs) > 0 {
			alternatives = append(alternatives, requirement.Needs)
		}
	}
	if alternatives != nil {
		return alternatives
	}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		alternatives = append(alternatives, []meaning.Need{{Name: name, Scopes: model.NewArray()}})
	}
	return alternatives
}

// loginFor returns a credential for each scheme of one requirement that can be typed. With exchange, OAuth uses the
// client's own credentials where it can.
func loginFor(needs []meaning.Need, declared map[string]*model.Value, exchange bool) (login Login) {
	for _, need := range needs {
		if declared[need.Name] == nil {
			continue
		}
		credential := credentialFor(meaning.SchemeOf(declared[need.Name]), exchange)
		credential.Scheme = need.Name
		credential.Scopes = need.ScopeNames()
		if credential.Kind != 0 {
			login = append(login, credential)
		}
	}
	return login
}

// credentialFor says what a caller supplies for one scheme. The kind is zero if that cannot be typed.
func credentialFor(scheme meaning.Scheme, exchange bool) Credential {
	bearer := Credential{Kind: Token, Name: "Bearer"}
	member := func(key string) string { return meaning.Get(scheme.Body(), key).Str() }
	switch scheme.Kind.Type {
	case "http":
		name := member("scheme")
		switch strings.ToLower(name) {
		case "basic":
			return Credential{Kind: Password}
		case "bearer", "":
			return bearer
		default:
			return Credential{Kind: Token, Name: name}
		}
	case "apiKey":
		places := map[string]CredentialKind{"header": HeaderKey, "query": QueryKey, "cookie": CookieKey}
		if name := member("name"); name != "" {
			return Credential{Kind: places[strings.ToLower(member("location"))], Name: name}
		}
	case "oauth2":
		flow := meaning.Get(meaning.Get(scheme.Body(), "flows"), "clientCredentials")
		address := meaning.Get(flow, "tokenUrl").Str()
		if exchange && address != "" {
			return Credential{Kind: ClientCredentials, TokenURL: address}
		}
		return bearer
	case "openIdConnect":
		address := member("openIdConnectUrl")
		if exchange && address != "" {
			return Credential{Kind: ClientCredentials, DiscoveryURL: address}
		}
		return bearer
	}
	return Credential{}
}
