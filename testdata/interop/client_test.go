package interop_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// These are the facts about the SDKs that conversion relies on. They also show that BuildClient can say no.
func TestWhatTheSDKsTurnDown(t *testing.T) {
	for _, row := range []struct {
		name string
		g    schema.Generation
		file string
		want error
	}{
		{"1.0 finds no endpoint in a 0.3 card", schema.Gen10, "cases/v03-only.json", interop.ErrNoEndpoint},
		{"0.3 finds no endpoint in a 1.0 card", schema.Gen03, "cases/v1-only.json", interop.ErrNoEndpoint},
		{"1.0 refuses a binding in lower case", schema.Gen10, "cases/binding-lowercase-v1.json", interop.ErrNoEndpoint},
		{"1.0 rejects a scheme with a type", schema.Gen10, "cases/scheme-openapi-in-v1.json", interop.ErrRejected},
		{"0.3 rejects a wrapped scheme", schema.Gen03, "cases/scheme-protojson-in-v03.json", interop.ErrRejected},
		{"1.0 rejects the $case objects of JS", schema.Gen10, "served/js1.3.0.json", interop.ErrRejected},
		{"1.0 rejects its own hybrid", schema.Gen10, "served/go2.7.0-compat.json", interop.ErrRejected},
		{"0.3 finds no endpoint in the hybrid with an empty url", schema.Gen03, "served/go2.7.0-compat-030.json", interop.ErrNoEndpoint},
	} {
		t.Run(row.name, func(t *testing.T) {
			if _, err := interop.BuildClient(t.Context(), row.g, fixture.Read(t, "testdata/cards/"+row.file)); !errors.Is(err, row.want) {
				t.Errorf("got %v, want %v", err, row.want)
			}
		})
	}
}

func TestBothSDKsSeeAllOfTheDualCard(t *testing.T) {
	for g, version := range map[schema.Generation]string{schema.Gen03: "0.3.0", schema.Gen10: "1.0"} {
		got, err := interop.BuildClient(t.Context(), g, fixture.Read(t, "testdata/cards/cases/dual-complete.json"))
		got.Endpoints = nil
		want := interop.View{
			Chosen: interop.Endpoint{URL: "http://127.0.0.1:1/rpc", Binding: "JSONRPC", Version: version},
			Schemes: map[string]interop.Scheme{
				"bearer": {Type: "http", Detail: "bearer"},
				"key":    {Type: "apiKey", Detail: "header X-Key"},
				"oauth": {
					Type: "oauth2",
					Flows: map[string]interop.Flow{
						"clientCredentials": {TokenURL: "https://auth.invalid/token", Scopes: 1},
					},
				},
				"oidc": {Type: "openIdConnect", Detail: "https://auth.invalid/oidc"},
				"mtls": {Type: "mutualTLS"},
			},
			Requirements: []interop.Requirement{{"bearer": nil}, {"oauth": {"read"}}},
			Skills:       [][]interop.Requirement{{{"oauth": {"read"}}}},
			ExtendedCard: true,
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v)\nwant %+v", g, got, err, want)
		}
	}
}
