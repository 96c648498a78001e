package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync/atomic"
	"syscall"

	"github.com/a2a-cardscope/cardscope/model"
)

// ErrPrivate marks a connection that was not made because a public card or server asked for it.
var ErrPrivate = errors.New("a private address, which a public server may not send us to without --allow-private")

// A gate decides which addresses may be dialled, so that a public server cannot send us into a private network.
//
// During the search for a card, reaching a public address closes the gate to private ones. If the host that the user
// typed is itself private, the gate opens again for each new request to that host. Once the card is found the gate is
// settled, and stays open or closed for all that the card names.
type gate struct {
	allowPrivate bool
	public       atomic.Bool // a public address has been reached, so the gate is closed
	settled      atomic.Bool // the search for the card is over
	privateHome  atomic.Bool // the first address reached was private

	// Tests replace these, so that they never make a real connection.
	connect  Dialer
	resolve  func(ctx context.Context, network, host string) ([]netip.Addr, error)
	proxyFor func(*http.Request) (*url.URL, error)
}

// A Dialer connects to a host and port, once vet has allowed the address behind them.
type Dialer func(ctx context.Context, address string, vet func(netip.Addr) error) (net.Conn, error)

func newGate(config Config) *gate {
	g := &gate{
		allowPrivate: config.AllowPrivate,
		connect:      connect,
		resolve:      net.DefaultResolver.LookupNetIP,
		proxyFor:     http.ProxyFromEnvironment,
	}
	g.public.Store(config.linkedByPublic)
	if config.Dialer != nil {
		g.connect = config.Dialer
		g.proxyFor = http.ProxyURL(nil)
	}
	return g
}

// connect vets each address after the name is resolved, so a name cannot change in between.
func connect(ctx context.Context, address string, vet func(netip.Addr) error) (net.Conn, error) {
	dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return err
		}
		return vet(target.Addr())
	}}
	return dialer.DialContext(ctx, "tcp", address)
}

// vet refuses a private address while the gate is closed.
func (g *gate) vet(address netip.Addr) error {
	if g.public.Load() && !g.allowPrivate && model.PrivateAddress(address) {
		return fmt.Errorf("%s is %w", address, ErrPrivate)
	}
	return nil
}

// reached notes that a connection to a public or a private address was made.
func (g *gate) reached(public bool) {
	switch {
	case g.settled.Load():
	case public:
		g.public.Store(true)
	case !g.public.Load():
		g.privateHome.Store(true)
	}
}

// begin starts a request that no server chose. Without it, an internal host that
// sends one path to a public login page could not be asked for its other paths.
func (g *gate) begin() {
	if g.privateHome.Load() && !g.settled.Load() {
		g.public.Store(false)
	}
}

// dial makes every connection of a client. An address that cannot be parsed counts as public, which is the safe side.
func (g *gate) dial(ctx context.Context, _, address string) (net.Conn, error) {
	if ctx.Value(proxiedKey{}) != nil { // the address is the user's own proxy
		return g.connect(ctx, address, func(netip.Addr) error { return nil })
	}
	vet := g.vet
	if ctx.Value(privateOnlyKey{}) != nil {
		vet = g.vetPrivate
	}
	conn, err := g.connect(ctx, address, vet)
	if err != nil {
		return nil, err
	}
	remote, err := netip.ParseAddrPort(conn.RemoteAddr().String())
	g.reached(err != nil || !model.PrivateAddress(remote.Addr()))
	return conn, nil
}

// proxiedKey is the context key for the URL of the proxy that a request goes through.
type proxiedKey struct{}

// route marks the context of a request that will go through a proxy. The proxy
// does the dialling then, so the target is vetted here, as well as a look-up allows.
func (g *gate) route(ctx context.Context, target *url.URL) (context.Context, error) {
	privateOnly := ctx.Value(confidentialKey{}) != nil && !secure(target)
	if privateOnly {
		ctx = context.WithValue(ctx, privateOnlyKey{}, true)
	}
	proxy, err := g.proxyFor(&http.Request{URL: target})
	if proxy == nil {
		return ctx, err
	}
	addresses, _ := g.resolve(ctx, "ip", target.Hostname()) // behind a proxy, outside names often do not resolve
	// The proxy may know *.localhost although the resolver does not.
	if model.LoopbackHost(target.Hostname()) {
		addresses = append(addresses, netip.IPv6Loopback())
	}
	isPublic := func(address netip.Addr) bool { return !model.PrivateAddress(address) }
	if privateOnly && (len(addresses) == 0 || slices.ContainsFunc(addresses, isPublic)) {
		return ctx, ErrUnencrypted
	}
	for _, address := range addresses {
		if err := g.vet(address); err != nil {
			return ctx, err
		}
	}
	g.reached(!slices.ContainsFunc(addresses, model.PrivateAddress))
	return context.WithValue(ctx, proxiedKey{}, proxy), nil
}

// proxy returns the proxy that route chose for a request, or nil.
func (*gate) proxy(request *http.Request) (*url.URL, error) {
	proxy, _ := request.Context().Value(proxiedKey{}).(*url.URL)
	return proxy, nil
}

// Settle ends the search for the card, and reports whether it came from a public address.
func (c *Client) Settle() (public bool) {
	c.gate.settled.Store(true)
	return c.gate.public.Load()
}
