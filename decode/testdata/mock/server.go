package mock

import (
	"bytes"
	"crypto/tls"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// A Server is a handler on loopback, over HTTP/1 and HTTP/2, that remembers its requests.
type Server struct {
	URL, Host string

	mutex    sync.Mutex
	requests []Request
}

// A Request is what a [Server] received.
type Request struct {
	Method, Host, URI, Body string
	Header                  http.Header
	Call, Certificate       bool // it went to an interface; it came with a client certificate
}

// Start runs a handler in plain text until the test ends.
func Start(t testing.TB, handler http.Handler) *Server { return StartTLS(t, handler, nil) }

// StartTLS is [Start] with TLS, unless the configuration is nil.
func StartTLS(t testing.TB, handler http.Handler, config *tls.Config) *Server {
	s := new(Server)
	server := httptest.NewUnstartedServer(nil)
	server.Config = serverOf(s.recording(handler))
	if config != nil {
		server.TLS = config
		server.EnableHTTP2 = true
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(server.Close)
	s.URL = server.URL
	s.Host = server.Listener.Addr().String()
	return s
}

func serverOf(handler http.Handler) *http.Server {
	server := &http.Server{
		Handler:   handler,
		Protocols: new(http.Protocols),
		ErrorLog:  slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	return server
}

func (s *Server) recording(handler http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.mutex.Lock()
		s.requests = append(s.requests, Request{
			Method:      r.Method,
			Host:        r.Host,
			URI:         r.RequestURI,
			Body:        string(body),
			Header:      r.Header.Clone(),
			Call:        IsCall(r),
			Certificate: r.TLS != nil && len(r.TLS.PeerCertificates) > 0,
		})
		s.mutex.Unlock()
		handler.ServeHTTP(w, r)
	}
}

// Requests returns every request so far, in the order of arrival.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// Calls returns the requests that went to an interface.
func (s *Server) Calls() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.Call })
}
