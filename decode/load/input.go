package load

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// An input is all that one address gave.
type input struct {
	Result // what its cards have in common
	data   []byte
	cards  []decode.Found
	// A container from the network keeps the URL that gave it and the client that got it, for its links.
	base   *url.URL
	server *web.Client
}

// get reads or fetches everything at a location.
func get(ctx context.Context, at location, options Options) (*input, error) {
	at, err := at.started()
	if err != nil {
		return nil, named(err, at.name())
	}
	in := &input{Result: Result{
		Source:  at.address,
		Name:    at.name(),
		at:      at,
		Typed:   at.url,
		options: options,
	}}
	in.options.Stdin = nil // a reload cannot read it again
	if at.practice != nil {
		in.usePracticeCredentials()
	}
	if at.url != nil {
		err = in.fetch(ctx)
	} else {
		err = in.read(options.Stdin)
	}
	// The cards in a registry's reply say nothing about how to log in to the registry.
	if at.url != nil && options.OAuth.ID != "" && in.cards == nil {
		err = in.logInAsClient(ctx, err)
	}
	if err != nil {
		return nil, named(err, in.Name)
	}
	if in.cards == nil {
		in.cards = []decode.Found{{Card: in.Card}}
	}
	return in, nil
}

// result returns one of the input's cards.
func (in *input) result(ctx context.Context, found decode.Found) (*Result, error) {
	r := in.Result
	r.Card = found.Card
	r.Source += fragment(found.Pointer)
	r.Name += fragment(found.Pointer)
	r.at.pointer = found.Pointer
	r.at.picks = r.at.picks || len(in.cards) > 1 // a card that is alone is found again if it moves
	if found.Err != nil {
		return nil, named(found.Err, r.Name)
	}
	if failure := r.Card.WhyNotACard(); failure != nil && !r.options.takesAsTraffic(r.Card) {
		return nil, named(failure, r.Name)
	}
	if r.options.Extended && !r.IsPrivate() { // gRPC gives no other card than the extended one
		return r.Extended(ctx)
	}
	return &r, nil
}

// fetch fills the input from the network.
func (in *input) fetch(ctx context.Context) (err error) {
	in.Client, err = web.New(in.options.Network, in.Typed)
	if err != nil {
		return err
	}
	defer in.Client.Close()
	if strings.HasPrefix(in.Typed.Scheme, "grpc") {
		return in.fetchOverGRPC(ctx)
	}
	err = in.discover(ctx)
	if in.cards != nil { // how a container was served says nothing about the agents in it
		in.Trail = nil
		in.server = in.Client
		in.Client = nil
	}
	return err
}

// read fills the input from an example, standard input or a file.
func (in *input) read(stdin io.Reader) (err error) {
	var data []byte
	name, isExample := strings.CutPrefix(in.Source, examplePrefix)
	switch {
	case isExample:
		data, err = example(name)
	case IsStream(in.Source) && stdin == nil:
		err = errors.New("standard input can be read only once, at the start")
	case IsStream(in.Source):
		data, err = web.ReadAll(stdin, 0)
	default:
		in.File = in.Source
		in.stamp = StampOf(in.File)
		data, err = ReadFile(in.File)
		in.digest = sha256.Sum256(data)
	}
	label := labelOf(in.File)
	failure, _ := errors.AsType[*model.Error](err)
	if failure != nil && failure.Blame == model.BlameLimit {
		failure.Unrelated = !model.WeighText(string(data), label).IsCard()
	}
	if err == nil {
		in.data = data
		in.cards, err = in.search(data, label)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok && label == model.AgentCard {
		failure.Unrelated = false // The name says that it should be a card.
	}
	// A file named agent-card.json is meant to be published, so it is judged as clients would get it.
	if inContainer(in.cards) && !in.at.picks && isPublishedName(filepath.Base(in.File)) {
		return wrapperError(in.cards[0])
	}
	return err
}

// search returns the cards in some data, or says why there is none. The label is that of the whole input.
// An object that the source points at counts as a card even if a search would pass it over.
func (in *input) search(data []byte, label model.Label) ([]decode.Found, error) {
	cards, err := decode.Search(data, in.options.Encoding, in.options.Definitions...)
	if len(cards) == 1 && cards[0].Pointer == "" && cards[0].Card != nil {
		cards[0].Card.Label = max(cards[0].Card.Label, label)
	}
	if slices.ContainsFunc(cards, isMeantAsCard) || len(cards) > 0 && in.options.takesAsTraffic(cards[0].Card) {
		return cards, nil
	}
	if in.at.picks {
		if picked, ok := decode.Pick(data, in.options.Encoding, in.at.pointer); ok {
			return []decode.Found{picked}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if decode.IsCatalog(cards[0].Card.Doc) {
		return nil, &model.Error{Message: errNoAgents.Error(), Blame: model.BlameInput, Unrelated: true}
	}
	return nil, cards[0].Card.WhyNotACard()
}

func (o Options) takesAsTraffic(card *model.Card) bool {
	return o.Traffic && card != nil && !card.IsWhole()
}
