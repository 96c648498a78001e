// Package oauth exchanges a client's id and secret for a token, under the rules of package web.
//
// [TokenURL] finds where to ask, and [Authorization] asks. The protocol is left to golang.org/x/oauth2, whose requests
// go through package web by way of a transport.
package oauth

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

const replyLimit = 1 << 20

// A Grant is what a token is asked for with.
type Grant struct {
	TokenURL   *url.URL
	ID, Secret string
	Scopes     []string
}

// Authorization gets a token, and returns it as the value of an Authorization header. The secret goes to the token URL
// and nowhere else: first as HTTP Basic and, if that fails, in the form. The caller must have the user's consent.
func Authorization(ctx context.Context, client *web.Client, grant Grant) (string, error) {
	model.AddCredential(grant.Secret)
	config := clientcredentials.Config{
		ClientID:     grant.ID,
		ClientSecret: grant.Secret,
		TokenURL:     grant.TokenURL.String(),
		Scopes:       grant.Scopes,
	}
	failure := &model.Error{Source: model.RedactedURL(grant.TokenURL), Message: "no token"}
	guarded := &http.Client{Transport: &transport{client: client, failure: failure}}
	token, err := config.Token(context.WithValue(ctx, oauth2.HTTPClient, guarded))
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if ok && refusal.Response.StatusCode/100 == 2 {
		said := strings.TrimSpace(refusal.ErrorCode + " " + refusal.ErrorDescription) // some servers refuse with a 200
		failure.Details = append(failure.Details, phrase.Quote(said))
	}
	if err != nil {
		return "", failure // it holds the answer to both tries, and the library's error only the last
	}
	model.AddCredential(token.AccessToken)
	return token.Type() + " " + token.AccessToken, nil
}

// A transport makes the library's requests through package web, and notes each answer in case no token comes.
type transport struct {
	client  *web.Client
	failure *model.Error
}

// RoundTrip sends a form. It hides the reply's Location, so that no redirect can be followed.
func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	defer request.Body.Close()
	form, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	model.AddCredential(request.Header.Get("Authorization"))
	reply, err := t.client.Do(web.Confidential(request.Context()), web.Request{
		URL:       request.URL,
		Body:      string(form),
		Header:    request.Header,
		Limit:     replyLimit,
		Anonymous: true,
	})
	if err != nil {
		t.note(err.Error(), hintOf(err))
		return nil, err
	}
	switch {
	case reply.Status/100 == 2: // the body may hold a token under another name, so it is not quoted
		t.note(fmt.Sprintf("%d, but the reply has no access_token", reply.Status), "check the card's token URL")
	case len(reply.Redirects) > 0:
		redirect := fmt.Sprintf("%d to %s", reply.Status, reply.Redirects[0].To)
		t.note(redirect, "a secret never follows a redirect; the card must name the final token URL")
	default:
		t.note(answerOf(reply), "check the client's id and secret, and that it may have the card's scopes")
	}
	return &http.Response{
		StatusCode: reply.Status,
		Header:     http.Header{"Content-Type": {cmp.Or(reply.Header.Get("Content-Type"), "application/json")}},
		Body:       io.NopCloser(bytes.NewReader(reply.Body)),
	}, nil
}

// note adds an answer to the error that is returned if no token comes. The first hint stays.
func (t *transport) note(answer, hint string) {
	if !slices.Contains(t.failure.Details, answer) {
		t.failure.Details = append(t.failure.Details, answer)
	}
	t.failure.Hint = cmp.Or(t.failure.Hint, hint)
}

func answerOf(reply web.Reply) string {
	answer := fmt.Sprintf("%d %s: %s", reply.Status, http.StatusText(reply.Status), web.BodyStart(reply))
	return strings.TrimSuffix(answer, ": ")
}
