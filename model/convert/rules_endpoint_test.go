package convert_test

var endpointRules = []rule{
	{
		name:   "url comes first, exact repeats go, and one URL with two transports stays two",
		to:     to10,
		speaks: speaks03,
		card: `{"additionalInterfaces":[{"url":"u","transport":"JSONRPC"},{"url":"u","transport":"GRPC"},{"url":"u","transport":"JSONRPC"}],
			"url":"u","preferredTransport":"GRPC","protocolVersion":"0.3.0"}`,
		want: `{"supportedInterfaces":[{"url":"u","protocolBinding":"GRPC","protocolVersion":"0.3"},` + rpc03 + `],
			"url":null,"preferredTransport":null,"additionalInterfaces":null,"protocolVersion":null}`,
	},
	{
		name:   "an absent preferredTransport is JSONRPC",
		to:     to10,
		speaks: speaks10,
		card:   `{"url":"u"}`,
		want:   `{"supportedInterfaces":[` + rpc10 + `]}`,
		says:   []string{"defaulted /preferredTransport"},
	},
	{
		name: "url repeated with a vendor key is still one interface", to: to10, speaks: speaks10,
		card: rooted + `"additionalInterfaces":[{"url":"u","transport":"JSONRPC","x":1}]}`,
		want: `{"supportedInterfaces":[{"url":"u","protocolBinding":"JSONRPC","protocolVersion":"1.0","x":1}]}`,
	},
	{
		name: "misspelled bindings are corrected and a custom one is kept", to: to03,
		card: `{"url":"u","preferredTransport":"jsonrpc","additionalInterfaces":[{"url":"a","transport":"json-rpc"},
			{"url":"b","transport":"gRPC"},{"url":"c","protocolBinding":"REST"},{"url":"d","transport":"websocket"}]}`,
		want: `{"preferredTransport":"JSONRPC","additionalInterfaces":[{"url":"a","transport":"JSONRPC"},
			{"url":"b","transport":"GRPC"},{"url":"c","transport":"HTTP+JSON"},{"url":"d","transport":"websocket"}]}`,
	},
	{
		name: "the 1.0 list loses its exact repeats",
		to:   to10,
		card: `{"supportedInterfaces":[` + rpc10 + `,{"protocolVersion":"1.0.0","protocolBinding":"jsonrpc","url":"u","tenant":""}]}`,
		want: `{"supportedInterfaces":[` + rpc10 + `]}`,
		says: []string{"mended /supportedInterfaces/1: removed"},
	},
	{
		name: "transport in the 1.0 list becomes protocolBinding",
		to:   to10,
		card: `{"supportedInterfaces":[{"url":"u","transport":"JSONRPC","protocolVersion":"1.0"}]}`,
		want: `{"supportedInterfaces":[` + rpc10 + `]}`,
	},
	{
		name: "one interface outside a list is tidied like any other", to: to10,
		card: `{"supportedInterfaces":{"url":"u","protocol_binding":"JSONRPC","tenant":null,"protocolVersion":"1.0"}}`,
		want: `{"supportedInterfaces":[` + rpc10 + `]}`,
	},
	{
		name: "the list wins over a url that it lacks",
		to:   to10,
		card: only10 + `"url":"other"}`,
		want: `{"supportedInterfaces":[` + rpc10 + `],"url":null}`,
		lost: []string{"/url"},
	},
	{
		name: "a vendor key that both halves have is no loss", to: to10,
		card: `{"supportedInterfaces":[{"url":"u","protocolBinding":"GRPC","protocolVersion":"1.0","x":1}],
			"additionalInterfaces":[{"url":"u","transport":"GRPC","x":1,"y":2}]}`,
		want: `{"additionalInterfaces":null}`, lost: []string{"/additionalInterfaces/0/y"},
	},
	{
		name: "an empty url beside real interfaces is no loss", to: to10,
		card: both + `"url":""}`, want: `{"url":null}`, says: []string{"mended /url"},
	},
	{
		name: "an empty url gives way to an additional interface",
		to:   to03,
		card: `{"url":"","additionalInterfaces":[{"url":"g","transport":"GRPC"}]}`,
		want: `{"url":"g","preferredTransport":"GRPC"}`,
	},
	{
		name: "an empty url with nothing better stays empty, with a warning", to: to03,
		card: `{"url":""}`, want: `{"url":""}`, says: []string{"warning /url"},
	},
	{
		name: "a missing binding is reported and never guessed", to: to03,
		card: `{"supportedInterfaces":[{"url":"u","protocolVersion":"0.3"},{"url":"g","protocolVersion":"0.3"}]}`,
		want: `{"url":"u","preferredTransport":"JSONRPC","additionalInterfaces":[{"url":"g"}]}`,
		says: []string{"defaulted /preferredTransport", "warning /supportedInterfaces/1"},
	},
	{
		name: "url is written from a complete interface where there is one",
		to:   toDual,
		card: `{"supportedInterfaces":[` + rpc10 + `,{"protocolBinding":"GRPC","protocolVersion":"0.3"},{"url":"g","protocolVersion":"0.3"},` + rpc03 + `]}`,
		want: rooted + `"name":null}`,
	},
	{
		name: "0.3 is written from the interfaces that speak it",
		to:   to03,
		card: `{"supportedInterfaces":[` + rpc10 + `,{"url":"g","protocolBinding":"GRPC","protocolVersion":"0.3"},` + rpc03 + `]}`,
		want: `{"url":"g","preferredTransport":"GRPC","protocolVersion":"0.3.0","supportedInterfaces":null,
			"additionalInterfaces":[{"url":"g","transport":"GRPC"},{"url":"u","transport":"JSONRPC"}]}`,
		lost: []string{"/supportedInterfaces/0"},
	},
	{
		name: "0.3 always gets preferredTransport and protocolVersion", to: to03,
		card: `{"url":"u"}`, want: rooted + `"additionalInterfaces":null}`,
		says: []string{"defaulted /preferredTransport", "defaulted /protocolVersion"},
	},
	{
		name: "a tenant has no home in 0.3", to: to03,
		card: `{"supportedInterfaces":[{"url":"u","protocolBinding":"JSONRPC","protocolVersion":"0.3","tenant":"t"}]}`,
		want: rooted + `"additionalInterfaces":null}`, lost: []string{"/supportedInterfaces/0/tenant"},
	},
	{
		name: "an interface's vendor keys reach 0.3", to: to03,
		card: `{"supportedInterfaces":[{"url":"u","protocolBinding":"JSONRPC","protocolVersion":"0.3","x":1}]}`,
		want: rooted + `"additionalInterfaces":[{"url":"u","transport":"JSONRPC","x":1}]}`,
	},
	{
		name: "a dual card has both sets of root fields and states its limits", to: toDual,
		card: both + `"name":"n"}`, want: rooted + `"supportedInterfaces":[` + rpc10 + `,` + rpc03 + `]}`,
		says: []string{"allow no unknown keys", "the kind of its security schemes", "A2A-Version: 1.0"},
	},
	{
		name: "a url that alone speaks 0.3 joins a dual card's list",
		to:   toDual,
		card: rooted + `"supportedInterfaces":[{"url":"new","protocolBinding":"GRPC","protocolVersion":"1.0"}]}`,
		want: rooted + `"supportedInterfaces":[{"url":"new","protocolBinding":"GRPC","protocolVersion":"1.0"},` + rpc03 + `]}`,
	},
	{
		name: "a dual card's url follows the list when they disagree", to: toDual,
		card: both + `"url":"stale"}`, want: `{"url":"u"}`, lost: []string{"/url"},
	},
}

const rest03 = `{"url":"u","preferredTransport":"HTTP+JSON","protocolVersion":"0.3.0"}`

var versionRules = []rule{
	{
		name: "the card's version goes to each interface without one, as major.minor",
		to:   to10,
		card: `{"protocolVersion":"0.2.5","supportedInterfaces":[` + rpc10 + `,{"url":"g","protocolBinding":"GRPC"}]}`,
		want: `{"protocolVersion":null,"supportedInterfaces":[` + rpc10 + `,{"url":"g","protocolBinding":"GRPC","protocolVersion":"0.2"}]}`,
	},
	{
		name: "an interface's own version loses its patch number",
		to:   to10,
		card: `{"supportedInterfaces":[{"url":"u","protocolBinding":"JSONRPC","protocolVersion":"1.0.1"}]}`,
		want: `{"supportedInterfaces":[` + rpc10 + `]}`,
	},
	{
		name:    "no version in the list means 1.0, as an assumption",
		to:      to10,
		card:    `{"supportedInterfaces":[{"url":"u","protocolBinding":"JSONRPC"}]}`,
		want:    `{"supportedInterfaces":[` + rpc10 + `]}`,
		says:    []string{"defaulted /supportedInterfaces: an interface that states no version gets 1.0"},
		assumed: true,
	},
	{
		name: "no version on a legacy card makes 0.3 an assumption", to: toDual,
		card: `{"url":"u","authentication":{}}`, want: both + `"protocolVersion":"0.3.0"}`,
		says: []string{"defaulted /protocolVersion: set to 0.3", "declares 1.0 and 0.3"}, assumed: true,
	},
	{
		name: "the draft's protocolVersions lists each interface once for each", to: to10,
		card: `{"protocolVersions":["1.0","0.3.0"],"supportedInterfaces":[{"url":"u","protocolBinding":"JSONRPC"}]}`,
		want: both + `"protocolVersions":null}`,
	},
	{
		name: "true is not a version", to: to10,
		card: `{"supportedInterfaces":[` + rpc10 + `,{"url":"u","protocolBinding":"JSONRPC","protocolVersion":true}]}`,
		want: `{"supportedInterfaces":[` + rpc10 + `]}`, lost: []string{"/supportedInterfaces/1/protocolVersion"},
	},
	{
		name: "1.0 interfaces go before 0.3 ones",
		to:   to10,
		card: `{"supportedInterfaces":[` + rpc03 + `,` + rpc10 + `]}`,
		want: both + `"url":null}`,
		says: []string{"take the first"},
	},
	{
		name: "1.0 is assumed with a warning when no interface speaks it",
		to:   to10,
		card: rooted + `"name":"n"}`,
		want: only10 + `"name":"n"}`,
		says: []string{
			"true only once the server speaks 1.0",
			"server : it must answer 1.0",
			"moved /url: JSONRPC at",
		},
		assumed: true,
	},
	{
		name:    "0.3 is assumed with a warning when no interface speaks it",
		to:      to03,
		card:    only10 + `"name":"n"}`,
		want:    rooted + `"name":"n"}`,
		says:    []string{"true only once the server speaks 0.3"},
		assumed: true,
	},
	{
		name: "0.3 is assumed for a url card of 0.2", to: to03,
		card: `{"url":"u","protocolVersion":"0.2.5"}`, want: `{"protocolVersion":"0.3.0"}`, assumed: true,
	},
	{
		name:    "dual assumes only the version that is missing",
		to:      toDual,
		card:    rooted + `"name":"n"}`,
		want:    both + `"name":"n"}`,
		says:    []string{"true only once the server speaks 1.0:"},
		assumed: true,
	},
	{
		name: "speaking both lists each endpoint once per version, newest first", to: to10, speaks: speaksBoth,
		card: rooted + `"additionalInterfaces":[{"url":"g","transport":"GRPC"}]}`,
		want: `{"supportedInterfaces":[` + rpc10 + `,{"url":"g","protocolBinding":"GRPC","protocolVersion":"1.0"},` +
			rpc03 + `,{"url":"g","protocolBinding":"GRPC","protocolVersion":"0.3"}]}`,
	},
	{
		name: "speaking only 1.0 retires the 0.3 interfaces", to: to10, speaks: speaks10,
		card: both + `"name":"n"}`, want: only10 + `"name":"n"}`, says: []string{"declared 0.3, and now declares 1.0"},
	},
	{
		name: "speaking only 0.3 in the 1.0 layout warns that 1.0 clients find nothing", to: to10, speaks: speaks03,
		card: rooted + `"name":"n"}`, want: only03 + `"name":"n"}`, says: []string{"1.0 clients find no endpoint"},
	},
	{
		name: "speaking both is no assumption for 0.3", to: to03, speaks: speaksBoth,
		card: only10 + `"name":"n"}`, want: rooted + `"name":"n"}`,
	},
	{
		name: "the card's version is no loss when the server is said to speak it", to: to10, speaks: speaksBoth,
		card: rooted + `"supportedInterfaces":[` + rpc10 + `]}`, want: both + `"protocolVersion":null}`,
	},
	{
		name: "REST going up to 1.0 is told of the path prefix", to: to10, speaks: speaks10,
		card: rest03, want: `{"url":null}`, says: []string{"put /v1 before each path"},
	},
	{
		name:   "a url card labelled 1.0 is told of the path prefix",
		to:     to03,
		speaks: speaks03,
		card:   `{"url":"u","preferredTransport":"HTTP+JSON","protocolVersion":"1.0"}`,
		want:   rest03,
		says:   []string{"put /v1 before each path"},
	},
	{
		name: "REST going down to 0.3 is told of the path prefix", to: to03, speaks: speaks03,
		card: `{"supportedInterfaces":[{"url":"u","protocolBinding":"HTTP+JSON","protocolVersion":"1.0"}]}`,
		want: rest03, says: []string{"put /v1 before each path"},
	},
}
