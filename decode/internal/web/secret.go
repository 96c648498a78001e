package web

import (
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
)

// AuthVariable is the environment variable that may hold the Authorization header.
const AuthVariable = "CARDSCOPE_AUTH"

// plainHeaders matches the headers whose values are no secret, and which a card or a reply repeats for good reasons.
// Any other header is taken for a credential.
var plainHeaders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(accept(-encoding|-language)?|cache-control|content-type|host|origin|user-agent|` +
		`referer|([a-z0-9-]+-)?version|` +
		`forwarded|x-forwarded-(for|host|port|prefix|proto)|(x-)?(a2a-extensions|tenant(-id)?|env(ironment)?|region))$`)
})

// AddCredentials gives the masker the credentials in the flags and in some sources; see [model.AddCredential].
// Loading a source from the network does so by itself.
func (c Config) AddCredentials(sources ...string) {
	if c.Auth != c.publicAuth {
		model.AddCredential(c.Auth)
	}
	for _, line := range c.Headers {
		name, value, found := strings.Cut(line, ":")
		switch {
		case !found:
			model.AddCredential(line)
		case plainHeaders().MatchString(name):
		case strings.EqualFold(name, "Cookie"):
			for cookie := range strings.SplitSeq(value, ";") {
				_, content, _ := strings.Cut(cookie, "=")
				model.AddCredential(strings.Trim(content, `" `))
			}
			model.AddCredential(value)
		default:
			model.AddCredential(value)
		}
	}
	for _, source := range sources {
		model.AddURLCredentials(source)
	}
}

// WithPublicAuth returns the flags with an Authorization header that is no secret, and so is shown as it is.
func WithPublicAuth(config Config, value string) Config {
	config.Auth = value
	config.publicAuth = value
	return config
}

// A Header is one of the user's headers, as it may be shown.
type Header struct {
	Name   string
	Value  string // "" unless the origin is Plain
	Origin Origin
}

// An Origin is where the value of a [Header] came from.
type Origin uint8

// The origins of a header's value.
const (
	Plain           Origin = iota // a flag, and it is no credential
	FromFlag                      // --auth or -H
	FromEnvironment               // [AuthVariable]
	FromPassword                  // user:password@ in the typed URL
	FromUser                      // user@ in the typed URL
)

// Headers returns the user's headers as they go to the URL, in the order of their names.
func (c *Client) Headers(target *url.URL) (headers []Header) {
	if !c.Trusts(target) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.secrets)) {
		for i, value := range c.secrets[name] {
			header := Header{Name: name, Origin: FromFlag}
			switch {
			case value == "" || value == c.Config.publicAuth || plainHeaders().MatchString(name):
				header = Header{Name: name, Value: value}
			case name == "Authorization" && i == 0:
				header.Origin = c.authorizationOrigin()
			}
			headers = append(headers, header)
		}
	}
	return headers
}

// authorizationOrigin works out where the Authorization header came from, so that a curl line can name that place.
func (c *Client) authorizationOrigin() Origin {
	password, _ := c.typed.User.Password()
	switch {
	case c.Config.Auth != "" && c.Config.Auth == os.Getenv(AuthVariable):
		return FromEnvironment
	case c.Config.Auth != "" || c.typed.User == nil:
		return FromFlag
	case password != "":
		return FromPassword
	}
	return FromUser
}
