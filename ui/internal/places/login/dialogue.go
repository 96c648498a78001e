// Package login asks the user for the credentials that a card's schemes need.
//
// A [Dialogue] (dialogue.go) is a chain of requests: each answer returns the next question, and the last hands over
// the secrets. describe.go words the entries of its menu.
package login

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Dialogue is a menu, if there is a choice, and then a question for each part of a login.
type Dialogue struct {
	Source string // what is being logged in to
	// TokenHost tells which host would get the secret of client credentials. It runs as a job.
	TokenHost func(context.Context, sdk.Credential) (string, error)
	// Then gets the secrets, once the user has given them all.
	Then func([]load.Secret) action.Request
}

// usualLogins are offered when no card says what is needed. The user names the key's header.
var usualLogins = []sdk.Login{
	{{Kind: sdk.Token, Name: "Bearer"}},
	{{Kind: sdk.HeaderKey}},
	{{Kind: sdk.Password}},
}

// Start offers a card's logins, or the usual ones if it has none.
func (d Dialogue) Start(logins []sdk.Login) action.Request {
	if len(logins) == 1 {
		return d.ask(logins[0], nil)
	}
	prompt := action.Prompt{Question: "Log in to " + load.Host(d.Source) + " with what?"}
	if len(logins) == 0 {
		logins = usualLogins
		prompt.Detail = []text.Line{text.Plain("No card says what the server needs.")}
	}
	for _, login := range logins {
		prompt.Choices = append(prompt.Choices, action.Option(summary(login), details(login), d.ask(login, nil)))
	}
	return prompt
}

// ask asks for the first credential that has no secret yet.
func (d Dialogue) ask(login sdk.Login, given []load.Secret) action.Request {
	if len(given) == len(login) {
		return d.confirmHosts(given)
	}
	secret := load.Secret{For: login[len(given)]}
	askSecret := func() action.Request {
		then := func(value string) action.Request {
			model.AddCredential(value) // from now on it is masked wherever it appears
			secret.Value = value
			return d.ask(login, append(slices.Clone(given), secret))
		}
		return action.Prompt{Question: d.secretLabel(secret.For) + " (it is never stored)", Secret: true, Typed: then}
	}
	askFirst := func(label string, answer *string) action.Request {
		return action.Prompt{Question: label, Typed: func(typed string) action.Request {
			*answer = typed
			return askSecret()
		}}
	}
	kind := secret.For.Kind
	switch {
	case kind == sdk.Password:
		return askFirst("The user", &secret.User)
	case kind == sdk.ClientCredentials:
		return askFirst("The client's id", &secret.User)
	case kind == sdk.HeaderKey && secret.For.Name == "":
		return askFirst("The header's name", &secret.For.Name)
	}
	return askSecret()
}

func (d Dialogue) secretLabel(credential sdk.Credential) string {
	host := load.Host(d.Source)
	switch credential.Kind {
	case sdk.ClientCredentials:
		return "The client's secret"
	case sdk.Password:
		return "The password for " + host
	case sdk.Token:
		return "The token for " + host
	}
	return phrase.Shorten(credential.Name, 24) + " for " + host
}

// confirmHosts asks about each host that would get a client's secret. It comes after all the
// typing, so that no letter of an id or a secret can be taken for the yes.
func (d Dialogue) confirmHosts(secrets []load.Secret) action.Request {
	i := slices.IndexFunc(secrets, func(s load.Secret) bool {
		return s.For.Kind == sdk.ClientCredentials && s.TokenHost == ""
	})
	if i < 0 {
		return d.Then(secrets)
	}
	credential := secrets[i].For
	job := func(ctx context.Context) action.Request {
		host, err := d.TokenHost(ctx, credential)
		if err != nil {
			return action.Fail("Could not log in; the secret was not sent", err)
		}
		agreed := func() action.Request {
			secrets[i].TokenHost = host
			return d.confirmHosts(secrets)
		}
		consent := action.Confirm("Send the client's secret to "+host+"?", action.Call(agreed))
		consent.Grave = true
		return consent
	}
	return action.Slow("finding the token URL", job)
}
