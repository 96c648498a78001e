package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// TokenURL returns where a credential is exchanged. For OpenID it reads the discovery document, without credentials.
func TokenURL(ctx context.Context, client *web.Client, credential sdk.Credential) (*url.URL, error) {
	if credential.DiscoveryURL == "" {
		return parse("the token URL", credential.TokenURL)
	}
	document, err := parse("the OpenID URL", credential.DiscoveryURL)
	if err != nil {
		return nil, err
	}
	failure := &model.Error{
		Source:  model.RedactedURL(document),
		Message: "found no OpenID document with a token_endpoint",
	}
	reply, err := client.Do(ctx, web.Request{URL: document, Follow: true, Limit: replyLimit, Anonymous: true})
	if err != nil {
		failure.Details = []string{err.Error()}
		failure.Hint = hintOf(err)
		return nil, failure
	}
	var provider struct {
		TokenEndpoint string `json:"token_endpoint"`
	}
	if reply.Status/100 != 2 || json.Unmarshal(reply.Body, &provider) != nil || provider.TokenEndpoint == "" {
		failure.Details = []string{answerOf(reply)}
		return nil, failure
	}
	return parse("the OpenID token_endpoint", provider.TokenEndpoint)
}

// parse accepts only an absolute HTTP URL, and drops any user and password from it. Its error calls the URL what.
func parse(what, address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, &model.Error{Message: what + " " + phrase.Quote(address) + " is not an absolute https URL"}
	}
	u.User = nil
	return u, nil
}

// hintOf returns the advice that goes with a request's error, or "".
func hintOf(err error) string {
	if errors.Is(err, web.ErrUnencrypted) {
		return "the card must name an https token URL"
	}
	if failure, ok := errors.AsType[*web.Failure](err); ok {
		return failure.Hint
	}
	return ""
}
