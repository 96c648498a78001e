// Package practice runs one small agent on loopback, healthy or behind a common fault, for people to learn on.
//
// A deployment is an ordinary HTTP server. Nothing that probes it knows which fault it has. Start with [All], which
// builds each deployment from the agent (agent.go), its card (card.go) and the handlers in front of it (front.go).
package practice

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// A Deployment is the agent together with whatever stands in front of it.
type Deployment struct {
	Name  string
	About string
	// Auth is the Authorization header that the deployment's user already has, if any. It is no secret.
	Auth string

	path  string // of the URL that clients are given
	build func(origin string) http.Handler
}

// gatewayPrefix is where a gateway with several agents has put this one.
const gatewayPrefix = "/agents/tide"

// All lists the deployments, with the healthy one first. It starts none of them.
func All() []Deployment {
	return []Deployment{
		{
			Name:  "live",
			About: "a healthy agent that serves both generations",
			Auth:  "Bearer " + standingToken,
			build: func(origin string) http.Handler {
				return issuingTokens(healthy(dualCard(origin).withOptionalLogin()))
			},
		},
		{
			Name:  "live-old",
			About: "an old server behind a new card",
			build: func(origin string) http.Handler {
				card := dualCard(origin)
				return publishing(card, agent{card: card, only03: true})
			},
		},
		{
			Name:  "live-proxy",
			About: "a proxy that drops A2A-Version",
			build: func(origin string) http.Handler {
				return droppingHeader(versionHeader, healthy(dualCard(origin)))
			},
		},
		{
			Name:  "live-cache",
			About: "a cache that still has the card from before the upgrade",
			build: func(origin string) http.Handler {
				card := dualCard(origin)
				return caching(card.beforeUpgrade(), healthy(card))
			},
		},
		{
			Name:  "live-path",
			About: "a card with the wrong path to its agent",
			build: func(origin string) http.Handler {
				card := dualCard(origin + gatewayPrefix + gatewayPrefix)
				return publishing(card, under(gatewayPrefix, agent{card: card}))
			},
		},
		{
			Name:  "live-token",
			About: "a caller whose token has expired",
			Auth:  "Bearer " + expiredToken,
			build: func(origin string) http.Handler {
				card := dualCard(origin).withLogin()
				return publishing(card, issuingTokens(requiringToken(agent{card: card})))
			},
		},
		{
			Name:  "live-hidden",
			About: "a card that only some clients find",
			path:  gatewayPrefix,
			build: func(origin string) http.Handler {
				return under(gatewayPrefix, healthy(dualCard(origin+gatewayPrefix)))
			},
		},
		{
			Name:  "live-executor",
			About: "an upgraded SDK with an executor that was not ported",
			build: func(origin string) http.Handler {
				card := dualCard(origin)
				return publishing(card, agent{card: card, unported: true})
			},
		},
	}
}

// healthy returns the agent with its card, and nothing in front of them.
func healthy(c card) http.Handler { return publishing(c, agent{card: c}) }

// Lookup returns the deployment with a name, or nil.
func Lookup(name string) *Deployment {
	for _, d := range All() {
		if d.Name == name {
			return &d
		}
	}
	return nil
}

// running holds the host and port of each deployment that has been started, by its name.
var running struct {
	sync.Mutex
	hosts map[string]string
}

// URL returns the address that clients are given. The first call starts the server, which ends with the process.
func (d *Deployment) URL() (*url.URL, error) {
	running.Lock()
	defer running.Unlock()
	if running.hosts == nil {
		running.hosts = map[string]string{}
	}
	if running.hosts[d.Name] == "" {
		host, err := d.start()
		if err != nil {
			return nil, err
		}
		running.hosts[d.Name] = host
	}
	return &url.URL{Scheme: "http", Host: running.hosts[d.Name], Path: d.path}, nil
}

// start serves the deployment on a free port of loopback.
func (d *Deployment) start() (host string, err error) {
	const largestRequest = 1 << 20
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("cannot start the practice agent: %w", err)
	}
	host = listener.Addr().String()
	server := &http.Server{
		Handler:     http.MaxBytesHandler(allowingBrowsers(d.build("http://"+host)), largestRequest),
		ReadTimeout: time.Minute,
		ErrorLog:    log.New(io.Discard, "", 0), // a log line would land on the screen
	}
	go server.Serve(listener) //nolint:errcheck // Nothing closes the listener, and a client would report its failure.
	return host, nil
}
