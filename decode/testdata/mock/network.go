package mock

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"testing"

	"google.golang.org/grpc/test/bufconn"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
)

// The names that the network of [InMemory] knows.
const (
	PublicHost  = "public.test"
	PrivateHost = "inside.test"
)

// InMemory returns flags under which every address leads to the handler, and no socket is opened.
func InMemory(t testing.TB, config web.Config, handler http.Handler) (web.Config, *Server) {
	s := new(Server)
	listener := bufconn.Listen(1 << 16)
	server := serverOf(s.recording(handler))
	go func() { _ = server.Serve(listener) }() // it ends with the test
	t.Cleanup(func() { server.Close() })
	addresses := map[string]string{PublicHost: "203.0.113.7", PrivateHost: "10.0.0.7"}
	dial := func(ctx context.Context, address string, vet func(netip.Addr) error) (net.Conn, error) {
		host, _, _ := net.SplitHostPort(address)
		if known, ok := addresses[host]; ok {
			host = known
		}
		resolved, err := netip.ParseAddr(host)
		if err == nil {
			err = vet(resolved)
		}
		if err != nil {
			return nil, &net.OpError{Op: "dial", Err: err}
		}
		conn, err := listener.DialContext(ctx)
		return connTo{conn, resolved}, err
	}
	config.Dialer = dial
	return config, s
}

// A connTo is a connection in memory that claims to lead to an address.
type connTo struct {
	net.Conn
	address netip.Addr
}

func (c connTo) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(c.address, 80))
}
