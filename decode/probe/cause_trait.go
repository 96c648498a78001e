package probe

import (
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A trait is one way in which a client's request can differ from the plain request.
type trait struct {
	adopt     func(ours *sdk.Manner, theirs sdk.Manner) // copies the trait into our request
	name      func(theirs sdk.Manner) string            // follows "a request" in a message
	rule      string
	fix       string
	isVersion bool
}

func named(name string) func(sdk.Manner) string { return func(sdk.Manner) string { return name } }

// traits lists what to try, in order, when a client's request fails and the plain one works.
var traits = []trait{
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Version = theirs.Version },
		name: func(theirs sdk.Manner) string {
			if theirs.Version == "" {
				return "without A2A-Version"
			}
			return "with A2A-Version: " + theirs.Version
		},
		rule:      "client-blocked",
		fix:       "make the server accept such requests too",
		isVersion: true,
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.OmitsTenant = theirs.OmitsTenant },
		name:  named("without the tenant that the card names"),
		rule:  "tenant-not-sent",
		fix:   "the server needs no change; users of such a client must set the tenant in each call",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) {
			ours.DropsQuery = theirs.DropsQuery
			ours.PathAfterQuery = theirs.PathAfterQuery
		},
		name: named("that drops the address's query or puts the path after it, as clients do,"),
		rule: "wrong-path",
		fix:  "declare an address that needs no query",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Upgrade = theirs.Upgrade },
		name:  named("with Upgrade: h2c"),
		rule:  "client-blocked",
		fix:   "make the server ignore that header (for uvicorn: --http h11), or put TLS or a proxy in front of it",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.UserAgent = theirs.UserAgent },
		name:  named("with some libraries' User-Agent, or with none,"),
		rule:  "client-blocked",
		fix:   "exempt the card and the agent from the filter that blocks bots",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Chunked = theirs.Chunked },
		name:  named("whose body is chunked"),
		rule:  "client-blocked",
		fix:   "accept bodies without Content-Length, or let a proxy buffer them",
	},
	{
		adopt: func(ours *sdk.Manner, theirs sdk.Manner) { ours.Accept = theirs.Accept },
		name:  named("without Accept: application/json"),
		rule:  "client-blocked",
		fix:   "answer with JSON whatever Accept says",
	},
}

// firstFatalTrait gives our own request each of a client's traits in turn, and returns the first trait that makes the
// request fail. It returns nil if no single trait does.
func firstFatalTrait(ours, theirs sdk.Manner, works func(sdk.Manner) bool) *trait {
	for i, t := range traits {
		tried := ours
		t.adopt(&tried, theirs)
		if tried != ours && !works(tried) {
			return &traits[i]
		}
	}
	return nil
}

// diagnose blames the trait for a failed request to the card or to an endpoint.
func (t *trait) diagnose(target string, theirs sdk.Manner) *check.Finding {
	return &check.Finding{
		Rule:    t.rule,
		Message: "a request " + t.name(theirs) + " fails for " + target,
		Fix:     t.fix,
	}
}
