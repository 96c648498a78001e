package convert_test

const (
	flatSchemes = `"securitySchemes":{"k":{"type":"apiKey","in":"header","name":"K"},"h":{"type":"http","scheme":"bearer"},
		"o":{"type":"oauth2","flows":{"implicit":{"scopes":{}}}},"i":{"type":"openIdConnect","openIdConnectUrl":"w"},"m":{"type":"mutualTLS"}}}`
	wrappedSchemes = `"securitySchemes":{"k":{"apiKeySecurityScheme":{"location":"header","name":"K"}},"h":{"httpAuthSecurityScheme":{"scheme":"bearer"}},
		"o":{"oauth2SecurityScheme":{"flows":{"implicit":{"scopes":{}}}}},"i":{"openIdConnectSecurityScheme":{"openIdConnectUrl":"w"}},"m":{"mtlsSecurityScheme":{}}}}`

	readFlow  = `"implicit":{"scopes":{"read":"r"}}`
	writeFlow = `"password":{"scopes":{"read":"r","write":"w"}}`
	twoFlows  = `"securitySchemes":{"o":{"type":"oauth2","flows":{` + readFlow + `,` + writeFlow + `}},"m":{"type":"mutualTLS"}},`

	deviceFlow = `{"deviceCode":{"tokenUrl":"t","scopes":{}}}`
	device     = `"securitySchemes":{"d":{"oauth2SecurityScheme":{"flows":` + deviceFlow + `}},"m":{"mtlsSecurityScheme":{}}},`
)

var schemeRules = []rule{
	{
		name: "all five kinds of scheme are wrapped for 1.0",
		to:   to10,
		card: only10 + flatSchemes,
		want: `{` + wrappedSchemes,
	},
	{
		name: "all five kinds of scheme are unwrapped for 0.3",
		to:   to03,
		card: rooted + wrappedSchemes,
		want: `{` + flatSchemes,
	},
	{
		name: "a dual scheme holds the type keys and the wrapper",
		to:   toDual,
		card: both + `"securitySchemes":{"k":{"type":"apiKey","in":"header","name":"K"}}}`,
		want: `{"securitySchemes":{"k":{"type":"apiKey","in":"header","name":"K","apiKeySecurityScheme":{"location":"header","name":"K"}}}}`,
	},
	{
		name: "a scheme may be named after a wrapper", to: to10,
		card: only10 + `"securitySchemes":{"apiKeySecurityScheme":{"type":"mutualTLS"}}}`,
		want: `{"securitySchemes":{"apiKeySecurityScheme":{"mtlsSecurityScheme":{}}}}`,
	},
	{
		name: "the wrapper wins over the type keys",
		to:   to03,
		card: rooted + `"securitySchemes":{"h":{"type":"http","scheme":"digest","httpAuthSecurityScheme":{"scheme":"bearer"}}}}`,
		want: `{"securitySchemes":{"h":{"type":"http","scheme":"bearer"}}}`,
		lost: []string{"/securitySchemes/h/scheme"},
	},
	{
		name: "the wrapper wins over a type of another kind",
		to:   to10,
		card: only10 + `"securitySchemes":{"h":{"type":"apiKey","name":"K","scheme":"basic","httpAuthSecurityScheme":{}}}}`,
		want: `{"securitySchemes":{"h":{"httpAuthSecurityScheme":{"scheme":"basic"}}}}`,
		lost: []string{"/securitySchemes/h/name", "/securitySchemes/h/type"},
	},
	{
		name: "keys of another kind of scheme stay beside the wrapper", to: to10,
		card: only10 + `"securitySchemes":{"h":{"type":"http","scheme":"bearer","in":"header"}}}`,
		want: `{"securitySchemes":{"h":{"httpAuthSecurityScheme":{"scheme":"bearer"},"in":"header"}}}`,
	},
	{
		name: "in and location become one",
		to:   to10,
		card: only10 + `"securitySchemes":{"a":{"type":"apiKey","in":"query","location":"header"},"b":{"apiKeySecurityScheme":{"in":"cookie"}},"c":{"type":"apiKey","in":null,"in_":"header"}}}`,
		want: `{"securitySchemes":{"a":{"apiKeySecurityScheme":{"location":"header"}},"b":{"apiKeySecurityScheme":{"location":"cookie"}},"c":{"apiKeySecurityScheme":{"location":"header"}}}}`,
		lost: []string{"/securitySchemes/a/in"},
	},
	{
		name: "a misspelled or missing type is told from the members",
		to:   to03,
		card: rooted + `"securitySchemes":{"a":{"type":"bearer"},"b":{"openIdConnectUrl":"w"}}}`,
		want: `{"securitySchemes":{"a":{"type":"http","scheme":"bearer"},"b":{"type":"openIdConnect","openIdConnectUrl":"w"}}}`,
		says: []string{`the type "bearer" can only mean http`, "it has no type"},
	},
	{
		name: "a type of basic that the scheme contradicts is a loss", to: to03,
		card: rooted + `"securitySchemes":{"a":{"type":"basic","scheme":"digest"}}}`,
		want: `{"securitySchemes":{"a":{"type":"http","scheme":"digest"}}}`, lost: []string{"/securitySchemes/a/type"},
	},
	{
		name: "a scheme of no known kind stays, with a warning", to: to10,
		card: only10 + `"securitySchemes":{"w":{"type":"wallet"}}}`,
		want: `{"securitySchemes":{"w":{"type":"wallet"}}}`, says: []string{"warning /securitySchemes/w"},
	},
	{
		name: "a wrapper's vendor keys move up for 0.3, unless they would mean something there",
		to:   to03,
		card: rooted + `"securitySchemes":{"m":{"mtlsSecurityScheme":{"x":1,"http":{"scheme":"basic"}}}}}`,
		want: `{"securitySchemes":{"m":{"type":"mutualTLS","x":1}}}`,
		lost: []string{"/securitySchemes/m/mtlsSecurityScheme/http"},
	},
	{
		name: "0.3 gets the empty scopes that ProtoJSON leaves out", to: to03,
		card: rooted + `"securitySchemes":{"o":{"oauth2SecurityScheme":{"flows":{"password":{"tokenUrl":"t"}}}}}}`,
		want: `{"securitySchemes":{"o":{"type":"oauth2","flows":{"password":{"tokenUrl":"t","scopes":{}}}}}}`,
		says: []string{"defaulted /securitySchemes/o/oauth2SecurityScheme/flows/password/scopes"},
	},
	{
		name: "each flow gets a scheme, and the first keeps the name", to: to10,
		card: only10 + twoFlows + `"name":"n"}`,
		want: `{"securitySchemes":{"o":{"oauth2SecurityScheme":{"flows":{` + readFlow + `}}},
			"o_password":{"oauth2SecurityScheme":{"flows":{` + writeFlow + `}}},"m":{"mtlsSecurityScheme":{}}}}`,
	},
	{
		name: "a requirement becomes an alternative for each flow that offers its scopes",
		to:   to10,
		card: only10 + twoFlows + `"security":[{"o":["read"],"m":[]}],"skills":[{"security":[{"o":["write"]}]}]}`,
		want: `{"securityRequirements":[{"schemes":{"o":{"list":["read"]},"m":{"list":[]}}},{"schemes":{"o_password":{"list":["read"]},"m":{"list":[]}}}],
			"skills":[{"securityRequirements":[{"schemes":{"o_password":{"list":["write"]}}}]}]}`,
	},
	{
		name: "scopes that no flow offers go to every flow, with a warning",
		to:   toDual,
		card: both + twoFlows + `"security":[{"o":["admin"]}]}`,
		want: `{"security":[{"o":["admin"]},{"o_password":["admin"]}]}`,
		says: []string{"warning /security/0/o: no one flow"},
	},
	{
		name: "a new scheme never takes a name that a requirement uses",
		to:   to10,
		card: only10 + twoFlows + `"security":[{"o_password":[]},{"o":["write"]}]}`,
		want: `{"securityRequirements":[{"schemes":{"o_password":{"list":[]}}},{"schemes":{"o_password2":{"list":["write"]}}}]}`,
	},
	{
		name: "0.3 keeps several flows in one scheme", to: to03,
		card: rooted + twoFlows + `"security":[{"o":[]}]}`, want: `{` + twoFlows + `"security":[{"o":[]}]}`,
	},
	{
		name: "pkceRequired has no home in 0.3",
		to:   to03,
		card: rooted + `"securitySchemes":{"o":{"oauth2SecurityScheme":{"flows":{"authorizationCode":{"pkceRequired":true,"scopes":{}}}}}}}`,
		want: `{"securitySchemes":{"o":{"type":"oauth2","flows":{"authorizationCode":{"scopes":{}}}}}}`,
		lost: []string{"/securitySchemes/o/oauth2SecurityScheme/flows/authorizationCode/pkceRequired"},
	},
	{
		name: "an alternative that needs the device-code flow goes whole",
		to:   to03,
		card: rooted + device + `"securityRequirements":[{"schemes":{"d":{},"m":{}}},{"schemes":{"m":{"list":["all"]}}}]}`,
		want: `{"securitySchemes":{"m":{"type":"mutualTLS"}},"security":[{"m":["all"]}]}`,
		lost: []string{"/securityRequirements/0", "/securitySchemes/d"},
	},
	{
		name: "a device-code flow goes in both halves of a dual card",
		to:   toDual,
		card: both + `"securitySchemes":{"d":{"oauth2SecurityScheme":{"flows":` + deviceFlow + `}}}}`,
		want: `{"securitySchemes":{"d":{"type":"oauth2","flows":` + deviceFlow + `,"oauth2SecurityScheme":{"flows":` + deviceFlow + `}}}}`,
	},
}

const aAndB = `{"securityRequirements":[{"schemes":{"a":{"list":["read"]},"b":{"list":[]}}}],"security":null}`

var requirementRules = []rule{
	{
		name: "security becomes securityRequirements",
		to:   to10,
		card: only10 + keyPair + `"security":[{"a":["read"],"b":[]}]}`,
		want: aAndB,
	},
	{
		name: "a requirement gets its schemes wrapper",
		to:   to10,
		card: only10 + keyPair + `"securityRequirements":[{"a":{"list":["read"]},"b":{}}]}`,
		want: aAndB,
	},
	{
		name: "bare scopes get their list wrapper",
		to:   to10,
		card: only10 + keyPair + `"securityRequirements":[{"schemes":{"a":["read"],"b":[]}}]}`,
		want: aAndB,
	},
	{
		name: "a requirement outside a list gets one",
		to:   to10,
		card: only10 + keyPair + `"security":{"a":"read","b":null}}`,
		want: aAndB,
	},
	{
		name: "a scheme beside the wrapper stays in the AND",
		to:   to10,
		card: only10 + keyPair + `"securityRequirements":[{"schemes":{"a":["read"]},"b":[]}]}`,
		want: aAndB,
	},
	{
		name: "a repeated schemes key keeps the schemes of both",
		to:   to10,
		card: only10 + keyPair + `"securityRequirements":[{"schemes":{"a":{"list":["read"]}},"schemes":{"b":{}}}]}`,
		want: aAndB,
	},
	{
		name: "a skill's requirements reach 0.3",
		to:   to03,
		card: rooted + keyPair + `"skills":[{"securityRequirements":[{"schemes":{"a":{"list":["read"]},"b":{"list":[]}}},{}]}]}`,
		want: `{"skills":[{"security":[{"a":["read"],"b":[]},{}]}]}`,
	},
	{
		name: "a dual card has both lists, on skills too",
		to:   toDual,
		card: both + keyPair + `"security":[{"a":[]}],"skills":[{"securityRequirements":[{"schemes":{"b":{"list":["read"]}}}]}]}`,
		want: `{"security":[{"a":[]}],"securityRequirements":[{"schemes":{"a":{"list":[]}}}],
			"skills":[{"securityRequirements":[{"schemes":{"b":{"list":["read"]}}}],"security":[{"b":["read"]}]}]}`,
	},
	{
		name: "securityRequirements wins over security", to: to03,
		card: rooted + keyPair + `"security":[{"a":[]}],"securityRequirements":[{"schemes":{"b":{}}}]}`,
		want: `{"security":[{"b":[]}]}`, lost: []string{"/security"},
	},
	{
		name: "an empty securityRequirements does not cancel security", to: to10,
		card: only10 + keyPair + `"security":[{"a":["read"],"b":[]}],"securityRequirements":[]}`, want: aAndB,
	},
	{
		name: "a vendor key in the list that gives way is a loss",
		to:   to10,
		card: only10 + keyPair + `"security":[{"schemes":{"a":{}},"x":1}],"securityRequirements":[{"schemes":{"a":{}}}]}`,
		want: `{"security":null}`,
		lost: []string{"/security/0/x"},
	},
	{
		name: "an undeclared scheme stays required, with a warning",
		to:   to10,
		card: only10 + `"security":[{"ghost":[]}]}`,
		want: `{"securityRequirements":[{"schemes":{"ghost":{"list":[]}}}]}`,
		says: []string{"warning /security/0/ghost"},
	},
	{
		name: "legacy Bearer and Basic become schemes with requirements",
		to:   to10,
		card: only10 + `"authentication":{"schemes":["Bearer","Basic"],"credentials":"secret"}}`,
		want: `{"securitySchemes":{"bearer":{"httpAuthSecurityScheme":{"scheme":"Bearer"}},"basic":{"httpAuthSecurityScheme":{"scheme":"Basic"}}},
			"securityRequirements":[{"schemes":{"bearer":{"list":[]}}},{"schemes":{"basic":{"list":[]}}}],"authentication":null}`,
		lost: []string{"/authentication/credentials"},
	},
	{
		name: "legacy none and public become nothing",
		to:   to03,
		card: rooted + `"authentication":{"schemes":["none","public"]}}`,
		want: `{"authentication":null,"security":null,"securitySchemes":null}`,
	},
	{
		name: "legacy none beside Bearer is a loss",
		to:   to03,
		card: rooted + `"authentication":{"schemes":["Bearer","none"]}}`,
		want: `{"security":[{"bearer":[]}]}`,
		lost: []string{"/authentication/schemes/1"},
	},
	{
		name: "another legacy scheme stays, as a loss with a prominent warning",
		to:   to10,
		card: only10 + `"authentication":{"schemes":["OAuth2"]}}`,
		want: `{"authentication":{"schemes":["OAuth2"]},"securityRequirements":null}`,
		lost: []string{"/authentication"},
		says: []string{"CLIENTS SEE NO AUTHENTICATION REQUIREMENT"},
	},
	{
		name: "legacy schemes add no alternative to a card's own requirements", to: to10,
		card: only10 + keyPair + `"security":[{"a":["read"],"b":[]}],"authentication":{"schemes":["Basic","none"]}}`,
		want: aAndB, lost: []string{"/authentication/schemes/0", "/authentication/schemes/1"},
	},
}
