// Package load gets a card from a file, standard input, the network or the
// built-in examples, and keeps the trail of how it was got.
//
// Start with [Card] in load.go. It takes the source apart into a location (source.go, pointer.go), reads all that the
// address gives as an input (input.go), and picks one card from that. For a URL it tries the places where clients and
// platforms keep a card (discover.go), and records each request as an exchange. [Cards] returns every card of an input,
// and follows the links of a catalog (catalog.go).
// The methods of a [Result] go on from there: they log in, fetch the extended card or the keys, and watch for changes.
package load

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"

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
	Traffic     bool // take what can only be read too: a message, a task, an event, or a card that is cut
	// OAuth, if it has an ID, gets a token by the fetched card's flow. The card is then fetched again with that token.
	OAuth OAuthClient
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
	Public *Result      // of an extended card
	// Fallback is a notice for an extended card that was fetched as 0.3, because asking as 1.0 gave none.
	Fallback string
	// FreshToken is set if a practice deployment was loaded with its own expired token. The agent accepts this one.
	FreshToken string

	// Client makes further requests under the rules that this source set. It is nil unless the card was fetched.
	Client *web.Client
	// Typed is the URL that the user gave, and CardURL is the one from which a GET gave the card, or nil.
	// Both keep any credentials.
	Typed, CardURL *url.URL

	options Options
	at      location
	stamp   Stamp // of the file, just before it was read
	digest  [sha256.Size]byte
}

// Digest returns the SHA-256 of what File held when it was read. It is zero for any other source.
func (r *Result) Digest() [sha256.Size]byte { return r.digest }

// Card loads a source: a path, "-", a URL, a bare host or "example:NAME". It
// contacts nothing but the source, which may be one of the [PracticeDeployments], and the link that a fetched catalog
// gives for the card. Every error is a [*model.Error].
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

// open loads the one card that a location names.
func open(ctx context.Context, at location, options Options) (*Result, error) {
	whole, err := get(ctx, at, options)
	if err != nil {
		return nil, err
	}
	return whole.one(ctx)
}

// named returns an error as a [*model.Error] that names its source, unless it names one already.
// Every error leaves the package this way, and a program may print it as it is, so its secrets are masked here.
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
	failure.Message = model.AllSecrets.Mask(failure.Message)
	for i, detail := range failure.Details {
		failure.Details[i] = model.AllSecrets.Mask(detail)
	}
	return failure
}

func (o Options) decode(data []byte) (*model.Card, error) {
	return decode.Card(data, o.Encoding, o.Definitions...)
}

// ReadFile reads a file within the limit on input. Its errors name the file.
// Of a file that is too large it returns the start too.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		const hint = "check the path; for a host, start with https://"
		return nil, &model.Error{Source: path, Message: "no such file", Hint: hint}
	}
	if err != nil {
		return nil, named(errors.Unwrap(err), path) // the outer error would repeat the path
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		const hint = "name a file in it; the explorer, check, fix and convert take a whole folder"
		return nil, &model.Error{Source: path, Message: "this is a folder", Hint: hint}
	}
	data, err := web.ReadAll(file, model.MaxCollection)
	if err != nil {
		return data, named(err, path)
	}
	return data, nil
}

// WithCard returns the source as it would be with an edit of its card.
func (r *Result) WithCard(card *model.Card) *Result {
	edited := *r
	edited.Card = card
	edited.Trail = r.Trail.With(card)
	return &edited
}
