// Package load gets a card from a file, standard input, the network or the
// built-in examples, and keeps the trail of how it was got.
package load

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Network holds the credentials, certificates and limits for requests. The zero value works. Its fields are:
//
//	Auth          string        // the Authorization header
//	Headers       []string      // each "Name: value"
//	CACert        string        // a PEM file of CAs to trust
//	Cert, CertKey string        // PEM files of a client certificate
//	Timeout       time.Duration // for each request; 0 means 10 s
//	Version       string        // the A2A-Version to ask with; "" means 1.0
//	SkipTLSVerify bool
//	AllowPrivate  bool          // let a public card send requests to private addresses
type Network = web.Config

// Options say how to get and decode a source. The zero value works.
type Options struct {
	Encoding    decode.Encoding
	Definitions []*schema.Definition // that binary input is fitted to first
	Stdin       io.Reader            // nil where it is not available
	Network     Network
	Extended    bool // go on to fetch the extended card
	// BothWays asks for the card with and without A2A-Version, even if the server does not say that it varies.
	BothWays bool
	// OAuth, if it has an ID, gets a token by the fetched card's flow. The card is then fetched again with that token.
	OAuth OAuthClient
	// SkipOthers makes [Cards] return nothing for a file that is plainly something else than a card.
	SkipOthers bool
}

// A Result is a card and where it came from.
type Result struct {
	// Source loads the card again, and may hold credentials.
	// Like Name, it ends in #/pointer for a card inside its input.
	Source string
	Name   string // fit to show
	File   string // the path, without a pointer; "" unless it is a file
	Card   *model.Card
	Trail  *model.Trail // nil unless it was fetched as clients fetch it, which a card in a container is not
	// Link lets package probe make requests under the rules that this source set. It is opaque to others.
	Link   web.Link
	Public *Result // of an extended card
	// Fallback is a notice for an extended card that was fetched as 0.3, because asking as 1.0 gave none.
	Fallback string
	// FreshToken is set if a practice deployment was loaded with its own expired token. The agent accepts this one.
	FreshToken string

	client         *web.Client // nil unless it was fetched
	options        Options
	at             location
	typed, cardURL *url.URL // with any credentials; cardURL is nil unless a GET gave the card
	stamp          stamp    // of the file, just before it was read
	digest         [sha256.Size]byte
}

// Digest returns the SHA-256 of what File held when it was read. It is zero for any other source.
func (r *Result) Digest() [sha256.Size]byte { return r.digest }

// Card loads a source: a path, "-", a URL, a bare host or "example:NAME". It
// contacts nothing but the source, which may be one of the [PracticeDeployments]. Every error is a [*model.Error].
//
// The card may lie anywhere inside the input, as [decode.Search] finds it. If there are several, the source must end
// in #/pointer, or else the error has Several set.
func Card(ctx context.Context, source string, options Options) (*Result, error) {
	at, err := locate(source)
	if err != nil {
		return nil, named(err, Name(source))
	}
	return open(ctx, at, options)
}

// Reload loads the source again in the same way. A file that has gone is not taken for a host.
func (r *Result) Reload(ctx context.Context) (*Result, error) {
	return open(ctx, r.at, r.options)
}

func open(ctx context.Context, at location, options Options) (*Result, error) {
	whole, err := get(ctx, at, options)
	if err != nil {
		return nil, err
	}
	return whole.one(ctx)
}

// An input is all that one address gave.
type input struct {
	Result // what its cards have in common
	data   []byte
	cards  []decode.Found
}

func get(ctx context.Context, at location, options Options) (*input, error) {
	at, err := at.started()
	if err != nil {
		return nil, named(err, at.name())
	}
	in := &input{Result: Result{Source: at.address, Name: at.name(), at: at, typed: at.url, options: options}}
	in.options.Stdin = nil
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
	if r.options.Extended && (r.Trail == nil || r.cardURL != nil) { // over gRPC it is the extended card already
		return r.Extended(ctx)
	}
	return &r, nil
}

func named(err error, name string) error {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		failure = &model.Error{Message: err.Error()}
	}
	if errors.Is(err, web.ErrTooLarge) {
		failure.Blame = model.BlameLimit
	}
	if failure.Source == "" {
		failure.Source = name
	}
	return failure
}

func (in *input) fetch(ctx context.Context) (err error) {
	if in.client, err = web.New(in.options.Network, in.typed); err != nil {
		return err
	}
	in.Link = web.LinkTo(in.client)
	defer in.client.Close()
	if strings.HasPrefix(in.typed.Scheme, "grpc") {
		return in.fetchOverGRPC(ctx)
	}
	err = in.discover(ctx)
	in.Link = web.LinkToCard(in.client, in.cardURL)
	if in.cards != nil { // how a container was served says nothing about the agents in it
		in.Trail = nil
		in.Link = web.Link{}
		in.client = nil
	}
	return err
}

func (in *input) read(stdin io.Reader) (err error) {
	var data []byte
	switch name, isExample := strings.CutPrefix(in.Source, examplePrefix); {
	case isExample:
		data, err = example(name)
	case in.Source == Stdin && stdin == nil:
		err = errors.New("standard input can be read only once, at the start")
	case in.Source == Stdin:
		data, err = web.ReadAll(stdin, 0)
	default:
		in.File, in.stamp = in.Source, stampOf(in.Source)
		data, err = ReadFile(in.File)
		in.digest = sha256.Sum256(data)
	}
	if err != nil {
		return err
	}
	in.data = data
	in.cards, err = in.search(data)
	if inContainer(in.cards) && !in.at.picks && isPublishedName(filepath.Base(in.File)) {
		in.Card, err = asPublished(data, in.cards)
		in.cards = nil
	}
	return err
}

// search returns the cards in some data. If it has none, the object that the source points at stands in for them.
func (in *input) search(data []byte) ([]decode.Found, error) {
	cards, err := decode.Search(data, in.options.Encoding, in.options.Definitions...)
	if in.at.picks && !slices.ContainsFunc(cards, isMeantAsCard) {
		if picked, ok := decode.Pick(data, in.options.Encoding, in.at.pointer); ok {
			return []decode.Found{picked}, nil
		}
	}
	return cards, err
}

func (o Options) decode(data []byte) (*model.Card, error) {
	return decode.Card(data, o.Encoding, o.Definitions...)
}

// ReadFile reads a file within the limit on input. Its errors name the file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &model.Error{Source: path, Message: "no such file", Hint: "check the path; for a host, start with https://"}
	}
	if err != nil {
		return nil, named(errors.Unwrap(err), path)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		const hint = "name a file in it; the explorer, check and fix take a whole folder"
		return nil, &model.Error{Source: path, Message: "this is a folder", Hint: hint}
	}
	data, err := web.ReadAll(file, 0)
	if err != nil {
		return nil, named(err, path)
	}
	return data, nil
}
