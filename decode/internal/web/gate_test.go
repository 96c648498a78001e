package web

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A pipeNetwork stands in for DNS and every server, in memory: these tests open no socket.
// Each server redirects "/to/HOST/REST" to "http://HOST/REST" and answers 200 to anything else.
type pipeNetwork struct {
	mu       sync.Mutex
	hosts    map[string]string
	requests []string // the host of each
}

func onPipes(t *testing.T, config Config, typed string) (*Client, *pipeNetwork) {
	t.Helper()
	network := &pipeNetwork{hosts: map[string]string{
		"public.test":       "203.0.113.7",
		"inside.test":       "10.0.0.7",
		"other-inside.test": "10.0.0.8",
		"proxy.test":        "10.0.0.9",
	}}
	client := clientFor(t, config, typed)
	client.gate.connect, client.gate.resolve = network.connect, network.resolve
	client.gate.proxyFor = func(*http.Request) (*url.URL, error) { return nil, nil }
	return client, network
}

func (n *pipeNetwork) resolve(_ context.Context, _, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, text := range []string{host, n.hosts[host]} {
		if address, err := netip.ParseAddr(text); err == nil {
			return []netip.Addr{address}, nil
		}
	}
	return nil, &net.DNSError{Name: host, IsNotFound: true}
}

func (n *pipeNetwork) connect(ctx context.Context, address string, vet func(netip.Addr) error) (net.Conn, error) {
	host, _, _ := net.SplitHostPort(address)
	addresses, err := n.resolve(ctx, "ip", host)
	if err == nil {
		err = vet(addresses[0])
	}
	if err != nil {
		return nil, &net.OpError{Op: "dial", Err: err}
	}
	near, far := net.Pipe()
	go n.serve(far)
	return pipeTo{near, addresses[0]}, nil
}

// serve keeps its connection open, as a real server would.
func (n *pipeNetwork) serve(conn net.Conn) {
	defer conn.Close()
	for reader := bufio.NewReader(conn); ; {
		request, err := http.ReadRequest(reader)
		if err != nil {
			return
		}
		n.mu.Lock()
		n.requests = append(n.requests, request.Host)
		n.mu.Unlock()
		status := "200 OK"
		if next, found := strings.CutPrefix(request.URL.Path, "/to/"); found {
			status = "302 Found\r\nLocation: http://" + next
		}
		fmt.Fprintf(conn, "HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n", status)
	}
}

type pipeTo struct {
	net.Conn
	address netip.Addr
}

func (p pipeTo) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(p.address, 80))
}

func TestAPublicServerCannotRedirectInwards(t *testing.T) {
	for _, test := range []struct {
		fact, typed           string
		allowPrivate, proxied bool
		reached               string // the hosts, in order
		refused               bool
	}{
		{fact: "to a private name", typed: "public.test/to/inside.test", reached: "public.test", refused: true},
		{fact: "to loopback", typed: "public.test/to/127.0.0.1", reached: "public.test", refused: true},
		{fact: "to loopback as IPv6", typed: "public.test/to/[::ffff:127.0.0.1]", reached: "public.test", refused: true},
		{fact: "to link-local", typed: "public.test/to/[fe80::1]", reached: "public.test", refused: true},
		{
			fact: "back to a host that was just connected", typed: "inside.test/to/other-inside.test/to/public.test/to/other-inside.test",
			reached: "inside.test other-inside.test public.test", refused: true,
		},
		{fact: "through a proxy", typed: "public.test/to/inside.test", proxied: true, reached: "public.test", refused: true},
		{fact: "through a proxy to a localhost name", typed: "public.test/to/a.localhost", proxied: true, reached: "public.test", refused: true},
		{fact: "but the proxy itself may be private", typed: "public.test/to/unlisted.test", proxied: true, reached: "public.test unlisted.test"},
		{fact: "unless the user allows it", typed: "public.test/to/inside.test", allowPrivate: true, reached: "public.test inside.test"},
		{fact: "while a private one may", typed: "inside.test/to/other-inside.test", reached: "inside.test other-inside.test"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			client, network := onPipes(t, Config{AllowPrivate: test.allowPrivate}, "http://"+test.typed)
			if test.proxied {
				client.gate.proxyFor = http.ProxyURL(parsedURL(t, "http://proxy.test"))
			}
			_, err := fetch(t, client, "http://"+test.typed)
			if errors.Is(err, ErrPrivate) != test.refused || !test.refused && err != nil ||
				!slices.Equal(network.requests, strings.Fields(test.reached)) {
				t.Fatalf("reached %q, with %v", network.requests, err)
			}
			if test.refused && !strings.Contains(failureIn(t, err).Hint, "--allow-private") {
				t.Errorf("the hint is %q", failureIn(t, err).Hint)
			}
		})
	}
}

func TestWhereTheCardWasFoundDecidesWhatMayBeAskedLater(t *testing.T) {
	for _, test := range []struct {
		fact   string
		search []string
		public bool
	}{
		{"a public host", []string{"public.test"}, true},
		{"a private host", []string{"inside.test"}, false},
		{"a private host that redirects outwards", []string{"inside.test/to/public.test"}, true},
		{"a private host, after a public login page", []string{"inside.test/to/public.test", "inside.test/card"}, false},
	} {
		t.Run(test.fact, func(t *testing.T) {
			client, _ := onPipes(t, Config{}, "http://"+test.search[0])
			for _, target := range test.search {
				if _, err := fetch(t, client, "http://"+target); err != nil {
					t.Fatal(err)
				}
			}
			if got := client.Settle(); got != test.public {
				t.Errorf("public is %t", got)
			}
			if _, err := fetch(t, client, "http://public.test"); err != nil {
				t.Fatal(err)
			}
			if _, err := fetch(t, client, "http://inside.test"); errors.Is(err, ErrPrivate) != test.public {
				t.Errorf("asking a private host gives %v", err)
			}
		})
	}
}

func TestAPublicNameThatTurnsPrivateIsRefused(t *testing.T) {
	client, network := onPipes(t, Config{}, "http://public.test")
	if _, err := fetch(t, client, "http://public.test"); err != nil {
		t.Fatal(err)
	}
	network.hosts["public.test"] = "10.0.0.7"
	if _, err := fetch(t, client, "http://public.test"); !errors.Is(err, ErrPrivate) {
		t.Errorf("got %v", err)
	}
}
