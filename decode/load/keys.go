package load

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

// Keys reads a JWKS, a JWK or PEM from a file or a URL. The card's credentials are not sent along.
func Keys(ctx context.Context, source string, network Network) ([]signature.Key, error) {
	// This comes first, because any other error would repeat the source, and so print the key.
	if strings.Contains(source, "-----BEGIN") || strings.Contains(source, `"kty"`) {
		return nil, &model.Error{
			Message: "the argument is a key itself, but cardscope needs to know where the key is",
			Hint:    "give the path of a file, or a URL",
		}
	}
	u, err := remote(source)
	if err != nil {
		return nil, named(err, Name(source))
	}
	if !strings.Contains(source, "/") { // no key set lives at a bare host, but signing.pub looks like one
		u = nil
	}
	keys, err := keysAt(ctx, source, u, network)
	if err != nil {
		return nil, named(err, nameOf(source, u))
	}
	return keys, nil
}

// keysAt reads keys from the URL, or from the path if the URL is nil.
func keysAt(ctx context.Context, path string, u *url.URL, network Network) ([]signature.Key, error) {
	if u == nil {
		data, err := ReadFile(path)
		if err != nil {
			return nil, err
		}
		return parseKeys(data)
	}
	client, err := web.New(network.WithoutCredentials(), u)
	if err != nil {
		return nil, err
	}
	return fetchKeys(ctx, client, web.Request{URL: u})
}

// OwnKeys fetches the keys that the card's signatures name in jku, and returns those that it got along with any errors.
func (r *Result) OwnKeys(ctx context.Context) (keys []signature.Key, faults []error) {
	const most = 4
	var seen []string
	for _, s := range signature.Of(r.Card) {
		if s.JKU == "" || s.Refusal != "" || slices.Contains(seen, s.JKU) {
			continue
		}
		seen = append(seen, s.JKU)
		if len(seen) > most {
			return keys, append(faults, fmt.Errorf("the card names more than the limit of %d key sets", most))
		}
		fetched, err := r.fetchJKU(ctx, s.JKU)
		if err != nil {
			faults = append(faults, named(err, "jku "+phrase.Quote(s.JKU)))
		}
		for _, key := range fetched {
			key.NamedByCard = true
			keys = append(keys, key)
		}
	}
	if seen == nil {
		faults = append(faults, errors.New("no signature names a jku"))
	}
	return keys, faults
}

// fetchJKU fetches a key set that a signature names, without the user's credentials.
func (r *Result) fetchJKU(ctx context.Context, jku string) ([]signature.Key, error) {
	u, err := url.Parse(jku)
	if err != nil || !isSafeForKeys(u) {
		return nil, errors.New("a jku must be an https URL")
	}
	client := r.Client
	if client == nil {
		client, err = web.New(r.options.Network.WithoutCredentials(), nil)
		if err != nil {
			return nil, err
		}
	}
	const most = 100 // each may be tried on every signature
	keys, err := fetchKeys(ctx, client, web.Request{URL: u, Anonymous: true})
	if len(keys) > most {
		return nil, fmt.Errorf("it holds more than the limit of %d keys", most)
	}
	return keys, err
}

// isSafeForKeys reports whether nobody on the way to a URL could swap the keys.
func isSafeForKeys(u *url.URL) bool {
	return u.Scheme == "https" || u.Scheme == "http" && model.LoopbackHost(u.Hostname())
}

func fetchKeys(ctx context.Context, client *web.Client, request web.Request) ([]signature.Key, error) {
	const largestKeySet = 1 << 20
	request.Follow = true
	request.Limit = largestKeySet
	reply, err := client.Do(ctx, request)
	if failure, ok := errors.AsType[*web.Failure](err); ok {
		return nil, &model.Error{Message: failure.Message, Hint: failure.Hint}
	}
	for _, hop := range reply.Redirects {
		to, _ := url.Parse(hop.To) // nil if it does not parse
		if request.URL.Scheme == "https" && (to == nil || to.Scheme != "https") {
			return nil, errors.New("it redirects away from https, where anyone could swap the keys")
		}
	}
	if reply.Status != http.StatusOK {
		return nil, fmt.Errorf("it answers %d %s", reply.Status, http.StatusText(reply.Status))
	}
	return parseKeys(reply.Body)
}

// parseKeys reads keys from text that may start with a byte order mark.
func parseKeys(data []byte) ([]signature.Key, error) {
	return signature.ParseKeys([]byte(model.DecodeText(data).Content))
}
