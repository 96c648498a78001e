package live_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/random"
	"github.com/a2a-cardscope/cardscope/testdata/interop/live"
)

// A client shows whether it connects, and to what. Whether that is what the card's author meant is a judgement,
// which this file makes without the product's code. Where a mutation leaves the meaning open, so does the judgement.
type certainty int

const (
	no certainty = iota
	perhaps
	yes
)

// allowedOutcomes returns the outcomes that fit what a client did.
func allowedOutcomes(card random.Card, seen live.Observation) []sdk.Outcome {
	switch seen.Stage {
	case sdk.Parse:
		return []sdk.Outcome{sdk.Rejects}
	case sdk.Choose:
		return []sdk.Outcome{sdk.NoClient}
	}
	declared := declarationsOf(card, seen.URL)
	var allowed []sdk.Outcome
	for _, fault := range []struct {
		outcome   sdk.Outcome
		certainty certainty
	}{ // The first fault that holds decides the outcome.
		{sdk.BadURL, hasBadURL(seen)},
		{sdk.WrongBinding, hasWrongBinding(declared, seen)},
		{sdk.WrongVersion, hasWrongVersion(declared, seen)},
		{sdk.LosesAuth, losesAuth(card, seen)},
		{sdk.Untyped, isUntyped(seen)},
	} {
		if fault.certainty != no {
			allowed = append(allowed, fault.outcome)
		}
		if fault.certainty == yes {
			return allowed
		}
	}
	return append(allowed, sdk.OK)
}

var (
	uselessAddress = regexp.MustCompile(`^\s*$|\$\{|%zz|//0\.0\.0\.0|//\[::\]|/agent-card\.json$|/message:send$`)
	httpAddress    = regexp.MustCompile(`(?i)^https?://[a-z]`)
	grpcAddress    = regexp.MustCompile(`^[a-z.]+:\d+$`)
)

func hasBadURL(seen live.Observation) certainty {
	switch {
	case seen.Error != "" || uselessAddress.MatchString(seen.URL):
		return yes
	case seen.Binding == "GRPC" && grpcAddress.MatchString(seen.URL):
		return no
	case seen.Binding == "GRPC":
		return perhaps // Only a name server could tell.
	case !httpAddress.MatchString(seen.URL):
		return yes
	case seen.Binding == "HTTP+JSON" && strings.Contains(seen.URL, "?"):
		return perhaps // A client drops the query, or puts its path after it.
	}
	return no
}

// A declaration is what a card says of an address. A part that is missing or is no string is "".
type declaration struct{ binding, version string }

// declarationsOf returns what a card says of an address, under the keys of the specifications.
func declarationsOf(card random.Card, url string) []declaration {
	var root object
	if err := json.Unmarshal(bytes.TrimPrefix(card.Bytes, []byte("\uFEFF")), &root); err != nil {
		panic(err)
	}
	var declared []declaration
	if root.text("url") == url {
		declared = append(declared, declaration{root.text("preferredTransport"), root.text("protocolVersion")})
	}
	for _, entry := range root.objects("additionalInterfaces") {
		if entry.text("url") == url {
			declared = append(declared, declaration{entry.text("transport"), root.text("protocolVersion")})
		}
	}
	for _, entry := range root.objects("supportedInterfaces") {
		if entry.text("url") == url {
			declared = append(declared, declaration{entry.text("protocolBinding"), entry.text("protocolVersion")})
		}
	}
	return declared
}

// An object gives the zero value for a member of the wrong type.
type object map[string]json.RawMessage

func (o object) text(key string) (text string) {
	_ = json.Unmarshal(o[key], &text)
	return text
}

func (o object) objects(key string) (objects []object) {
	_ = json.Unmarshal(o[key], &objects)
	return objects
}

func hasWrongBinding(declared []declaration, seen live.Observation) certainty {
	isJSONRPC := func(d declaration) bool { return strings.EqualFold(d.binding, "JSONRPC") }
	if seen.Binding != "JSONRPC" || slices.ContainsFunc(declared, isJSONRPC) {
		return no
	}
	return perhaps
}

var oldVersion = regexp.MustCompile(`^v?0\.\d+(\.\d+)?$`)

func hasWrongVersion(declared []declaration, seen live.Observation) certainty {
	isNew := func(d declaration) bool { return d.version == "1.0" && strings.EqualFold(d.binding, seen.Binding) }
	isNotOld := func(d declaration) bool { return !oldVersion.MatchString(d.version) }
	switch {
	case seen.Version != "1.0" || slices.ContainsFunc(declared, isNew):
		return no
	case len(declared) == 0 || slices.ContainsFunc(declared, isNotOld):
		return perhaps
	}
	return yes
}

func losesAuth(card random.Card, seen live.Observation) certainty {
	stated := card.Security
	switch {
	case requiresAnIncompleteScheme(seen):
		return yes
	case card.Garbled():
		return perhaps
	case !slices.EqualFunc(seen.Requirements, stated.Requirements, sameRequirement):
		return yes
	case maps.Equal(seen.Schemes, stated.Schemes):
		return no
	case isUntyped(seen) == yes:
		return perhaps // It depends on whether the plain JSON has the wrapper.
	}
	return yes
}

func sameRequirement(seen, stated map[string][]string) bool {
	return maps.EqualFunc(seen, stated, func(seenScopes, statedScopes []string) bool {
		// Nothing is lost of a list of scopes that is empty, even if the client cannot read the list.
		unreadable := slices.Equal(seenScopes, []string{"?"})
		return slices.Equal(seenScopes, statedScopes) || unreadable && len(statedScopes) == 0
	})
}

// requiresAnIncompleteScheme reports whether the client sees a scheme required that lacks what it needs to use it.
func requiresAnIncompleteScheme(seen live.Observation) bool {
	for _, requirement := range seen.Requirements {
		for name := range requirement {
			if scheme := seen.Schemes[name]; strings.HasSuffix(scheme, ":") || strings.Contains(scheme, "::") {
				return true
			}
		}
	}
	return false
}

func isUntyped(seen live.Observation) certainty {
	if strings.HasPrefix(seen.Client, "js-1.") && slices.Contains(slices.Collect(maps.Values(seen.Schemes)), "?") {
		return yes
	}
	return no
}
