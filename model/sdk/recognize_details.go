package sdk

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// This file reads the parts of an error that vary. Its texts have been through [squeeze].

// refine narrows the clients and the causes by the details of the error. Unless the error is surely about a card,
// its usual cause is only the second guess.
func (e *KnownError) refine(details string, isOfCard bool) {
	usual := e.Causes
	e.OfCard = isOfCard
	if !isOfCard {
		usual = slices.Concat([]Cause{causeOwnCode}, usual)
	}
	e.Causes = nil
	switch e.Message {
	case goNoTransport:
		e.goTransports(details)
	case goCannotUnmarshal:
		e.goWrongType(details)
	case dotnetMissing:
		e.dotnetMissing(details)
	case dotnetCannotConvert:
		e.wrongType(submatch(`Path:\$([^|]*)`, details))
	case pydanticInFull, pydanticInvalid, pydanticBare:
		e.pydantic(details)
	case pythonInFull, pythonInvalid, pythonNotAString:
		e.wrongType(strings.Join(submatches(`Failedtoparse(\w+?)field:`, details), "."))
	case javaNullParameter:
		inCard := submatch(`spec\.(\w+)`, details) == "AgentCard"
		e.missingField(inCard, submatch(`Parameter(\w+)maynotbenull`, details))
	case rustMissing:
		e.missingField(false, submatch(`missingfield(\w+?)(?:atline|\W|$)`, details))
	case jsRequired, jsRequiredArray:
		e.missingField(false, submatch(`(\w+)isrequired`, details))
	}
	if e.Causes == nil {
		e.Causes = usual
	}
}

func (e *KnownError) add(why, fix string) {
	if cause := (Cause{Why: why, Fix: fix}); !slices.Contains(e.Causes, cause) {
		e.Causes = append(e.Causes, cause)
	}
}

// submatches returns the first group of each match.
func submatches(expression, text string) (groups []string) {
	for _, found := range regexp.MustCompile(expression).FindAllStringSubmatch(text, -1) {
		groups = append(groups, found[1])
	}
	return groups
}

// submatch returns the first group of the first match, or "".
func submatch(expression, text string) string {
	found := regexp.MustCompile(expression).FindStringSubmatch(text)
	if found == nil {
		return ""
	}
	return found[1]
}

// fieldNames holds the JSON key of every field of a card. No other word of a pasted text is ever repeated.
var fieldNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, generation := range schema.Generations() {
		for _, message := range generation.Definition().Messages {
			for _, field := range slices.Concat(message.Fields, message.JSONOnly) {
				names[field.JSONName] = true
				names[field.Key03()] = true
			}
		}
	}
	return names
})

// mentionsField reports whether a lower-case text holds the name of a card's field.
func mentionsField(lower string) bool {
	const shortest = 4 // "in" and "id" are parts of many words
	for name := range fieldNames() {
		if len(name) >= shortest && strings.Contains(lower, strings.ToLower(name)) {
			return true
		}
	}
	return false
}

// partOfFieldName reports whether a lower-case text is a part of the name of a card's field.
func partOfFieldName(lower string) bool {
	for name := range fieldNames() {
		if strings.Contains(strings.ToLower(name), lower) {
			return true
		}
	}
	return false
}

// fieldsIn returns the steps of a path that are fields of a card.
func fieldsIn(path string) []string {
	steps := strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".,[]", r) })
	return slices.DeleteFunc(steps, func(step string) bool { return !fieldNames()[step] })
}

// inQuotes names a field by its last steps, as in `"tags" in "skills"`.
func inQuotes(fields []string) string {
	name := `"` + fields[len(fields)-1] + `"`
	if len(fields) > 1 {
		name += ` in "` + fields[len(fields)-2] + `"`
	}
	return name
}

// These causes and remedies are given for the errors of several clients.
const (
	publishDual   = "publish a dual card: cardscope convert CARD --to dual."
	writtenFor03  = `The card has no "supportedInterfaces", so it is written for 0.3, and this client reads only 1.0.`
	writtenFor10  = `The card has no "url", so it is written for 1.0, and this client reads only 0.3.`
	serve10       = "Use a 0.3 client. Or, once the server speaks 1.0, " + publishDual
	serve03       = "Use a 1.0 client. Or, if the server also speaks 0.3, " + publishDual
	noPreferred   = `The card has no "preferredTransport", and this client has no default for it.`
	addPreferred  = `Add "preferredTransport": "JSONRPC", or whichever binding "url" speaks.`
	noVersion     = `An interface has no "protocolVersion".`
	addVersion    = `Give each interface the version that it speaks, as in "protocolVersion": "1.0".`
	noBinding     = `An interface has no "protocolBinding", which 0.3 calls "transport".`
	addBinding    = `Give each interface its binding, as in "protocolBinding": "JSONRPC".`
	wrappedInOld  = `"security" holds a requirement in the 1.0 form, with a "schemes" wrapper.`
	writePlainOld = `Write "security" as [{"NAME": ["scope"]}], and keep the wrapper for "securityRequirements".`
)

// missingField explains a required field that the card lacks.
// atTop says that a 0.3 client missed it in the card itself.
func (e *KnownError) missingField(atTop bool, path string) {
	fields := fieldsIn(path)
	switch {
	case len(fields) == 0:
	case path == "supportedInterfaces":
		e.add(writtenFor03, serve10)
	case path == "url" && atTop:
		e.add(writtenFor10, serve03)
	case path == "preferredTransport":
		e.add(noPreferred, addPreferred)
	case path == "protocolVersion" && atTop:
		e.add(`The card has no "protocolVersion" of its own.`,
			`Add "protocolVersion": "0.3.0" if the server speaks that.`)
	case path == "protocolVersion":
		e.add(noVersion, addVersion)
	case path == "protocolBinding":
		e.add(noBinding, addBinding)
	default:
		e.add("The required field "+inQuotes(fields)+" is missing.", `Add "`+fields[len(fields)-1]+`".`)
	}
}

// wrongType explains a value of the wrong type, at a path as the client prints it.
func (e *KnownError) wrongType(path string) {
	fields := fieldsIn(path)
	switch {
	case len(fields) == 0:
	case strings.Contains(strings.Join(fields, "."), "security.schemes"):
		e.add(wrappedInOld, writePlainOld)
	case slices.Contains(fields, "securityRequirements"):
		e.add(`"securityRequirements" does not have the 1.0 shape.`,
			`Write it as [{"schemes": {"NAME": {"list": ["scope"]}}}].`)
	default:
		e.add("The field "+inQuotes(fields)+", or an item in it, has the wrong JSON type.",
			"Give it the type that cardscope explain "+fields[len(fields)-1]+" shows.")
	}
}

// dotnetMissing explains each property that .NET lists. Their names also tell which release printed the error.
func (e *KnownError) dotnetMissing(details string) {
	inCard := submatch(`A2A\.(\w+)wasmissing`, details) == "AgentCard"
	names := submatches(`(\w+)`, submatch(`including:([\w,;]+)`, details))
	has := func(name string) bool { return slices.Contains(names, name) }
	switch {
	case has("supportedInterfaces") || has("protocolBinding") || !inCard && has("protocolVersion"):
		e.Clients = dotnet1
	case has("preferredTransport") || has("transport") || inCard && (has("url") || has("protocolVersion")):
		e.Clients = dotnet03
	}
	for _, name := range names {
		followsFromLayout := inCard && has("url") && (name == "preferredTransport" || name == "protocolVersion")
		if !followsFromLayout {
			e.missingField(inCard, name)
		}
	}
}

// pydantic reads the list of complaints, as Python prints it or as a run shortens it.
func (e *KnownError) pydantic(details string) {
	explain := func(path string, missing bool) {
		switch {
		case strings.Contains(path, "SecurityScheme"): // each kind of scheme that was tried has its own complaints
			e.add(`A security scheme has an unknown "type", or lacks a member that its type requires.`,
				`Use apiKey, http, oauth2, openIdConnect or mutualTLS as the "type", with that type's members.`)
		case missing:
			e.missingField(true, path)
		default:
			e.wrongType(path)
		}
	}
	for _, found := range regexp.MustCompile(`type:(\w+),loc:\[([^\]]*)\]`).FindAllStringSubmatch(details, -1) {
		explain(found[2], found[1] == "missing")
	}
	short := regexp.MustCompile(`(?:[:;]|forAgentCard|/v/missing)([\w.-]+?):?(Fieldrequired|Inputshould)`)
	for _, found := range short.FindAllStringSubmatch(details, -1) {
		explain(found[1], found[2] == "Fieldrequired")
	}
}

// goWrongType explains an error of encoding/json. The names of the Go types also tell which release printed it.
func (e *KnownError) goWrongType(details string) {
	path := submatch(`structfield([\w.]+?)oftype`, details)
	scopesAsObject := strings.Contains(details, "unmarshalobject") && strings.Contains(details, "SecuritySchemeScopes")
	switch {
	case strings.HasPrefix(path, "agentCardCompat"):
		e.Clients = goCompat
	case scopesAsObject && strings.HasSuffix(path, "securityRequirements.schemes"):
		e.Clients = namedLike("go-2.3.1")
		e.add(`The card is right. This release refuses scopes in the specification's form, {"list": […]}.`,
			"Upgrade the client to a2a-go 2.7.0.")
		return
	case scopesAsObject && strings.HasSuffix(path, ".security"):
		e.add(wrappedInOld, writePlainOld)
		return
	}
	e.wrongType(path)
}

// goTransports reads the card's interfaces from the list. Go 0.3 writes each as BINDING, and Go 2 as BINDING_VERSION.
func (e *KnownError) goTransports(details string) {
	lists := submatches(`availabletransports-\[([^\]]*)\]`, details)
	if lists == nil {
		return
	}
	entries := strings.Split(lists[0], ",")
	versioned := regexp.MustCompile(`^(.*)_([^_]*\d[^_]*|)$`)
	if slices.ContainsFunc(entries, func(entry string) bool { return !versioned.MatchString(entry) }) {
		e.Clients = go03
		e.go03Transports(entries)
		return
	}
	e.Clients = allGo2
	for _, entry := range entries {
		parts := versioned.FindStringSubmatch(entry)
		e.go2Transport(parts[1], parts[2])
	}
}

// go03Transports explains why Go 0.3 could use none of the bindings that its error lists. The first is that of "url".
func (e *KnownError) go03Transports(bindings []string) {
	for i, binding := range bindings {
		switch {
		case binding == "" && i == 0:
			e.add(noPreferred, addPreferred)
			if len(bindings) == 1 {
				e.add(`Or the card has no "url" either, because it is written for 1.0.`, serve03)
			}
		case binding == "":
			e.add(`An entry of "additionalInterfaces" has no "transport".`, `Add it, as in "transport": "JSONRPC".`)
		case binding == meaning.REST:
			e.add("The card offers HTTP+JSON, for which this client has no transport.",
				"Serve JSONRPC too and list it in the card, or use another client.")
		default:
			e.unusableBinding(binding)
		}
	}
}

// go2Transport explains why Go 2 could not use one interface that its error lists.
func (e *KnownError) go2Transport(binding, version string) {
	major, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	if binding == "" {
		e.add(noBinding, addBinding)
	} else if major == "1" || !meaning.Standard(binding) {
		e.unusableBinding(binding)
	}
	switch {
	case major == "1":
	case version == "":
		e.add(noVersion, addVersion)
	case major == "0" && meaning.Standard(binding):
		e.Clients = go2
		e.add("An interface is declared for 0.x, and this client takes only 1.x.",
			`Turn on the client's 0.3 transports, in package a2av0. `+
				`Or, once the server speaks 1.0, add an interface for "1.0".`)
	case major != "0":
		e.add(`An interface's "protocolVersion" is newer than the client, or is that of JSON-RPC or of the agent.`,
			addVersion)
	}
}

// unusableBinding explains a binding that the client did not take: it is off, misspelt or custom.
func (e *KnownError) unusableBinding(binding string) {
	meant := meaning.Binding(binding)
	switch {
	case meaning.Standard(binding):
		e.add("The card offers "+binding+", which this client has not turned on.",
			"Turn that transport on in the client, or offer another binding too.")
	case meaning.Standard(meant):
		e.add("A binding is misspelt, and this client matches names exactly.", `Write "`+meant+`".`)
	default:
		e.add("The card offers a custom binding, which this client does not have.",
			"Offer JSONRPC too, or register a transport for the binding in the client.")
	}
}
