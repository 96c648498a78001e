package web

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// ErrUnencrypted marks a [Confidential] request that was not made.
var ErrUnencrypted = errors.New("a secret is never sent over plain http to a public address")

type (
	confidentialKey struct{} // marks the context of a request that carries a secret
	privateOnlyKey  struct{} // marks the context of such a request that has no TLS
)

// Confidential returns a context whose requests go over plain http only to loopback and private addresses.
func Confidential(ctx context.Context) context.Context {
	return context.WithValue(ctx, confidentialKey{}, true)
}

// vetPrivate is the gate's test of an address that would get a confidential request without TLS.
func (g *gate) vetPrivate(address netip.Addr) error {
	if !model.PrivateAddress(address) {
		return ErrUnencrypted
	}
	return g.vet(address)
}

// WithHeader returns the flags with a header in place of any that has its name.
func WithHeader(config Config, name, value string) (Config, error) {
	if !httpguts.ValidHeaderFieldName(name) {
		return config, fmt.Errorf("%s cannot be the name of a header", phrase.Quote(name))
	}
	isReplaced := func(line string) bool { return isHeader(line, name) }
	config.Headers = slices.DeleteFunc(slices.Clone(config.Headers), isReplaced)
	if strings.EqualFold(name, "Authorization") {
		config.Auth = value
	} else {
		config.Headers = append(config.Headers, name+": "+value)
	}
	return config, nil
}

func isHeader(line, name string) bool {
	given, _, _ := strings.Cut(line, ":")
	return strings.EqualFold(given, name)
}

// WithCookie returns the flags with a cookie in place of any that has its name.
func WithCookie(config Config, name, value string) (Config, error) {
	if !httpguts.ValidHeaderFieldName(name) { // cookies and headers have the same rule for names
		return config, fmt.Errorf("%s cannot be the name of a cookie", phrase.Quote(name))
	}
	var cookies []string
	for _, line := range config.Headers {
		if !isHeader(line, "Cookie") {
			continue
		}
		_, list, _ := strings.Cut(line, ":")
		for cookie := range strings.SplitSeq(list, ";") {
			cookie = strings.TrimSpace(cookie)
			if cookie != "" && !strings.HasPrefix(cookie, name+"=") {
				cookies = append(cookies, cookie)
			}
		}
	}
	cookies = append(cookies, name+"="+value)
	return WithHeader(config, "Cookie", strings.Join(cookies, "; "))
}

// WithQuery returns the flags with a secret query parameter, which goes wherever the user's headers go over HTTP.
func WithQuery(config Config, name, value string) Config {
	config.query = withParameter(config.query, url.QueryEscape(name)+"="+url.QueryEscape(value))
	return config
}

// HasQuery reports whether the flags hold a secret query parameter.
func HasQuery(config Config) bool { return len(config.query) > 0 }

// withParameter returns a list of "name=value" with one more, in place of any that has its name.
func withParameter(parameters []string, added string) []string {
	name, _, _ := strings.Cut(added, "=")
	isReplaced := func(parameter string) bool { return parameter == "" || strings.HasPrefix(parameter, name+"=") }
	return append(slices.DeleteFunc(slices.Clone(parameters), isReplaced), added)
}

// WithSecretQuery returns a URL with those of the user's query parameters that may go to it.
func (c *Client) WithSecretQuery(target *url.URL) *url.URL {
	if !HasQuery(c.Config) || !c.Trusts(target) || !strings.HasPrefix(target.Scheme, "http") {
		return target
	}
	parameters := strings.Split(target.RawQuery, "&")
	for _, parameter := range c.Config.query {
		parameters = withParameter(parameters, parameter)
	}
	addressed := *target
	addressed.RawQuery = strings.Join(parameters, "&")
	return &addressed
}
