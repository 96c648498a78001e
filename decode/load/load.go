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
	Source string // as it was given, to load it again; it may hold credentials
	Name   string // fit to show
	File   string // "" unless it is a file
	Card   *model.Card
	Trail  *model.Trail // nil unless it was fetched
	// Link lets package probe make requests under the rules that this source set. It is opaque to others.
	Link   web.Link
	Public *Result // of an extended card
	// Fallback is a notice for an extended card that was fetched as 0.3, because asking as 1.0 gave none.
	Fallback string

	client         *web.Client // nil unless it was fetched
	options        Options
	typed, cardURL *url.URL // with any credentials; cardURL is nil unless a GET gave the card
	stamp          stamp    // of the file, just before it was read
	digest         [sha256.Size]byte
}

// Digest returns the SHA-256 of what File held when it was read. It is zero for any other source.
func (r *Result) Digest() [sha256.Size]byte { return r.digest }

// Card loads a source: a path, "-", a URL, a bare host or "example:NAME". It
// contacts nothing but the source. Every error is a [*model.Error].
func Card(ctx context.Context, source string, options Options) (*Result, error) {
	typed, err := remote(source)
	if err != nil {
		return nil, named(err, Name(source))
	}
	return open(ctx, source, typed, options)
}

// Reload loads the source again in the same way. A file that has gone is not taken for a host.
func (r *Result) Reload(ctx context.Context) (*Result, error) {
	return open(ctx, r.Source, r.typed, r.options)
}

func open(ctx context.Context, source string, typed *url.URL, options Options) (*Result, error) {
	r := &Result{Source: source, Name: nameOf(source, typed), typed: typed, options: options}
	r.options.Stdin = nil
	var err error
	if typed != nil {
		err = r.fetch(ctx)
	} else {
		err = r.read(options.Stdin)
	}
	if typed != nil && options.OAuth.ID != "" {
		err = r.logInAsClient(ctx, err)
	}
	if err != nil {
		return nil, named(err, r.Name)
	}
	if options.Extended && (r.Trail == nil || r.cardURL != nil) { // over gRPC it is the extended card already
		return r.Extended(ctx)
	}
	return r, nil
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

func (r *Result) fetch(ctx context.Context) (err error) {
	if r.client, err = web.New(r.options.Network, r.typed); err != nil {
		return err
	}
	r.Link = web.LinkTo(r.client)
	defer r.client.Close()
	if strings.HasPrefix(r.typed.Scheme, "grpc") {
		return r.fetchOverGRPC(ctx)
	}
	err = r.discover(ctx)
	r.Link = web.LinkToCard(r.client, r.cardURL)
	return err
}

func (r *Result) read(stdin io.Reader) (err error) {
	var data []byte
	switch name, isExample := strings.CutPrefix(r.Source, examplePrefix); {
	case isExample:
		data, err = example(name)
	case r.Source == Stdin && stdin == nil:
		err = errors.New("standard input can be read only once, at the start")
	case r.Source == Stdin:
		data, err = web.ReadAll(stdin, 0)
	default:
		r.File, r.stamp = r.Source, stampOf(r.Source)
		data, err = ReadFile(r.File)
		r.digest = sha256.Sum256(data)
	}
	if err == nil {
		r.Card, err = r.options.decode(data)
	}
	return err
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
		return nil, &model.Error{Source: path, Message: "this is a folder", Hint: "name a file in it; only check takes a whole folder"}
	}
	data, err := web.ReadAll(file, 0)
	if err != nil {
		return nil, named(err, path)
	}
	return data, nil
}
