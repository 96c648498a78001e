package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A KnownError is an error that an SDK or its runtime prints. Its lists are shared, and must not be changed.
type KnownError struct {
	// Message is a template, with "…" for each part that varies. Such a part may be empty.
	// It starts with the name of the exception, if there is one, although a program need not print that.
	Message string
	Clients []Client // nil if the error does not tell
	// Causes are alternatives, the likeliest first. If OfCard is set, they are faults of the card, and all hold.
	Causes []Cause
	OfCard bool
	Next   string // a sentence with the command that tells the causes apart, or ""
	Clue   Clue
	// Doubtful is set by [Recognize] if any program could print the error, and the text does not point to A2A.
	Doubtful bool
}

// A Clue is how much an error says about its cause. Of the errors in one text, only those that say the most count.
type Clue int

// The clues, from the poorest to the best.
const (
	Wrapping Clue = iota // it names the step that failed, and quotes another error
	Faint                // it often follows from another failure, as text that is not JSON follows from a 404
	Status               // it is a status of HTTP or gRPC
	Plain                // it names a fault of a card, a reply or a connection
	Telling              // it names a mistake in a client or a server
)

// A Cause is one reason for an error, and its remedy. Both are whole sentences.
type Cause struct{ Why, Fix string }

// KnownErrors is a list of errors, the likeliest first.
type KnownErrors []KnownError

// known returns an entry for a list of errors about a card, with the usual cause of that error.
func known(template string, printers []Client, usual Cause) KnownError {
	e := KnownError{Message: template, Clients: printers, Causes: []Cause{usual}, Next: byChecking}
	switch usual {
	case causeNotFetched:
		e.Next = byProbing
	case causeNotJSON:
		e.Clue = Faint
	default:
		e.Clue = Plain
		e.OfCard = true
	}
	return e
}

// cardErrors lists the errors that a card alone can cause.
var cardErrors = slices.Concat(jsErrors, goErrors, pythonErrors, javaErrors, dotnetErrors, rustErrors)

// Errors lists the errors that the client prints about a card, each with its usual cause.
func (c Client) Errors() KnownErrors {
	return slices.DeleteFunc(slices.Clone(cardErrors), func(e KnownError) bool { return !e.printedBy(c) })
}

func (e KnownError) printedBy(client Client) bool { return slices.Contains(e.Clients, client) }

// ClientNames returns the name of each client that prints any of the errors, in the order of [Clients].
func (list KnownErrors) ClientNames() []string { return Names(list.clients()) }

func (list KnownErrors) clients() (printers []Client) {
	for _, client := range clients {
		if slices.ContainsFunc(list, func(e KnownError) bool { return e.printedBy(client) }) {
			printers = append(printers, client)
		}
	}
	return printers
}

// maxQuoted bounds, in bytes, each part of an error that comes from the card.
const maxQuoted = 600

// fill returns an error with the parts in the places that its template marks. Further parts go at the end.
func fill(template string, parts ...string) string {
	pieces := make([]string, 0, 8)
	for _, part := range parts {
		before, after, _ := strings.Cut(template, "…")
		pieces = append(pieces, before, phrase.Shorten(part, maxQuoted))
		template = after
	}
	return strings.Join(append(pieces, template), "")
}

// These are the groups of clients that print the same errors. A new client joins them by its name.
var (
	allJS     = namedLike("js-")
	js03      = namedLike("js-0.")
	jsCompat  = withCompat(allJS)
	allGo     = namedLike("go-")
	go03      = namedLike("go-0.")
	allGo2    = namedLike("go-2.")
	go2       = slices.DeleteFunc(slices.Clone(allGo2), Client.hasOptions)
	goCompat  = withCompat(allGo2)
	goTyped   = slices.Concat(go03, goCompat)
	allPython = namedLike("python-")
	python03  = namedLike("python-0.")
	python1   = namedLike("python-1.")
	allJava   = namedLike("java-")
	java03    = namedLike("java-0.")
	java1     = namedLike("java-1.")
	allDotnet = namedLike("dotnet-")
	dotnet03  = namedLike("dotnet-0.")
	dotnet1   = namedLike("dotnet-1.")
	rust      = namedLike("rust-")
)

// namedLike returns the clients whose names start with a prefix.
func namedLike(prefix string) []Client {
	return slices.DeleteFunc(Clients(), func(c Client) bool { return !strings.HasPrefix(c.Name, prefix) })
}

// withCompat returns those of some clients that have their option for 0.3 turned on.
func withCompat(group []Client) []Client {
	return slices.DeleteFunc(slices.Clone(group), func(c Client) bool { return !c.hasOptions() })
}

// These causes are shared by the errors of several SDKs.
var (
	causeNoBinding = Cause{
		Why: "The card offers no binding that the client has turned on, or none in the layout that the client reads.",
		Fix: "Offer JSONRPC, spelled exactly so, in the layout of the client's generation.",
	}
	causeOwnCode = Cause{
		Why: "The program's own code or a dependency fails, and the card has no part in it.",
		Fix: "Look at the last frame of the traceback. If it is where the SDK reads the card, read on.",
	}
	causeUnreadCard = Cause{
		Why: "The card is written for the other generation, lacks a required field, or has a value of the wrong type.",
		Fix: "Publish a dual card, or correct the field that the cause below the error names.",
	}
	causeNoFlow = Cause{
		Why: "An OAuth scheme has no flow that the client knows.",
		Fix: `Add a flow such as "clientCredentials" or "authorizationCode" to "flows".`,
	}
	causeWrongType = Cause{
		Why: "A value has the wrong JSON type.",
		Fix: "Give the value that the error names the type that the specification asks for.",
	}
	causeBadAddress = Cause{
		Why: "The address in the card is not an absolute http(s) URL.",
		Fix: "Write the full address at which clients reach the agent.",
	}
	causeMissingField = Cause{
		Why: "A required field is missing or null.",
		Fix: "Add the field that the error names.",
	}
	causeSchemeType = Cause{
		Why: `The "type" of a security scheme is missing or unknown.`,
		Fix: `Use apiKey, http, oauth2, openIdConnect or mutualTLS as the "type".`,
	}
	causeNoInterfaces = Cause{
		Why: `The card has no "supportedInterfaces", as in the 0.3 layout.`,
		Fix: `Add "supportedInterfaces" once the server speaks 1.0.`,
	}
	causeNullInterface = Cause{
		Why: "The list of interfaces is null, or holds null.",
		Fix: "Remove the null, and list at least one interface.",
	}
	causeByteOrderMark = Cause{
		Why: "The card starts with a byte order mark.",
		Fix: "Save the card as UTF-8 without a byte order mark.",
	}
	causeNoWrapper = Cause{
		Why: "A security scheme has no 1.0 wrapper, as in the 0.3 layout.",
		Fix: `Put the members of each scheme in a wrapper such as "httpAuthSecurityScheme".`,
	}
	causeInvalidModel = Cause{
		Why: `A required field is missing or has the wrong type; without "url", the card is written for 1.0.`,
		Fix: "Correct each field that the error names, or publish a dual card.",
	}
	causeNoSchemeType = Cause{
		Why: `A security scheme has no "type", as in the 1.0 layout.`,
		Fix: `Write each scheme in both dialects: keep the wrapper, and add "type" with its members.`,
	}
	causeRequirementShape = Cause{
		Why: "A requirement is not an object that gives each scheme its scopes.",
		Fix: `Write it as {"schemes": {"NAME": {"list": []}}}.`,
	}
)
