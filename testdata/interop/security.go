package interop

import (
	a2a03 "github.com/a2aproject/a2a-go/a2a"
	a2a10 "github.com/a2aproject/a2a-go/v2/a2a"
)

// A Requirement holds the scopes for each scheme that a caller must satisfy. No scopes is nil.
type Requirement map[string][]string

// A Scheme is a security scheme in terms that both SDKs share.
type Scheme struct {
	Type string // as 0.3 JSON spells it
	// Detail is "LOCATION NAME" for an API key, the scheme for HTTP and the URL for OpenID Connect.
	Detail string
	Flows  map[string]Flow // by their JSON keys; nil except for OAuth
}

// A Flow is what a client needs to get a token.
type Flow struct {
	AuthorizationURL, TokenURL string
	Scopes                     int
}

// Security03 returns the schemes and the requirements that the 0.3 SDK read from a card.
func Security03(card *a2a03.AgentCard) (map[string]Scheme, []Requirement) {
	return schemesOf(card.SecuritySchemes, scheme03), requirementsOf(card.Security)
}

// Security10 returns the schemes and the requirements that the 1.0 SDK read from a card.
func Security10(card *a2a10.AgentCard) (map[string]Scheme, []Requirement) {
	return schemesOf(card.SecuritySchemes, scheme10), requirementsOf(card.SecurityRequirements)
}

func requirementsOf[L ~[]R, R ~map[N]S, N ~string, S ~[]string](list L) (requirements []Requirement) {
	for _, item := range list {
		requirement := Requirement{}
		for name, scopes := range item {
			requirement[string(name)] = append([]string(nil), scopes...)
		}
		requirements = append(requirements, requirement)
	}
	return requirements
}

func schemesOf[M ~map[N]S, N ~string, S comparable](named M, read func(S) Scheme) map[string]Scheme {
	schemes := map[string]Scheme{}
	for name, scheme := range named {
		schemes[string(name)] = read(scheme)
	}
	return schemes
}

func scheme03(scheme a2a03.SecurityScheme) Scheme {
	switch s := scheme.(type) {
	case a2a03.APIKeySecurityScheme:
		return Scheme{Type: "apiKey", Detail: string(s.In) + " " + s.Name}
	case a2a03.HTTPAuthSecurityScheme:
		return Scheme{Type: "http", Detail: s.Scheme}
	case a2a03.OpenIDConnectSecurityScheme:
		return Scheme{Type: "openIdConnect", Detail: s.OpenIDConnectURL}
	case a2a03.MutualTLSSecurityScheme:
		return Scheme{Type: "mutualTLS"}
	case a2a03.OAuth2SecurityScheme:
		return Scheme{Type: "oauth2", Flows: flows03(s.Flows)}
	}
	return Scheme{}
}

func flows03(all a2a03.OAuthFlows) map[string]Flow {
	flows := map[string]Flow{}
	if f := all.AuthorizationCode; f != nil {
		flows["authorizationCode"] = Flow{f.AuthorizationURL, f.TokenURL, len(f.Scopes)}
	}
	if f := all.ClientCredentials; f != nil {
		flows["clientCredentials"] = Flow{"", f.TokenURL, len(f.Scopes)}
	}
	if f := all.Implicit; f != nil {
		flows["implicit"] = Flow{f.AuthorizationURL, "", len(f.Scopes)}
	}
	if f := all.Password; f != nil {
		flows["password"] = Flow{"", f.TokenURL, len(f.Scopes)}
	}
	return flows
}

func scheme10(scheme a2a10.SecurityScheme) Scheme {
	switch s := scheme.(type) {
	case a2a10.APIKeySecurityScheme:
		return Scheme{Type: "apiKey", Detail: string(s.Location) + " " + s.Name}
	case a2a10.HTTPAuthSecurityScheme:
		return Scheme{Type: "http", Detail: s.Scheme}
	case a2a10.OpenIDConnectSecurityScheme:
		return Scheme{Type: "openIdConnect", Detail: s.OpenIDConnectURL}
	case a2a10.MutualTLSSecurityScheme:
		return Scheme{Type: "mutualTLS"}
	case a2a10.OAuth2SecurityScheme:
		return Scheme{Type: "oauth2", Flows: flows10(s.Flows)}
	}
	return Scheme{}
}

func flows10(flow a2a10.OAuthFlows) map[string]Flow {
	switch f := flow.(type) {
	case a2a10.AuthorizationCodeOAuthFlow:
		return map[string]Flow{"authorizationCode": {f.AuthorizationURL, f.TokenURL, len(f.Scopes)}}
	case a2a10.ClientCredentialsOAuthFlow:
		return map[string]Flow{"clientCredentials": {"", f.TokenURL, len(f.Scopes)}}
	case a2a10.ImplicitOAuthFlow:
		return map[string]Flow{"implicit": {f.AuthorizationURL, "", len(f.Scopes)}}
	case a2a10.PasswordOAuthFlow:
		return map[string]Flow{"password": {"", f.TokenURL, len(f.Scopes)}}
	case a2a10.DeviceCodeOAuthFlow:
		return map[string]Flow{"deviceCode": {f.DeviceAuthorizationURL, f.TokenURL, len(f.Scopes)}}
	}
	return nil
}
