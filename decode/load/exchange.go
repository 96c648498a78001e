package load

import (
	"context"
	"errors"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

var errBrokenCard = errors.New("a card that is not valid JSON")

// AskForCard makes a GET for the card. The exchange is complete even with an error.
func (r *Result) AskForCard(ctx context.Context, request *rpc.Request, purpose string) (*model.Exchange, error) {
	exchange, _, err := r.askForBody(ctx, request, purpose)
	return exchange, err
}

// askForBody is [Result.AskForCard], and also returns the reply's body.
func (r *Result) askForBody(
	ctx context.Context, request *rpc.Request, purpose string,
) (*model.Exchange, []byte, error) {
	reply, err := request.Do(ctx, r.Client)
	exchange := request.Record(r.Client, purpose, reply, err)
	if err == nil {
		exchange.Card, err = cardIn(reply.Reply, r.options, labelOf(request.Target().Path))
	}
	recordMiss(exchange, err)
	return exchange, reply.Body, err
}

// recordMiss notes in an exchange why it gave no card, if there is an error.
func recordMiss(exchange *model.Exchange, err error) {
	if err != nil {
		firstLine, _, _ := strings.Cut(model.MessageOf(err), "\n")
		exchange.Miss = model.AllSecrets.Mask(firstLine)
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
	switch {
	case card.Evidence().IsCard():
		return card, nil
	case decode.IsCatalog(card.Doc): // If it does list agents, discover takes them.
		return nil, errNoAgents
	}
	return nil, errors.New("this is JSON, but not a card")
}

// isBrokenObject reports whether a body starts as a JSON object does, and is none.
func isBrokenObject(body []byte) bool {
	content := jsontext.Value(model.DecodeText(body).Content)
	return content.Kind() == '{' && !content.IsValid(jsontext.AllowDuplicateNames(true))
}
