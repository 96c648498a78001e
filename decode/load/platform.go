package load

import (
	"net/url"
	"regexp"
	"strings"
)

// A platform hosts agents, and serves their cards at a path that no official client derives from the agent's URL.
type platform struct {
	name     string
	endpoint string // a regular expression for the escaped path of an agent's URL
	card     string // the path of that agent's card, with the groups of endpoint
	query    string // a parameter that the card needs, likewise
}

var platforms = []platform{
	{name: "Azure Foundry", endpoint: `^(.*/protocols/a2a)$`, card: "${1}/agentCard/v1.0"},
	{name: "Azure Foundry", endpoint: `^(.*/protocols/a2a)$`, card: "${1}/agentCard/v0.3"},
	{name: "Vertex AI", endpoint: `^(.*/reasoningEngines/[^/]+)(/a2a)?$`, card: "${1}/a2a/v1/card"},
	{name: "ServiceNow", endpoint: `^(.*/sn_aia/a2a)/v2/agent/id/([^/]+)$`, card: "${1}/v2/agent_card/id/${2}"},
	{name: "ServiceNow", endpoint: `^(.*/sn_aia/a2a)/v1/agent/id/([^/]+)$`, card: "${1}/id/${2}/well_known/agent_json"},
	{name: "Mastra", endpoint: `^(.*)/a2a/([^/]+)$`, card: "${1}/.well-known/${2}/agent-card.json"},
	{
		name:     "LangGraph",
		endpoint: `^(.*)/a2a/([^/]+)$`,
		card:     "${1}/.well-known/agent-card.json",
		query:    "assistant_id=${2}",
	},
}

// platformHint is for a URL that has the shape of no platform's, as happens behind a gateway.
const platformHint = "give the card's full URL, or the agent's own URL on Mastra, LangGraph or ServiceNow; " +
	"Azure Foundry adds /agentCard/v1.0 to the agent's URL, and Vertex AI adds /v1/card"

// platformCandidates lists the card's place on each platform whose agents have URLs like the typed one.
// Only the path and the query change, so every candidate is on the typed host.
func platformCandidates(typed *url.URL) (found []candidate) {
	path := strings.TrimRight(typed.EscapedPath(), "/")
	for _, p := range platforms {
		endpoint := regexp.MustCompile(p.endpoint)
		if !endpoint.MatchString(path) {
			continue
		}
		place := withPath(typed, endpoint.ReplaceAllString(path, p.card))
		if p.query != "" {
			name, escaped, _ := strings.Cut(endpoint.ReplaceAllString(path, p.query), "=")
			value, _ := url.PathUnescape(escaped) // it came from a parsed URL
			place.RawQuery = strings.TrimPrefix(place.RawQuery+"&"+name+"="+url.QueryEscape(value), "&")
		}
		found = append(found, candidate{url: place, platform: p.name})
	}
	return found
}
