// Package web is the only door to the network. It enforces the limits, keeps
// credentials on the host that the user typed, and keeps a public card from
// steering requests into a private network.
//
// Start with [Client] in client.go. It makes HTTP requests (http.go) and gRPC calls (grpc.go). Every connection
// passes its gate (gate.go), and every error becomes a [Failure] that is fit to show (failure.go).
package web

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/a2a-cardscope/cardscope/model"
)

// These bound one request, from dialling to the last byte of the reply, unless the user gives a limit.
const (
	DefaultTimeout = 10 * time.Second
	messageTimeout = 30 * time.Second // A message is real work for an agent.
)

// A Config holds the network flags.
type Config struct {
	Auth          string   // the value of the Authorization header
	Headers       []string // each "Name: value"
	CACert        string   // PEM files
	Cert, CertKey string
	Timeout       time.Duration
	Version       string // the A2A-Version to ask for a card with; "" means 1.0
	SkipTLSVerify bool
	AllowPrivate  bool
	Dialer        Dialer // if set, it makes every connection, and no proxy is used

	messageTimeout time.Duration

	query []string // secret parameters, each an escaped "name=value"

	publicAuth string // a value of Auth that is no secret

	linkedByPublic bool // a public server named the address, so the gate starts closed
}

// HasCredentials reports whether the flags hold anything that identifies the user.
func (c Config) HasCredentials() bool {
	return c.Auth != "" || len(c.Headers) > 0 || c.Cert != "" || HasQuery(c)
}

// WithoutCredentials returns the flags as they may be used with any host.
func (c Config) WithoutCredentials() Config {
	c.Auth = ""
	c.Headers = nil
	c.Cert = ""
	c.CertKey = ""
	c.query = nil
	return c
}

// A Client makes the requests that belong to one source.
type Client struct {
	Config Config

	typed   *url.URL       // nil when the card did not come from the network
	secrets http.Header    // the user's headers
	roots   *x509.CertPool // nil for the system's
	// Only the trusted transport presents the client certificate, which is a credential too.
	trusted, stranger *http.Transport
	gate              *gate
}

// New returns a client whose credentials go only to the typed URL's host.
func New(config Config, typed *url.URL) (*Client, error) {
	config.AddCredentials()
	if typed != nil {
		model.AddURLCredentials(typed.String())
	}
	config.messageTimeout = cmp.Or(config.messageTimeout, config.Timeout, messageTimeout)
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	c := &Client{Config: config, typed: typed, gate: newGate(config)}
	var err error
	c.secrets, err = secretsOf(config, typed)
	if err != nil {
		return nil, err
	}
	c.roots, err = rootsOf(config.CACert)
	if err != nil {
		return nil, err
	}
	identity, err := identityOf(config)
	if err != nil {
		return nil, err
	}
	c.trusted = c.transport(identity)
	c.stranger = c.transport(nil)
	return c, nil
}

func (c *Client) transport(identity []tls.Certificate) *http.Transport {
	return &http.Transport{
		Proxy:       c.gate.proxy,
		DialContext: c.gate.dial,
		TLSClientConfig: &tls.Config{
			RootCAs:              c.roots,
			GetClientCertificate: present(identity),
			InsecureSkipVerify:   c.Config.SkipTLSVerify,
		},
		ForceAttemptHTTP2: true,
		DisableKeepAlives: true, // a reused connection would not pass the gate

		MaxResponseHeaderBytes: 1 << 20,
	}
}

// Patient returns a client that waits as long as a message may take.
func (c *Client) Patient() *Client {
	patient := *c
	patient.Config.Timeout = c.Config.messageTimeout
	return &patient
}

// ForLink returns the flags for a source that the client's last reply links to. They have credentials only for the
// typed host, and they reach no private address if the reply came from a public one.
func (c *Client) ForLink(target *url.URL) Config {
	config := c.Config
	if !c.Trusts(target) {
		config = config.WithoutCredentials()
	}
	config.linkedByPublic = c.gate.public.Load()
	return config
}

// Close drops any connection that is still open and idle.
func (c *Client) Close() {
	c.trusted.CloseIdleConnections()
	c.stranger.CloseIdleConnections()
}

// secretsOf gathers and validates the user's headers. --auth takes precedence over a login in the URL.
func secretsOf(config Config, typed *url.URL) (http.Header, error) {
	secrets := http.Header{}
	if typed != nil && typed.User != nil {
		password, _ := typed.User.Password()
		login := typed.User.Username() + ":" + password
		secrets.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(login)))
	}
	if config.Auth != "" {
		secrets.Set("Authorization", strings.TrimSpace(config.Auth))
	}
	for i, line := range config.Headers {
		name, value, found := strings.Cut(line, ":")
		if !found || !httpguts.ValidHeaderFieldName(name) {
			return nil, fmt.Errorf("header %d is not of the form 'Name: value'", i+1) // its text may be a secret
		}
		if strings.EqualFold(name, "A2A-Version") { // it would replace the one that each request is recorded with
			return nil, errors.New("set A2A-Version with --a2a-version, not as a header")
		}
		secrets.Add(name, strings.TrimSpace(value))
	}
	for name, values := range secrets {
		if !httpguts.ValidHeaderFieldValue(strings.Join(values, ",")) {
			return nil, fmt.Errorf("the %s header holds a line break or control character", name)
		}
	}
	return secrets, nil
}

// HasCredentials reports whether the user gave anything that identifies them.
func (c *Client) HasCredentials() bool { return len(c.secrets) > 0 || c.Config.HasCredentials() }

// Trusts reports whether credentials may go to the URL: the same host and port,
// and never from TLS to plain text. gRPC may use another port, as it nearly always does.
func (c *Client) Trusts(target *url.URL) bool {
	typed := c.typed
	if typed == nil || !strings.EqualFold(typed.Hostname(), target.Hostname()) {
		return false
	}
	if secure(typed) && !secure(target) {
		return false
	}
	upgraded := port(typed) == "80" && port(target) == "443" && secure(target)
	return port(typed) == port(target) || upgraded || strings.HasPrefix(target.Scheme, "grpc")
}

// hostFor returns the user's Host header for a URL, or "". An anonymous request has it too, or another site would
// answer.
func (c *Client) hostFor(target *url.URL) string {
	if !c.Trusts(target) {
		return ""
	}
	return c.secrets.Get("Host")
}

func secure(u *url.URL) bool { return u.Scheme == "https" || u.Scheme == "grpcs" }

func port(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case secure(u):
		return "443"
	}
	return "80"
}

// Address returns a URL's host and port.
func Address(u *url.URL) string { return net.JoinHostPort(strings.ToLower(u.Hostname()), port(u)) }
