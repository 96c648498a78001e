package check

import "slices"

// deploymentRules judge how a card is served, and what its interfaces answer. Package probe reports
// most of the rules that have no find function.
var deploymentRules = slices.Concat(
	group(GroupFetching,
		&Rule{
			Name:     ruleCardByVersion,
			Severity: Warning,
			Doc: "Requests without A2A-Version get no card, or a card with nothing for 1.0. Several 1.0 clients " +
				"do not send that header. Serve them a dual card.",
			find: cardByVersion,
		},
		&Rule{
			Name:     ruleCardRedirects,
			Severity: Warning,
			Doc: "The card is behind a redirect that some clients do not follow. Serve it at the well-known path " +
				"itself.",
		},
		&Rule{
			Name:     "card-at-origin",
			Severity: Warning,
			Doc: "There is no card under the given path, only at the root of the host. Serve the agent's own card " +
				"under its path.",
			find: trailRule(cardAtOrigin),
		},
		&Rule{
			Name:     ruleOldNameOnly,
			Severity: Warning,
			Doc: "The card is served only at /.well-known/agent.json. Current clients do not look there, so serve " +
				"it at agent-card.json too.",
			find:        trailRule(oldNameOnly),
			namesNobody: true,
		},
		&Rule{
			Name:     "certificate",
			Severity: Warning,
			Doc:      "A certificate does not verify, or expires within 14 days. Renew it, or give clients your CA.",
			find:     trailRule(certificate),
		},
	),
	group(GroupProbing,
		&Rule{
			Name:     "clients-miss-card",
			Severity: Warning,
			Doc: "Some official clients look for the card in the wrong place, given this URL. Serve the card " +
				"there too. This is a note if the URL ends in .json.",
		},
		&Rule{
			Name:     "names-differ",
			Severity: Warning,
			Doc:      "The files agent-card.json and agent.json hold different cards. Serve both from one source.",
			find:     probeRule(namesDiffer),
		},
		&Rule{
			Name:     "missing-vary",
			Severity: Warning,
			Doc: "The card depends on A2A-Version, but the reply has no Vary header. A cache may then give a " +
				"client the wrong card, so send Vary: A2A-Version.",
			find: probeRule(missingVary),
		},
		&Rule{
			Name:     "unstable-card",
			Severity: Warning,
			Doc:      "Two identical requests give different cards. Look for replicas on different releases.",
			find:     probeRule(unstableCard),
		},
		&Rule{
			Name:     "protected-card",
			Severity: Warning,
			Doc: "The card cannot be fetched without credentials. Serve a public card, and keep what is private " +
				"for the extended card.",
			find: probeRule(protectedCard),
		},
		&Rule{
			Name:     "content-type",
			Severity: Warning,
			Doc:      "The card is not served as JSON. Send application/json.",
			find:     probeRule(contentType),
		},
		&Rule{
			Name:     "no-caching",
			Severity: Note,
			Doc:      "The card is served without ETag or without Cache-Control. Send both headers.",
			find:     probeRule(noCaching),
			idle:     true,
		},
		&Rule{
			Name:     "no-cors",
			Severity: Note,
			Doc:      "Browsers on other origins cannot read the card. Send Access-Control-Allow-Origin.",
			find:     probeRule(noCORS),
		},
		&Rule{
			Name:     ruleFalseVersion,
			Severity: Error,
			Doc: "An interface does not speak a version that it declares. The first call of that version's " +
				"clients fails. Upgrade the server, or correct the card with convert --speaks probe.",
		},
		&Rule{
			Name:     "undeclared-version",
			Severity: Note,
			Doc: "An interface speaks a version that it does not declare. Declare it with convert --speaks probe, " +
				"so that more clients can use the agent.",
			find:        undeclaredVersion,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "endpoint-unreachable",
			Severity: Warning,
			Doc: "An interface does not answer. This is an error if no interface does. Check the address, and " +
				"that the server behind any proxy is running.",
		},
		&Rule{
			Name:     "endpoint-redirects",
			Severity: Warning,
			Doc:      "An interface redirects, which not every client follows. Declare the final address.",
		},
		&Rule{
			Name:     "undeclared-authentication",
			Severity: Error,
			Doc: "An interface demands credentials that the card does not require. So clients send none. This is " +
				"an error for status 401, and a warning for 403. Declare a scheme and require it.",
		},
		&Rule{
			Name:     "card-unreadable",
			Severity: Warning,
			Doc: "The reply holds the card in a form that clients do not unpack. The card is inside an envelope, " +
				"or is compressed although the client did not ask for that. Send the card itself.",
		},
		&Rule{
			Name:     "cached-card",
			Severity: Warning,
			Doc: "A cache serves a different card than the server does, or ignores Vary. Purge the cache, or put " +
				"A2A-Version in its key.",
		},
		&Rule{
			Name:     "client-blocked",
			Severity: Warning,
			Doc: "A request fails only when it has one client's headers. Examples are its User-Agent and Upgrade: " +
				"h2c. Let those headers through.",
		},
		&Rule{
			Name:     "tenant-not-sent",
			Severity: Note,
			Doc:      "The server needs the tenant that the card names, and a client does not send it.",
		},
		&Rule{
			Name:     "reply-type",
			Severity: Warning,
			Doc: "JSON-RPC replies are not labelled application/json. Some clients need that label, so set " +
				"Content-Type.",
		},
		&Rule{
			Name:     "version-header-dropped",
			Severity: Warning,
			Doc: "The server supports 1.0, but the A2A-Version header does not reach it. Make the proxy forward " +
				"the header.",
		},
		&Rule{
			Name:     "version-refused",
			Severity: Warning,
			Doc: "The server refuses a version because of a patch number. It compares versions as text. Write its " +
				"version as major.minor.",
		},
		&Rule{
			Name:     "server-too-old",
			Severity: Warning,
			Doc: "The server has only the methods of A2A 0.1. Clients can look up tasks but cannot send messages. " +
				"Upgrade the server.",
		},
		&Rule{
			Name:     "replicas-differ",
			Severity: Warning,
			Doc:      "Identical calls get different answers. Finish the rollout, or take the broken replica out.",
		},
		&Rule{
			Name:     "wrong-path",
			Severity: Warning,
			Doc:      "Nothing answers at an interface's path. The finding names a path that does, if one was found.",
		},
		&Rule{
			Name:     "wrong-scheme",
			Severity: Warning,
			Doc:      "The card says http for a port that takes only https. Declare the address with https.",
		},
		&Rule{
			Name:     "grpc-not-passed",
			Severity: Warning,
			Doc:      "What stands in front of a gRPC interface does not pass gRPC on. It needs HTTP/2 on both sides.",
		},
		&Rule{
			Name:     "not-an-agent",
			Severity: Warning,
			Doc: "An interface answers with a web page, other JSON, or as an MCP server. Declare the agent's " +
				"address.",
		},
		&Rule{
			Name:     "server-error",
			Severity: Warning,
			Doc:      "Calls end in a server error. Read the server's log.",
		},
		&Rule{
			Name:     "undeclared-extension",
			Severity: Warning,
			Doc: "The server demands an extension that the card does not require. It refuses a call that " +
				"activates every required extension.",
		},
		&Rule{
			Name:     "credentials-refused",
			Severity: Error,
			Doc: "The server refuses the credentials that were given. They are expired or wrong, lack a scope, or " +
				"do not reach the server.",
		},
		&Rule{
			Name:     "login-unreachable",
			Severity: Warning,
			Doc:      "The address at which clients get a token does not answer. Correct it, or start that server.",
		},
		&Rule{
			Name:     "extended-card-broken",
			Severity: Error,
			Doc: "The card announces an extended card that does not work. The clients of one generation do not " +
				"get it, or get one with errors.",
		},
		&Rule{
			Name:     "extended-security",
			Severity: Warning,
			Doc:      "The extended card asks for other authentication than the public one.",
		},
		&Rule{
			Name:     "extended-is-public",
			Severity: Note,
			Doc: "The extended card says the same as the public one. A JS server does that when it takes the " +
				"caller for anonymous.",
		},
		&Rule{
			Name:     "origin-refused",
			Severity: Warning,
			Doc: "A web page at the origin given with --origin may not read the card or call the agent. Allow " +
				"that origin in the server's CORS settings.",
		},
		&Rule{
			Name:     "false-capability",
			Severity: Warning,
			Doc: "The card claims streaming or push notifications, and the server says that it has none. Set the " +
				"server up for it, or take the claim out.",
		},
		&Rule{
			Name:     "unconfirmed",
			Severity: Note,
			Doc: "The probe could not confirm that a client gets through. That would take credentials, more time, or " +
				"a message. This is an error if --for names the client's generation.",
		},
	),
	messageRules,
)
