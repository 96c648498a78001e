package sdk_test

import (
	"reflect"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestLoginsFollowTheCardsRequirements(t *testing.T) {
	const schemes = `"securitySchemes":{
		"key":{"apiKeySecurityScheme":{"location":"Query","name":"k"}},
		"tls":{"type":"mutualTLS"},
		"oauth":{"oauth2SecurityScheme":{"flows":{"client_credentials":{"token_url":"https://t.example"}}}}}`
	key := sdk.Credential{Scheme: "key", Kind: sdk.QueryKey, Name: "k", Scopes: []string{}}
	client := sdk.Credential{
		Scheme:   "oauth",
		Kind:     sdk.ClientCredentials,
		TokenURL: "https://t.example",
		Scopes:   []string{},
	}
	token := sdk.Credential{Scheme: "oauth", Kind: sdk.Token, Name: "Bearer", Scopes: []string{}}
	for requirements, want := range map[string][]sdk.Login{
		`"security":[]`:                                              {{key}, {client}, {token}},
		`"security":[{},{"key":[],"tls":[]}]`:                        {{key}},
		`"security":[{"tls":[]},{"undeclared":[]}]`:                  nil,
		`"securityRequirements":[{"schemes":{"key":{},"oauth":{}}}]`: {{key, client}, {key, token}},
	} {
		got := sdk.Logins(fixture.Parse(t, `{"name":"n","url":"u",`+schemes+`,`+requirements+`}`))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", requirements, got)
		}
	}
}
