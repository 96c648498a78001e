package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/internal/profile"
)

// A KnownError is an error that some clients print.
type KnownError struct {
	Message string // with "…" for each part that varies
	Clients []Client
	Causes  []Cause
	// Doubtful is set if any program could print the error, and the text does not point to A2A.
	Doubtful bool
}

// A Cause is one reason for an error, and its remedy. Both are whole sentences.
type Cause struct{ Why, Fix string }

// KnownErrors is a list of errors, the likeliest first.
type KnownErrors []KnownError

// Recognize finds the errors of the clients in a message, a log line or a whole traceback.
// The result repeats nothing from the text but the names of a card's fields, so the text may hold secrets.
func Recognize(text string) (known KnownErrors) {
	for _, found := range profile.Recognize(text) {
		one := KnownError{Message: shown(found.Message), Clients: clientsNamed(found.Clients), Doubtful: found.Doubtful}
		for _, cause := range found.Causes {
			one.Causes = append(one.Causes, Cause(cause))
		}
		known = append(known, one)
	}
	return known
}

// ClientNames returns the name of each client that prints any of the errors, in the order of [Clients].
func (known KnownErrors) ClientNames() []string {
	var names []string
	for _, one := range known {
		names = append(names, Names(one.Clients)...)
	}
	return Names(clientsNamed(names))
}

// Errors lists the errors that the client prints about a card, each with its usual cause.
func (c Client) Errors() (known KnownErrors) {
	for _, message := range profile.Messages {
		if slices.Contains(message.Clients, c.Name) {
			known = append(known, KnownError{
				Message: shown(message),
				Clients: clientsNamed(message.Clients),
				Causes:  []Cause{Cause(message.Cause)},
			})
		}
	}
	return known
}

// shown returns an error's template with "…" for each part that varies.
func shown(message *profile.Message) string {
	return strings.NewReplacer("%s%s", "…", "%s", "…").Replace(message.Template)
}

func clientsNamed(names []string) []Client {
	return slices.DeleteFunc(Clients(), func(c Client) bool { return !slices.Contains(names, c.Name) })
}
