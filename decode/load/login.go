package load

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/oauth"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// An OAuthClient logs in with the client credentials flow of a card.
type OAuthClient struct {
	ID, Secret string
	TokenHost  string // the only host that may get the secret; without a port, it stands for any port
}

// A Secret is what the user gave for one credential.
type Secret struct {
	For       sdk.Credential
	User      string // a password's user, or a client's id
	Value     string
	TokenHost string // for client credentials, as in [OAuthClient]
}

var errNotFetched = errors.New("logging in needs an agent on the network, and this card was not fetched from one")

// TokenHost returns the host and port that would get the secret of client credentials, for the user to confirm.
// For OpenID it fetches the discovery document.
func (r *Result) TokenHost(ctx context.Context, credential sdk.Credential) (string, error) {
	if r.Client == nil {
		return "", errNotFetched
	}
	tokenURL, err := oauth.TokenURL(ctx, r.Client, credential)
	if err != nil {
		return "", err
	}
	return web.Address(tokenURL), nil
}

// LogIn loads the source again with more credentials. Of client credentials the result keeps only the token.
func (r *Result) LogIn(ctx context.Context, secrets []Secret) (*Result, error) {
	if r.Client == nil {
		return nil, errNotFetched
	}
	options := r.options
	options.OAuth = OAuthClient{}
	options.Network.Auth = r.Client.Config.Auth // the token that an OAuth client got stays until it is replaced
	for _, secret := range secrets {
		var err error
		if secret.For.Kind == sdk.ClientCredentials {
			options.Network, err = r.exchange(ctx, options.Network, secret)
		} else {
			options.Network, err = secret.AddTo(options.Network)
		}
		if err != nil {
			return nil, named(err, r.Name)
		}
	}
	return open(ctx, r.at, options)
}

// AddTo returns the settings with the secret in its place, and registers it with the masker.
// Client credentials need a card, and so [Result.LogIn].
func (s Secret) AddTo(network Network) (Network, error) {
	model.AddCredential(s.Value)
	name := s.For.Name
	value := strings.TrimSpace(s.Value)
	switch s.For.Kind {
	case sdk.Password:
		login := base64.StdEncoding.EncodeToString([]byte(s.User + ":" + s.Value))
		return web.WithHeader(network, "Authorization", "Basic "+login)
	case sdk.Token:
		first, rest, found := strings.Cut(value, " ")
		if found && strings.EqualFold(first, name) {
			value = rest // the whole header was pasted
		}
		return web.WithHeader(network, "Authorization", name+" "+value)
	case sdk.HeaderKey:
		return web.WithHeader(network, name, value)
	case sdk.CookieKey:
		return web.WithCookie(network, name, value)
	case sdk.QueryKey:
		return web.WithQuery(network, name, value), nil
	}
	return network, errors.New("this kind of credential cannot be sent as it is")
}

// exchange returns the settings with the token that client credentials give.
func (r *Result) exchange(ctx context.Context, network Network, secret Secret) (Network, error) {
	model.AddCredential(secret.Value)
	tokenURL, err := oauth.TokenURL(ctx, r.Client, secret.For)
	if err != nil {
		return network, err
	}
	if !namesHost(secret.TokenHost, tokenURL) {
		return network, &unnamedHost{failure: &model.Error{
			Message: "the secret was not sent: the card's token URL is " + model.RedactedURL(tokenURL),
			Hint:    "if you trust that host with the secret, pass --token-host " + model.ShellWord(tokenURL.Host),
		}}
	}
	grant := oauth.Grant{TokenURL: tokenURL, ID: secret.User, Secret: secret.Value, Scopes: secret.For.Scopes}
	authorization, err := oauth.Authorization(ctx, r.Client, grant)
	if err != nil {
		return network, err
	}
	return web.WithHeader(network, "Authorization", authorization)
}

// unnamedHost is the error for a token URL on a host that the user did not allow.
type unnamedHost struct{ failure *model.Error }

func (e *unnamedHost) Error() string { return e.failure.Error() }
func (e *unnamedHost) Unwrap() error { return e.failure }

// namesHost reports whether what the user allowed is the URL's host, with its port or without one.
func namesHost(allowed string, u *url.URL) bool {
	return strings.EqualFold(allowed, web.Address(u)) || strings.EqualFold(strings.Trim(allowed, "[]"), u.Hostname())
}

// logInAsClient follows the first fetch, which had no token. If that fetch failed there is no card to name a token URL,
// so its error is returned.
func (in *input) logInAsClient(ctx context.Context, fetchErr error) error {
	if fetchErr == nil {
		return in.fetchAsClient(ctx)
	}
	if failure, ok := errors.AsType[*model.Error](fetchErr); ok && failure.Refused {
		failure.Hint = "--client-id was not used, because only the card names the token URL; " + failure.Hint
	}
	return fetchErr
}

// fetchAsClient gets a token for the options' OAuth client from the first flow on the named host, and fetches again.
func (in *input) fetchAsClient(ctx context.Context) error {
	const mostTried = 4
	client := in.options.OAuth
	flows := slices.DeleteFunc(slices.Concat(sdk.Logins(in.Card)...), func(c sdk.Credential) bool {
		return c.Kind != sdk.ClientCredentials
	})
	var firstRefusal error
	for _, flow := range flows[:min(len(flows), mostTried)] {
		secret := Secret{For: flow, User: client.ID, Value: client.Secret, TokenHost: client.TokenHost}
		network, err := in.exchange(ctx, in.options.Network, secret)
		if _, elsewhere := errors.AsType[*unnamedHost](err); elsewhere {
			firstRefusal = cmp.Or(firstRefusal, err)
			continue
		}
		if err != nil {
			return err
		}
		given := in.options.Network
		in.options.Network = network
		err = in.fetch(ctx)
		in.options.Network = given // a reload starts afresh, since this token may have expired by then
		return err
	}
	if firstRefusal != nil {
		return firstRefusal
	}
	return &model.Error{
		Message: "the card offers neither OAuth client credentials nor OpenID, so there is no token URL to ask",
		Hint:    "leave out --client-id; cardscope show tells what the card requires",
	}
}
