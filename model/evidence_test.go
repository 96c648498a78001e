package model_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestWritingNeedsMoreEvidenceThanReporting(t *testing.T) {
	const (
		none = iota
		reported
		written
	)
	const skill = `"skills":[{"id":"a","name":"A","description":"Does A"}]`
	for _, test := range []struct {
		json  string
		label model.Label
		want  int
	}{
		{`{"name":"a","supportedInterfaces":[{"url":"u"}]}`, model.Unlabelled, written},
		{`{"name":"a","url":"u","capabilities":{"streaming":true},` + skill + `}`, model.Unlabelled, written},
		{`{"name":"a","url":"u","default_input_modes":["text"],` + skill + `}`, model.Unlabelled, written},
		{`{"name":"Tide agent","url":"u",` + skill + `}`, model.Unlabelled, reported},
		{`{"name":"a","url":"u",` + skill + `}`, model.Unlabelled, none},
		{`{"name":"a","url":"u",` + skill + `}`, model.AgentCard, written},
		{`{"name":"a","url":"u"}`, model.AgentCard, reported},
		{`{"name":"a","url":"u","version":"1","description":"d"}`, model.Unlabelled, none},
		{`{"name":"a model","url":"u","capabilities":{"streaming":true,"vision":true}}`, model.Unlabelled, none},
		{`{"name":"an app","capabilities":{"pushNotifications":true}}`, model.Unlabelled, none},
		{`{"name":"mcp","protocolVersion":"2025-06-18","capabilities":{"tools":{}}}`, model.Unlabelled, none},
		{`{"name":{},"defaultInputModes":{"type":"array"},"skills":{"type":"array"}}`, model.Unlabelled, none},
		{`{"error":"unauthorized"}`, model.AgentCard, none},
		{`{"error":"unauthorized"}`, model.Chosen, none},
	} {
		evidence := model.Weigh(object(t, test.json), test.label)
		if evidence.IsCard() != (test.want >= reported) || evidence.IsCertain() != (test.want == written) {
			t.Errorf("%s with label %d: %q weighs %d", test.json, test.label, evidence, evidence.Weight())
		}
	}
}

func TestSecretsAreKnownByThePartsOfANameAndByTheirLook(t *testing.T) {
	for end, secret := range map[string]bool{
		"?access_token=v": true, "?API-Key=v": true, "?code=v": true, "?secret_key=v": true, "?privateKey=v": true,
		"?x-auth_key=v": true, "?jwt=v": true, "?bearer=v": true, "?db_pwd=v": true, "?next=/a?token=v": true,
		"?q=Zk93hTq81LmXp0vB7wYc52NdRf": true, "/sk-live-4eC39HqLyjWDarjt/a2a": true, "/eyJhbGci.eyJzdWIi.c2ln": true,
		"?api-version=2025-01-01": false, "?monkey=v": false, "?sort_key=name": false, "?token_type=bearer": false,
		"?country_code=cy": false, "/sk-learn-tutorial-101": false, "?assistant_id=Zk93hTq81LmXp0vB7wYc52NdRf": false,
		"?agent=5f1d4ab1-3fc8-4ef0-9234-c61fd9ae2abc": false,
	} {
		address := "https://a.example" + end
		if masked := model.AllSecrets.Mask(address); (masked != address) != secret {
			t.Errorf("%s became %s", address, masked)
		}
	}
}
