package convert_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model/convert"
)

func TestNormal(t *testing.T) {
	const unreadable = `"security":[{"o":true}]`
	for _, row := range []struct{ name, card, want string }{
		{"it keeps the declared version and the signatures", rooted + `"signatures":[{"signature":"s"}]}`, only03 + `"signatures":[{"signature":"s"}]}`},
		{"a url that alone serves 0.3 clients counts as an interface", rooted + `"supportedInterfaces":[` + rpc10 + `]}`, both + `"name":""}`},
		{"a card without an endpoint is still tidied", `{"icon_url":"i","protocolVersion":"0.3.0"}`, `{"iconUrl":"i","protocolVersion":"0.3.0"}`},
		{
			"vendor keys inside a wrapper are found beside it",
			only10 + `"securitySchemes":{"m":{"mtlsSecurityScheme":{"x":1}}}}`, only10 + `"securitySchemes":{"m":{"mtlsSecurityScheme":{},"x":1}}}`,
		},
		{
			"legacy authentication does not overwrite a requirement that cannot be read",
			only10 + unreadable + `,"authentication":{"schemes":["Bearer"]}}`, only10 + unreadable + `,"authentication":{"schemes":["Bearer"]}}`,
		},
		{
			"one unreadable list does not stop the others",
			only10 + unreadable + `,"skills":[{"security":[{"a":[]}]}]}`, only10 + unreadable + `,"skills":[{"securityRequirements":[{"schemes":{"a":{}}}]}]}`,
		},
	} {
		t.Run(row.name, func(t *testing.T) {
			if got := convert.Normal(parse(t, row.card)); canonical(got) != canonical(parse(t, row.want).Doc) {
				t.Errorf("got %s\nwant %s", got.JSON(), row.want)
			}
		})
	}
}

func TestNormalKeepsAnUnreadableListWhileSplittingFlows(t *testing.T) {
	card := parse(t, only10+twoFlows+`"security":[{"o":true}],"securityRequirements":[{}]}`)
	if got := convert.Normal(card); !got.Get("security").Equal(card.Doc.Get("security")) {
		t.Errorf("got %s", got.JSON())
	}
}
