package load

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// headersThatMatter are the headers of a reply that an attempt keeps, for the rules about how a card is served.
var headersThatMatter = []string{
	"Content-Type", "Vary", "Etag", "Last-Modified", "Cache-Control", "Access-Control-Allow-Origin", "Www-Authenticate",
}

var errBrokenCard = errors.New("a card that is not valid JSON")

// ask requests a card. The attempt is complete even with an error.
func (r *Result) ask(ctx context.Context, request web.Request, version string) (*model.Exchange, error) {
	attempt, _, err := r.askForBody(ctx, request, version)
	return attempt, err
}

// askForBody is ask, and also returns the reply's body.
func (r *Result) askForBody(ctx context.Context, request web.Request, version string) (*model.Exchange, []byte, error) {
	if request.Header == nil {
		request.Header = http.Header{}
	}
	if version != "" {
		request.Header.Set("A2A-Version", version)
	}
	request.Follow = true
	reply, err := r.Client.Do(ctx, request)
	attempt := r.attemptOf(model.RedactedURL(request.URL), version, reply)
	if err != nil {
		recordMiss(attempt, err)
		return attempt, nil, err
	}
	attempt.Card, err = cardIn(reply, r.options, labelOf(request.URL.Path))
	recordMiss(attempt, err)
	return attempt, reply.Body, err
}

// attemptOf records a reply for the trail.
func (r *Result) attemptOf(url, version string, reply web.Reply) *model.Exchange {
	attempt := &model.Exchange{
		URL:         url,
		Version:     version,
		Status:      reply.Status,
		Redirects:   reply.Redirects,
		Header:      map[string]string{},
		Certificate: reply.Certificate,
		Elapsed:     reply.Elapsed,
	}
	for _, name := range headersThatMatter {
		if values := reply.Header.Values(name); len(values) > 0 {
			attempt.Header[name] = model.AllSecrets.Mask(strings.Join(values, ", "))
		}
	}
	return attempt
}

// recordMiss notes in an attempt why it gave no card, if there is an error.
func recordMiss(attempt *model.Exchange, err error) {
	if err != nil {
		firstLine, _, _ := strings.Cut(model.MessageOf(err), "\n")
		attempt.Miss = model.AllSecrets.Mask(firstLine)
	}
}

// cardIn returns the card in a reply, or why the reply is not a card.
func cardIn(reply web.Reply, options Options, label model.Label) (*model.Card, error) {
	if reply.Status/100 != 2 {
		return nil, &statusError{status: reply.Status, said: web.BodyStart(reply)}
	}
	card, err := options.decode(reply.Body)
	failure, failed := errors.AsType[*model.Error](err)
	switch {
	case failed && len(failure.Excerpt) > 0 && isBrokenObject(reply.Body):
		return nil, errors.Join(err, errBrokenCard)
	case failed:
		return nil, err
	}
	card.Label = max(card.Label, label)
	if !card.Evidence().IsCard() {
		return nil, errors.New("this is JSON, but not a card")
	}
	return card, nil
}

// isBrokenObject reports whether a body starts as a JSON object does, and is none.
func isBrokenObject(body []byte) bool {
	content := jsontext.Value(model.DecodeText(body).Content)
	return content.Kind() == '{' && !content.IsValid(jsontext.AllowDuplicateNames(true))
}
